"""A picture as bands of rows, so that a huge one is never copied, and a PNG never held whole."""

import zlib
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from PIL import Image, PngImagePlugin

from pipeline.pictures.probing import PNG_SIGNATURE

# Of the layouts whose rows can be had back from the decoded pixels.
_BYTES_A_PIXEL = {"L": 1, "P": 1, "LA": 2, "RGB": 3, "RGBA": 4, "RGB;16B": 6, "RGBA;16B": 8}
_BLOCK = 2**16


def is_streamed(image: Image.Image) -> bool:
    plain = isinstance(image, PngImagePlugin.PngImageFile) and not image.info.get("interlace")
    return plain and image.tile[0].args in _BYTES_A_PIXEL  # type: ignore[attr-defined]


def bands(image: Image.Image, path: Path, rows: int) -> Iterator[Image.Image]:
    if isinstance(image, PngImagePlugin.PngImageFile) and is_streamed(image):
        yield from _png_bands(image, path, rows)
    elif rows >= image.height:
        yield image
    else:
        for top in range(0, image.height, rows):
            yield image.crop((0, top, image.width, min(top + rows, image.height)))


def _png_bands(image: PngImagePlugin.PngImageFile, path: Path, rows: int) -> Iterator[Image.Image]:
    """A row is stored as its difference from the one above, so each band is decoded below the last row of the last."""
    layout = str(image.tile[0].args)
    stride = 1 + image.width * _BYTES_A_PIXEL[layout]
    above, left = bytes(stride), image.height
    for data in _inflated(path, stride * rows):
        if not (height := min(len(data) // stride, left)):
            return
        stored = zlib.compress(above + data[: height * stride], 0)
        band = Image.frombytes(image.mode, (image.width, height + 1), stored, "zip", layout)
        last = np.frombuffer(band.crop((0, height, image.width, height + 1)).tobytes(), np.uint8)
        # Pillow keeps only the high byte of 16 bits, and that depends only on other high bytes.
        above, left = b"\0" + last.repeat((stride - 1) // len(last)).tobytes(), left - height
        band = band.crop((0, 1, image.width, height + 1))
        band.info = image.info
        if image.mode == "P" and image.palette:
            band.putpalette(image.palette)
        yield band


def _inflated(path: Path, size: int) -> Iterator[bytes]:
    """The rows' bytes, in pieces of that size."""
    inflater, piece = zlib.decompressobj(), bytearray()
    for data in _pixel_chunks(path):
        while more := inflater.decompress(data, size - len(piece)):
            piece += more
            data = inflater.unconsumed_tail
            if len(piece) == size:
                yield bytes(piece)
                piece.clear()
    yield bytes(piece)


def _pixel_chunks(path: Path) -> Iterator[bytes]:
    with path.open("rb") as file:
        file.seek(PNG_SIGNATURE)
        while len(header := file.read(8)) == 8:
            end = file.tell() + int.from_bytes(header[:4])
            while header[4:] == b"IDAT" and (data := file.read(min(_BLOCK, end - file.tell()))):
                yield data
            file.seek(end + 4)
