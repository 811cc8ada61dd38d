"""Named arrays in one memory-mapped file, so that web workers share them and opening reads almost nothing."""

import mmap
import os
import zlib
from collections.abc import Sequence
from hashlib import blake2b
from pathlib import Path
from typing import Any, Self

import msgspec
import numpy as np
import pyarrow as pa
from numpy.typing import NDArray
from scipy.sparse import csr_array

from pipeline.core.errors import CorruptSnapshot

FORMAT = 5
ARRAYS, MANIFEST = "arrays.bin", "manifest.json"
_ALIGNMENT = 64
_HEAD = 1 << 18  # the bytes of each array that are checked on opening
_ROOM = 16 << 20  # bytes

type Array = NDArray[Any]


class _Entry(msgspec.Struct):
    dtype: str
    start: int
    stop: int
    head_checksum: int
    checksum: int


class _Manifest(msgspec.Struct):
    format: int
    size: int
    entries: dict[str, _Entry]


class Lists:
    """Lists of any lengths, end to end."""

    def __init__(self, starts: Array, items: Array) -> None:
        self.starts, self.items = starts, items

    @classmethod
    def of_arrays(cls, lists: Sequence[Array], dtype: type) -> Self:
        return cls(_starts(lists), np.concatenate([np.empty(0, dtype), *lists], dtype=dtype))

    @classmethod
    def of_bytes(cls, lists: Sequence[bytes]) -> Self:
        return cls(_starts(lists), np.frombuffer(b"".join(lists), np.uint8))

    @classmethod
    def of_texts(cls, texts: Sequence[str]) -> Self:
        return cls.of_bytes([text.encode() for text in texts])

    def __len__(self) -> int:
        return len(self.starts) - 1

    def __getitem__(self, index: int) -> Array:
        return self.items[self.starts[index] : self.starts[index + 1]]

    def text(self, index: int) -> str:
        return self[index].tobytes().decode()

    def as_texts(self) -> pa.Array:
        return pa.LargeStringArray.from_buffers(len(self), pa.py_buffer(self.starts), pa.py_buffer(self.items))

    def gather(self, indexes: Array) -> tuple[Array, Array]:
        """The items of these lists, end to end, and the length of each list."""
        positions, lengths = self.positions(indexes)
        return self.items.take(positions), lengths

    def positions(self, indexes: Array) -> tuple[Array, Array]:
        """Like `gather`, but with the items' positions."""
        starts = self.starts.take(indexes)
        lengths = self.starts[1:].take(indexes) - starts
        positions = (starts - lengths.cumsum() + lengths).repeat(lengths)
        positions += np.arange(len(positions))
        return positions, lengths

    def transposed(self, size: int) -> Lists:
        """For each number below `size`, the lists that hold it."""
        # With starts of 64 bits SciPy would widen the items too.
        starts = self.starts.astype(np.int32 if len(self.items) < 2**31 else np.int64)
        by_item = csr_array((np.ones(len(self.items), np.bool_), self.items, starts), (len(self), size)).tocsc()
        return Lists(by_item.indptr.astype(np.int64), by_item.indices.astype(np.int32, copy=False))


def _starts(lists: Sequence[Any]) -> Array:
    return np.cumsum([0, *map(len, lists)], dtype=np.int64)


def hashes(kind: str, texts: Sequence[str]) -> Array:
    """64 bits a text, the same in every process. The same text of another kind gets other bits."""
    digests = (blake2b(f"{kind} {text}".encode(errors="surrogatepass"), digest_size=8).digest() for text in texts)
    return np.frombuffer(b"".join(digests), np.uint64)


class Lookup:
    """From distinct numbers to their positions in the array that they came from."""

    def __init__(self, keys: Array, positions: Array) -> None:
        self.keys, self.positions = keys, positions

    @classmethod
    def of(cls, keys: Array) -> Self:
        order = keys.argsort(kind="stable")
        return cls(keys[order], order.astype(np.int32))

    def find_all(self, keys: Array) -> Array:
        """-1 for those that are absent."""
        if not len(self.keys):
            return np.full(len(keys), -1)
        nearest = self.keys.searchsorted(keys)
        return np.where(self.keys.take(nearest, mode="clip") == keys, self.positions.take(nearest, mode="clip"), -1)

    def find(self, key: int) -> int | None:
        nearest = self.keys.searchsorted(self.keys.dtype.type(key))
        return self.positions.item(nearest) if nearest < len(self.keys) and self.keys.item(nearest) == key else None


class Writer:
    """Appends arrays to a new folder. A reader sees those that were added before the last `commit`."""

    def __init__(self, folder: Path) -> None:
        folder.mkdir()
        self._folder = folder
        self._manifest = _Manifest(FORMAT, 0, {})

    def add(self, name: str, array: Array) -> None:
        data = np.ascontiguousarray(array).view(np.uint8).data
        start, stop = self._manifest.size, self._manifest.size + len(data)
        with (self._folder / ARRAYS).open("ab") as file:
            file.write(data)
            file.write(bytes(-stop % _ALIGNMENT))
            self._manifest.size = file.tell()
        self._manifest.entries[name] = _Entry(array.dtype.str, start, stop, zlib.crc32(data[:_HEAD]), zlib.crc32(data))

    def add_lists(self, name: str, lists: Lists) -> None:
        self.add(f"{name}.starts", lists.starts)
        self.add(f"{name}.items", lists.items)

    def add_lookup(self, name: str, lookup: Lookup) -> None:
        self.add(f"{name}.keys", lookup.keys)
        self.add(f"{name}.positions", lookup.positions)

    def commit(self) -> None:
        (self._folder / MANIFEST).write_bytes(msgspec.json.encode(self._manifest))
        for name in (ARRAYS, MANIFEST):
            with (self._folder / name).open("ab") as file:
                os.fsync(file.fileno())


class Reader:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        try:
            manifest = msgspec.json.decode((folder / MANIFEST).read_bytes(), type=_Manifest)
            with (folder / ARRAYS).open("rb") as file:
                self._data = memoryview(mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ))
        except (OSError, ValueError, msgspec.DecodeError) as error:
            raise self._corrupt(str(error)) from error
        if manifest.format != FORMAT:
            raise self._corrupt(f"it has format {manifest.format}, not {FORMAT}")
        if manifest.size != len(self._data):
            raise self._corrupt(f"{ARRAYS} has the wrong size")
        self._entries = manifest.entries

    def __contains__(self, name: str) -> bool:
        return name in self._entries

    def _corrupt(self, reason: str) -> CorruptSnapshot:
        return CorruptSnapshot(f"The snapshot in {self._folder} cannot be read ({reason}); run `classtag train`.")

    def array(self, name: str) -> Array:
        try:
            entry = self._entries[name]
            data = self._data[entry.start : entry.stop]
            array = np.frombuffer(data, entry.dtype)
        except (KeyError, TypeError, ValueError) as error:
            raise self._corrupt(f"{name} is missing") from error
        if zlib.crc32(data[:_HEAD]) != entry.head_checksum:
            raise self._corrupt(f"{name} is damaged")
        return array

    def with_room(self, name: str) -> tuple[Array, int]:
        """The array with some of what follows it, mapped anew so that writing there changes only this process's copy.

        Also returns the array's own length.
        """
        entry = self._entries[name]
        start = entry.start - entry.start % mmap.ALLOCATIONGRANULARITY
        stop, width = min(entry.stop + _ROOM, len(self._data)), np.dtype(entry.dtype).itemsize
        if entry.start == entry.stop:
            return np.empty(0, entry.dtype), 0
        try:
            with (self._folder / ARRAYS).open("rb") as file:
                data = mmap.mmap(file.fileno(), stop - start, access=mmap.ACCESS_COPY, offset=start)
        except (OSError, ValueError) as error:
            raise self._corrupt(str(error)) from error
        whole = np.frombuffer(data, entry.dtype, (stop - entry.start) // width, entry.start - start)
        return whole, (entry.stop - entry.start) // width

    def lists(self, name: str) -> Lists:
        return Lists(self.array(f"{name}.starts"), self.array(f"{name}.items"))

    def lookup(self, name: str) -> Lookup:
        return Lookup(self.array(f"{name}.keys"), self.array(f"{name}.positions"))

    def verify(self) -> None:
        for name, entry in self._entries.items():
            if zlib.crc32(self._data[entry.start : entry.stop]) != entry.checksum:
                raise self._corrupt(f"{name} is damaged")
