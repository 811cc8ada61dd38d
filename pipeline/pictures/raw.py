"""Raw files, opened as the JPEG preview that they hold, with the raw file's own metadata."""

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from io import BytesIO
from typing import IO, Any

from PIL import ContainerIO, Image, JpegImagePlugin, TiffImagePlugin, TiffTags
from PIL.ExifTags import IFD, Base

from pipeline.pictures.boxes import boxes

RAW = frozenset("3fr arw cr2 cr3 crw dng erf iiq mrw nef nrw orf pef raf raw rw2 rwl sr2 srw x3f".split())  # noqa: SIM905
_START_OF_JPEG = re.compile(rb"\xff\xd8\xff[\xc4\xdb\xdd-\xef\xfe]")
_BLOCK = 2**20
_MAX_PREVIEWS = 2000
FULL_SIZE = 3000  # a preview this long is the largest
_CR3_HEADER = 2**19
_CR3_EXIF = bytes.fromhex("85c0b687820f11e08111f4ce462b6a48")
_CR3_XMP = bytes.fromhex("be7acfcb97a942e89c71999491e3afac")
_CR3_DIRECTORIES = {b"CMT1": None, b"CMT2": IFD.Exif, b"CMT4": IFD.GPSInfo}
_BLOCKS = {Base.XMLPacket: "xmp", Base.IPTCNAA: "iptc", Base.ImageResources: "resources"}


def is_raw(name: str) -> bool:
    return name.rpartition(".")[2].lower() in RAW


def open_raw(file: IO[bytes], enough: int = FULL_SIZE) -> Image.Image:
    """The search ends at a preview whose longer side is `enough`. With no preview, the picture has no pixels."""
    image = max(_previews(file, enough), key=lambda preview: preview.width * preview.height, default=None)
    image = image or Image.new("RGB", (0, 0))
    file.seek(0)
    start = file.read(12)
    with suppress(Exception):  # damaged metadata does not spoil the preview
        if start[:2] in (b"II", b"MM"):
            _add_tiff_metadata(image, file)
        elif start[4:] == b"ftypcrx ":
            _add_cr3_metadata(image, file)
    return image


def tiff_blocks(directory: TiffImagePlugin.ImageFileDirectory_v2) -> dict[str, bytes]:
    """The XMP, IPTC and Photoshop resources as bytes, which some programs declare as lists of numbers."""
    found = {name: tag for tag, name in _BLOCKS.items() if tag in directory}
    directory.tagtype.update(dict.fromkeys(found.values(), TiffTags.UNDEFINED))
    blocks = {name: directory[tag] for name, tag in found.items()}
    return {name: block[0] if isinstance(block, tuple) else block for name, block in blocks.items()}


def _previews(file: IO[bytes], enough: int) -> Iterator[Image.Image]:
    """Each maker lists its previews in a way of its own, but all of them store plain JPEG."""
    size, header_end = file.seek(0, os.SEEK_END), 0
    for start, _ in zip(_jpeg_starts(file, size), range(_MAX_PREVIEWS), strict=False):
        if start < header_end:  # the thumbnail in a preview's own EXIF
            continue
        try:
            part: Any = ContainerIO.ContainerIO(file, start, size - start)
            preview = JpegImagePlugin.JpegImageFile(part)
        except Exception:  # the sensor's data, which may look like a JPEG, or be a lossless one
            continue
        header_end = start + part.tell()
        if preview.mode == "RGB":
            yield preview
            if max(preview.size) >= enough:
                return


def _jpeg_starts(file: IO[bytes], size: int) -> Iterator[int]:
    for offset in range(0, size, _BLOCK):
        file.seek(offset)
        yield from (offset + match.start() for match in _START_OF_JPEG.finditer(file.read(_BLOCK + 3)))


def _add_tiff_metadata(image: Image.Image, file: IO[bytes]) -> None:
    main, exif = _directory(file), image.getexif()
    image.info.update(tiff_blocks(main))
    exif.update(_values(main))
    for group in (IFD.Exif, IFD.GPSInfo):
        if group in main:
            exif.pop(group, None)
            exif.get_ifd(group).update(_values(_directory(file, main[group], group)))


def _add_cr3_metadata(image: Image.Image, file: IO[bytes]) -> None:
    file.seek(0)
    data, exif = file.read(_CR3_HEADER), image.getexif()
    top = {box.kind: box for box in boxes(data)}
    if xmp := top.get(_CR3_XMP):
        image.info["xmp"] = data[xmp.start : xmp.end]
    canon = next(box for box in boxes(data, *top[b"moov"][1:]) if box.kind == _CR3_EXIF)
    for box in boxes(data, canon.start, canon.end):
        if box.kind in _CR3_DIRECTORIES:
            group = _CR3_DIRECTORIES[box.kind]
            values = _values(_directory(BytesIO(data[box.start : box.end]), group=group))
            (exif.get_ifd(group) if group else exif).update(values)


def _directory(file: IO[bytes], offset: int = 0, group: int | None = None) -> TiffImagePlugin.ImageFileDirectory_v2:
    """Olympus and Panasonic write TIFF under a signature of their own."""
    file.seek(0)
    header = file.read(8)
    signature = b"II*\0" if header.startswith(b"II") else b"MM\0*"
    directory = TiffImagePlugin.ImageFileDirectory_v2(signature + header[4:], group=group)
    file.seek(offset or directory.next)
    directory.load(file)
    return directory


def _values(directory: TiffImagePlugin.ImageFileDirectory_v2) -> dict[int, Any]:
    values = {tag: directory[tag] for tag in directory if tag not in (IFD.Exif, IFD.GPSInfo, Base.MakerNote)}
    return {tag: value[0] if isinstance(value, tuple) and len(value) == 1 else value for tag, value in values.items()}
