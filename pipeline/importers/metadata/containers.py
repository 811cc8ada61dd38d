"""Finding the XMP and IPTC blocks in each picture format."""

import re
from collections import defaultdict
from collections.abc import Iterator
from hashlib import md5

from PIL import Image, JpegImagePlugin, TiffImagePlugin

from pipeline.pictures.probing import Probe
from pipeline.pictures.raw import tiff_blocks

_XMP, _MORE_XMP = b"http://ns.adobe.com/xap/1.0/\0", b"http://ns.adobe.com/xmp/extension/\0"
_GUID, _NUMBER = 32, 4
_PHOTOSHOP, _RESOURCE = b"Photoshop 3.0\0", b"8BIM"
_IPTC, _IPTC_DIGEST = 0x0404, 0x0425
_GIF_XMP = re.compile(rb"\x21\xff\x0bXMP DataXMP([^\x01]*)\x01\xff\xfe")
_GIF_SEARCHED = 64 * 2**20


def xmp_packets(probe: Probe) -> list[bytes]:
    image = probe.image
    if image.format == "GIF":
        with probe.path.open("rb") as file:
            return _GIF_XMP.findall(file.read(_GIF_SEARCHED))[:1]
    # A PNG's is text if it is not in the chunk that the standard names.
    own = image.info.get("xmp") or image.info.get("XML:com.adobe.xmp") or _raw_profile(image, "xmp")
    packets = dict.fromkeys([own.encode("latin-1") if isinstance(own, str) else own, *_segments(image, "APP1", _XMP)])
    whole = [packet for packet in packets if packet.strip(b"\0 ")]
    return [*whole, *_extended_xmp(image, b"".join(whole))]


def iptc_block(image: Image.Image) -> tuple[bytes, bool]:
    """With whether it was last changed by a program that left the XMP as it was."""
    blocks = tiff_blocks(image.tag_v2) if isinstance(image, TiffImagePlugin.TiffImageFile) else image.info
    profile = _raw_profile(image, "iptc") or _raw_profile(image, "8bim")  # bare, or wrapped as a resource
    resources = dict(_resources(blocks.get("resources") or b"".join(_segments(image, "APP13", _PHOTOSHOP)) or profile))
    block, digest = blocks.get("iptc") or resources.get(_IPTC) or profile, resources.get(_IPTC_DIGEST)
    digests = [md5(form, usedforsecurity=False).digest() for form in (block, block.rstrip(b"\0"))]
    return block, bool(digest) and digest not in digests


def _segments(image: Image.Image, marker: str, signature: bytes) -> list[bytes]:
    segments = image.applist if isinstance(image, JpegImagePlugin.JpegImageFile) else []
    return [data.removeprefix(signature) for name, data in segments if name == marker and data.startswith(signature)]


def _extended_xmp(image: Image.Image, main: bytes) -> list[bytes]:
    """What does not fit a JPEG's segment follows in parts, each with the name of the whole, its size and an offset."""
    parts: dict[bytes, dict[bytes, bytes]] = defaultdict(dict)
    for segment in _segments(image, "APP1", _MORE_XMP):
        offset, start = _GUID + _NUMBER, _GUID + 2 * _NUMBER
        parts[segment[:_GUID]][segment[offset:start]] = segment[start:]
    return [b"".join(part for _, part in sorted(parts[guid].items())) for guid in parts if guid in main]


def _resources(data: bytes) -> Iterator[tuple[int, bytes]]:
    """Each has a number, a name and a value; the last two are padded to an even length."""
    at = data.find(_RESOURCE)
    while data[at : at + 4] == _RESOURCE and at + 12 <= len(data):
        start = at + 6 + (data[at + 6] + 2) // 2 * 2 + 4
        end = start + int.from_bytes(data[start - 4 : start])
        yield int.from_bytes(data[at + 4 : at + 6]), data[start:end]
        at = data.find(_RESOURCE, end, end + 5)


def _raw_profile(image: Image.Image, name: str) -> bytes:
    """How ImageMagick and digiKam put a block in a PNG: its name, its length, and its bytes in hexadecimal."""
    return bytes.fromhex("".join(image.info.get(f"Raw profile type {name}", "").split()[2:]))
