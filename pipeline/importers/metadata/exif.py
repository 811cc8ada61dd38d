"""EXIF: the camera's date and position, and the keywords that Windows adds."""

from typing import Any

from PIL.ExifTags import GPS, IFD, Base
from PIL.Image import Exif

from pipeline.importers.dates import date_or_none
from pipeline.importers.metadata.fields import Metadata, legacy_text, position

_CAMERAS_OWN_WORDS = {"OLYMPUS DIGITAL CAMERA", "SONY DSC", "MINOLTA DIGITAL CAMERA", "DIGITAL CAMERA", "default"}


def read_exif(exif: Exif) -> Metadata:
    camera, gps = exif.get_ifd(IFD.Exif), exif.get_ifd(IFD.GPSInfo)
    return Metadata(
        keywords=[keyword.strip() for keyword in _windows_text(exif.get(Base.XPKeywords)).split(";")],
        title=_windows_text(exif.get(Base.XPTitle)),
        description=caption(_text(exif.get(Base.ImageDescription))) or _windows_text(exif.get(Base.XPComment)),
        owner=_text(exif.get(Base.Artist)) or _windows_text(exif.get(Base.XPAuthor)),
        taken=date_or_none(_text(camera.get(Base.DateTimeOriginal) or exif.get(Base.DateTimeOriginal))),
        digitised=date_or_none(_text(camera.get(Base.DateTimeDigitized))),
        position=position(
            _degrees(gps.get(GPS.GPSLatitude), gps.get(GPS.GPSLatitudeRef)),
            _degrees(gps.get(GPS.GPSLongitude), gps.get(GPS.GPSLongitudeRef)),
        ),
    )


def caption(text: str) -> str:
    return "" if text in _CAMERAS_OWN_WORDS else text


def _text(value: Any) -> str:
    if isinstance(value, str):  # Pillow has read the bytes as Latin-1
        value = value.encode("latin-1", "replace")
    return legacy_text(value.partition(b"\0")[0]) if isinstance(value, bytes) else ""


def _windows_text(value: Any) -> str:
    return value.decode("utf-16-le", "ignore").partition("\0")[0].strip() if isinstance(value, bytes) else ""


def _degrees(parts: Any, side: Any) -> float | None:
    """Degrees, minutes and seconds. Some phones write unused parts as 0/0, which Pillow reads as NaN."""
    try:
        degrees, *rest = map(float, parts if isinstance(parts, tuple) else [parts])
    except (TypeError, ValueError, ZeroDivisionError):
        return None
    degrees += sum(part / 60**place for place, part in enumerate(rest[:2], 1) if part > 0)
    return -abs(degrees) if _text(side)[:1].upper() in ("S", "W") else degrees
