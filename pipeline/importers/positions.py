"""Latitudes and longitudes as people and programs write them."""

import re
import unicodedata

from pipeline.core.terms import tidy

_PLAIN_SIGNS = str.maketrans("º,−", "°.-")
_ANGLE = re.compile(r"([-+]?[\d.]+)(?: ?(?:°|deg| )(?: ?([\d.]+) ?['′](?: ?([\d.]+) ?(?:\"|′′|''))?)?)?")
_POINT = re.compile(r"POINT ?\((\S+) (\S+)\)", re.IGNORECASE)
_DECIMAL_PAIR = re.compile(r"[(\[]?-?\d\d?\.\d{2,}[,; ] ?-?\d{1,3}\.\d{2,}[)\]]?")


def read_angle(text: str) -> float | None:
    """`-33,87`, `33.87 S` or `33° 52' 12" S`."""
    if not text:
        return None
    text = tidy(unicodedata.normalize("NFKC", text[:50].translate(_PLAIN_SIGNS)))
    degrees = read_degrees(*match.groups()) if (match := _ANGLE.fullmatch(text.strip("NSEW "))) else None
    return degrees and (-degrees if text.strip("NE ")[0] in "-SW" or text[-1] in "SW" else degrees)


def read_degrees(*parts: str | None) -> float | None:
    """The size of an angle, from its degrees, minutes and seconds. Each may be a fraction."""
    fractions = ((part or "0").partition("/") for part in parts)
    try:
        return sum(abs(float(top) / float(bottom or 1)) / 60**place for place, (top, _, bottom) in enumerate(fractions))
    except ValueError, ZeroDivisionError:
        return None


def split_position(text: str) -> tuple[str, str]:
    """Its latitude and its longitude."""
    if point := _POINT.fullmatch(text):
        return point[2], point[1]
    lat, _, lon = text.strip("()[]").partition(next((s for s in (";", ", ", ",") if s in text), " "))
    return lat, lon


def is_position(text: str) -> bool:
    """Beyond doubt, whatever it is called."""
    return bool(_POINT.fullmatch(text) or _DECIMAL_PAIR.fullmatch(text))
