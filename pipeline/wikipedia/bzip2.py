"""Reading a bzip2 file from the middle, so that any dump can be shared among cores and resumed.

A file is a row of streams, and a stream a row of blocks that unpack alone. Blocks are not aligned to bytes, but each
opens with a 48-bit mark and its checksum, and another mark closes the stream.
"""

from collections.abc import Iterator
from io import BytesIO
from typing import BinaryIO

import indexed_bzip2

_BLOCK, _END = 0x314159265359, 0x177245385090
_MARK_BITS, _CHECKSUM_BITS = 48, 32
_WINDOW = 1 << 18
_LONGEST_BLOCK_BITS = 8 * 2_000_000  # a block holds 900 kB at most
_LONGEST_GAP_BITS = _MARK_BITS + _CHECKSUM_BITS + 7 + 8 * len(b"BZh9")  # from one stream's end mark to the next mark


def blocks(file: BinaryIO, start: int, stop: int) -> Iterator[bytes]:
    """Unpack the blocks that begin from byte `start` to before byte `stop`. Damage raises OSError or EOFError."""
    marks = _marks(file, start)
    at, mark = next(marks, (0, _END))
    for following, next_mark in marks:
        if at >= 8 * stop:
            return
        if mark == _BLOCK:
            try:
                yield _unpack(file, at, following)
            except (RuntimeError, ValueError) as error:
                # About one whole English dump in a thousand has a mark by chance inside a block.
                if following - at < _LONGEST_BLOCK_BITS:
                    continue
                raise OSError("a block does not unpack") from error
        elif following - at > _LONGEST_GAP_BITS:
            raise OSError("a stream has lost its first block")
        at, mark = following, next_mark
    if mark == _BLOCK and at < 8 * stop:
        raise EOFError("the last block is incomplete")


def _marks(file: BinaryIO, start: int) -> Iterator[tuple[int, int]]:
    """Each mark from byte `start` on, after its position in bits."""
    while window := _read(file, start, _WINDOW + 6):
        found = []
        for mark in (_BLOCK, _END):
            for shift in range(8):
                whole_bytes = (mark << (8 - shift)).to_bytes(7)[1:6]
                at = window.find(whole_bytes, 1)
                while 0 < at <= _WINDOW:
                    if (int.from_bytes(window[at - 1 : at + 6]) >> (8 - shift)) % (1 << _MARK_BITS) == mark:
                        found.append((8 * (start + at - 1) + shift, mark))
                    at = window.find(whole_bytes, at + 1)
        yield from sorted(found)
        start += _WINDOW


def _unpack(file: BinaryIO, first_bit: int, end_bit: int) -> bytes:
    """Wrap one block in a stream of its own, whose checksum is then the block's."""
    length = end_bit - first_bit
    if not _MARK_BITS + _CHECKSUM_BITS < length < _LONGEST_BLOCK_BITS:
        raise ValueError("no block has this length")
    data = _read(file, first_bit // 8, (end_bit + 7) // 8 - first_bit // 8)
    block = (int.from_bytes(data) >> (-end_bit % 8)) & ((1 << length) - 1)
    checksum = (block >> (length - _MARK_BITS - _CHECKSUM_BITS)) % (1 << _CHECKSUM_BITS)
    stream = (block << _MARK_BITS | _END) << _CHECKSUM_BITS | checksum
    length += _MARK_BITS + _CHECKSUM_BITS
    packed = b"BZh9" + (stream << (-length % 8)).to_bytes((length + 7) // 8)
    with indexed_bzip2.open(BytesIO(packed), parallelization=1) as unpacked:  # four times as fast as Python's bz2
        return unpacked.read()


def _read(file: BinaryIO, start: int, size: int) -> bytes:
    file.seek(start)
    return file.read(size)
