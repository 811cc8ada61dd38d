"""Picture files as cameras write them."""

import struct
from io import BytesIO

from PIL import Image

_LARGE_THUMBNAIL = 0x010002


def with_preview(picture: Image.Image, preview: Image.Image, quality: int = 92) -> bytes:
    """A JPEG with its preview in the Multi-Picture Format. Pillow writes that, but cannot say what the second is."""
    file = BytesIO()
    picture.save(file, "MPO", save_all=True, append_images=[preview], quality=quality)
    data = file.getvalue()
    size = len(data) - data.rindex(b"\xff\xd8\xff\xe0")
    return data.replace(struct.pack("<LL", 0, size), struct.pack("<LL", _LARGE_THUMBNAIL, size), 1)
