"""Finding the XMP, IPTC and EXIF blocks in each picture format."""

from collections.abc import Callable
from typing import Any

from PIL import Image, TiffImagePlugin, TiffTags

from pipeline.importers.entries import Warn
from pipeline.importers.metadata.exif import caption, read_exif
from pipeline.importers.metadata.fields import Metadata, combined
from pipeline.importers.metadata.iptc import KEYWORD_BYTES, read_iptc
from pipeline.importers.metadata.xmp import read_xmp
from pipeline.importers.report import BadRecord
from pipeline.pictures.probing import exif_of

_PHOTOSHOP_IPTC = 0x0404


def read_embedded(image: Image.Image, warn: Warn) -> Metadata:
    """A damaged block is left out with a warning."""

    def read(name: str, find: Callable[[Image.Image], Any], parse: Callable[[Any], Metadata]) -> Metadata:
        try:
            block = find(image)
            return parse(block) if block else Metadata()
        except Exception as error:  # Pillow raises almost anything on damaged blocks
            warn(str(error) if isinstance(error, BadRecord) else f"its {name} is damaged")
            return Metadata()

    xmp, iptc, exif = read("XMP", _xmp, read_xmp), read("IPTC", _iptc, read_iptc), read("EXIF", exif_of, read_exif)
    _drop_poor_copies(xmp.keywords, iptc, exif)
    whole = combined([xmp, iptc, exif])
    whole.description = caption(whole.description)
    # Where they differ, these are the ones that ExifTool reports.
    whole.taken, whole.position = exif.taken or whole.taken, exif.position or whole.position
    whole.digitised = exif.digitised or whole.digitised
    return whole


def _drop_poor_copies(keywords: list[str], iptc: Metadata, exif: Metadata) -> None:
    """Programs copy XMP's keywords to the older fields, where they are cut short, lose letters or run together."""
    copies = {keyword.encode("cp1252", "replace").decode("cp1252") for keyword in keywords}
    copies |= {keyword.encode()[:KEYWORD_BYTES].decode(errors="ignore").strip() for keyword in keywords}
    copies |= {separator.join(keywords) for separator in (",", ", ", ";", "; ")}
    for older in (iptc, exif):
        older.keywords = [keyword for keyword in older.keywords if keyword not in copies]


def _xmp(image: Image.Image) -> bytes:
    packet = image.info.get("xmp") or _raw_profile(image, "xmp")
    return packet.encode() if isinstance(packet, str) else packet


def _iptc(image: Image.Image) -> bytes:
    if isinstance(image, TiffImagePlugin.TiffImageFile):
        # Photoshop declares it as a list of numbers.
        image.tag_v2.tagtype[TiffImagePlugin.IPTC_NAA_CHUNK] = TiffTags.UNDEFINED
        return image.tag_v2.get(TiffImagePlugin.IPTC_NAA_CHUNK, b"")
    if profile := _raw_profile(image, "iptc"):  # it may be wrapped as a Photoshop resource
        return profile.partition(b"8BIM\x04\x04")[2][6:] or profile
    return image.info.get("photoshop", {}).get(_PHOTOSHOP_IPTC, b"")


def _raw_profile(image: Image.Image, name: str) -> bytes:
    """How ImageMagick and digiKam put a block in a PNG: its name, its length, and its bytes in hexadecimal."""
    return bytes.fromhex("".join(image.info.get(f"Raw profile type {name}", "").split()[2:]))
