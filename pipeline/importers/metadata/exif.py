"""EXIF: the camera, its date and position, and the keywords that Windows adds."""

import re
from typing import Any

from PIL.ExifTags import GPS, IFD, Base
from PIL.Image import Exif

from pipeline.importers.encodings import decoded
from pipeline.importers.metadata.clock import camera_date
from pipeline.importers.metadata.fields import Block, camera_name, lens_name, stars

# Cameras' names for themselves, action cameras' paths, and phones' codes for their modes.
_CAMERAS_OWN_WORDS = re.compile(
    r"([A-Z ]+ )?DIGITAL CAMERA|SONY DSC|SAMSUNG( CSC)?|<(Samsung|Digimax|KENOX).*>|Exif_JPEG\w*|DCIM[\\/].*|default"
    r"|(dav|dig|sdr|hdr|rhdr|cof|mde|bsh|ptr|ozedf|oznor|edf|nor|fbt|smart|rbt|btr|rpt)(_?(vivid?|soft|pl|CO))?"
)

_PROSE = re.compile(r"(?=.*[^\W\d_A-Z]{3})(?=.* )[^\0-\x09=:;_{<|/]+", re.DOTALL)


def read_exif(exif: Exif) -> Block:
    if not exif:
        return Block()
    camera, gps = exif.get_ifd(IFD.Exif), exif.get_ifd(IFD.GPSInfo)
    block = Block(
        tags=[keyword.strip() for keyword in _windows_text(exif.get(Base.XPKeywords)).split(";") if keyword.strip()],
        title=_windows_text(exif.get(Base.XPTitle)),
        description=caption(_text(exif.get(Base.ImageDescription)))
        or _windows_text(exif.get(Base.XPComment))
        or _comment(camera.get(Base.UserComment)),
        owner=_text(exif.get(Base.Artist)) or _windows_text(exif.get(Base.XPAuthor)),
        digitised=camera_date(_text(camera.get(Base.DateTimeDigitized))),
        rating=stars(exif.get(Base.Rating), exif.get(Base.RatingPercent)),
        camera=camera_name(_text(exif.get(Base.Make)), _text(exif.get(Base.Model))),
        lens=lens_name(_text(camera.get(Base.LensModel))),
    )
    dates = (_text(directory.get(Base.DateTimeOriginal)) for directory in (camera, exif))
    block.set_taken(*dates, zone=_text(camera.get(Base.OffsetTimeOriginal)))
    block.set_position(
        _degrees(gps.get(GPS.GPSLatitude), gps.get(GPS.GPSLatitudeRef)),
        _degrees(gps.get(GPS.GPSLongitude), gps.get(GPS.GPSLongitudeRef)),
    )
    return block


def caption(text: str) -> str:
    return "" if _CAMERAS_OWN_WORDS.fullmatch(text[:200]) else text


def _text(value: Any) -> str:
    if isinstance(value, str):  # Pillow has read the bytes as Latin-1
        value = value.encode("latin-1", "replace")
    return decoded(value.partition(b"\0")[0]).strip() if isinstance(value, bytes) else ""


def _comment(value: Any) -> str:
    """Its first eight bytes name its encoding. Many cameras leave their settings there, so only prose counts."""
    if not isinstance(value, bytes):
        return ""
    name, data = value[:8], value[8:]
    wide = "utf-16-be" if data[::2].count(0) > data[1::2].count(0) else "utf-16-le"
    text = data.decode(wide, "ignore").strip("\0 \ufeff") if name.startswith(b"UNICODE") else _text(data)
    return caption(text) if _PROSE.fullmatch(text[:200]) else ""


def _windows_text(value: Any) -> str:
    return value.decode("utf-16-le", "ignore").partition("\0")[0].strip() if isinstance(value, bytes) else ""


def _degrees(parts: Any, side: Any) -> float | None:
    """Degrees, minutes and seconds. Some phones write unused parts as 0/0, which Pillow reads as NaN."""
    try:
        degrees, *rest = map(float, parts if isinstance(parts, tuple) else [parts])
    except TypeError, ValueError, ZeroDivisionError:
        return None
    degrees += sum(part / 60**place for place, part in enumerate(rest[:2], 1) if part > 0)
    return -abs(degrees) if _text(side)[:1].upper() in ("S", "W") else degrees
