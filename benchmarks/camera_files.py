"""Picture files as cameras write them."""

import struct
from io import BytesIO

from PIL import ExifTags, Image, ImageOps

_LARGE_THUMBNAIL = 0x010002
_EXIF_THUMBNAIL = (160, 120)
_SHORT, _LONG = 3, 4  # types of TIFF's fields


def with_preview(picture: Image.Image, preview: Image.Image, quality: int = 92) -> bytes:
    """A JPEG with its preview in the Multi-Picture Format. Pillow writes that, but cannot say what the second is."""
    file = BytesIO()
    picture.save(file, "MPO", save_all=True, append_images=[preview], quality=quality)
    data = file.getvalue()
    size = len(data) - data.rindex(b"\xff\xd8\xff\xe0")
    return data.replace(struct.pack("<LL", 0, size), struct.pack("<LL", _LARGE_THUMBNAIL, size), 1)


def with_exif_thumbnail(picture: Image.Image, shown: Image.Image, quality: int = 92) -> bytes:
    """A JPEG whose second EXIF directory holds a thumbnail of `shown`. Pillow writes only the first."""
    ImageOps.pad(shown, _EXIF_THUMBNAIL).save(thumbnail := BytesIO(), "JPEG")
    first = struct.pack("<HHHLLL", 1, ExifTags.Base.ResolutionUnit, _SHORT, 1, 2, 26)  # it ends with the second's place
    header, layout = b"II*\0" + struct.pack("<L", 8) + first, "<H" + 2 * "HHLL" + "L"
    start, size = len(header) + struct.calcsize(layout), thumbnail.tell()
    entries = (ExifTags.Base.JpegIFOffset, _LONG, 1, start, ExifTags.Base.JpegIFByteCount, _LONG, 1, size)
    exif = b"Exif\0\0" + header + struct.pack(layout, 2, *entries, 0) + thumbnail.getvalue()
    picture.save(file := BytesIO(), "JPEG", quality=quality, exif=exif)
    return file.getvalue()
