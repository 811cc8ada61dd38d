"""Reading one row's cells, in the many ways that people spell them."""

import re
import unicodedata

from pipeline.core.terms import tidy
from pipeline.importers.entries import Found
from pipeline.importers.metadata.fields import read_degrees
from pipeline.importers.options import DateOrder
from pipeline.importers.report import BadRecord
from pipeline.importers.tables.dates import spelled_date

NAMING = ("id", "path", "url", "page_url")
_VALUES = ("taken", "time", "uploaded", "lat", "lon", "position", "private", "public", "url", "page_url", "path")
_BLANK = {"-", "–", "—", "?", "n/a", "#n/a", "na", "nan", "null", "none", "\\n", "unknown", "undated"}
_NO = {"", "0", "0.0", "no", "n", "false", "f", "off", "nein", "non", "falsch", "faux", "public"}
_YES = {"1", "1.0", "yes", "y", "true", "t", "on", "x", "ja", "oui", "wahr", "vrai", "public"}
_ROUNDED_ID = re.compile(r"\d(?:[.,]\d+)?E\+\d\d")
_TOTAL = re.compile(r"(grand |sub)?(totals?|sum|summe|gesamt|count|average):?", re.IGNORECASE)
_NOTE = re.compile(r" (?!.*\.\w{3,4}$)|^\W")
_PLAIN_SIGNS = str.maketrans("º,−", "°.-")
_ANGLE = re.compile(r"([-+]?[\d.]+)(?: ?(?:°|deg| )(?: ?([\d.]+) ?['′](?: ?([\d.]+) ?(?:\"|′′|''))?)?)?")


def found_in(cells: dict[str, str], tags: list[str], order: DateOrder) -> Found:
    cells = {field: "" if field in _VALUES and cell.lower() in _BLANK else cell for field, cell in cells.items()}
    key = next(filter(None, map(cells.get, NAMING)), "")
    if _ROUNDED_ID.fullmatch(key):
        raise BadRecord(f"a spreadsheet has rounded the id to {key}; format that column as text")
    if not tags and (_TOTAL.fullmatch(key) or (sum(map(bool, cells.values())) == 1 and _NOTE.search(key[-100:]))):
        raise BadRecord("it is a note or a total, not a photo")
    if re.match(r"https?://", cells.get("path", "")):
        cells["url"] = cells.get("url") or cells["path"]
        del cells["path"]
    lat, lon = cells.get("lat", ""), cells.get("lon", "")
    if not lat and (position := cells.get("position")):
        lat, _, lon = position.strip("()").partition(next((s for s in (";", ", ", ",") if s in position), " "))
    taken, source = spelled_date(cells.get("taken", ""), order), cells.get("classtag_source", "")
    if len(taken) == len("2015-07-04") and ":" in cells.get("time", ""):
        taken = spelled_date(f"{taken} {cells['time']}", order)
    return Found(
        # Programs that hold ids as floats write them so.
        id=key.removesuffix(".0") if key[:-2].isdigit() else key,
        tags=tags,
        taken=taken,
        uploaded=spelled_date(cells.get("uploaded", ""), order),
        lat=_degrees(lat),
        lon=_degrees(lon),
        # A word that we do not know hides the photo.
        private=cells.get("private", "").lower() not in _NO or cells.get("public", "yes").lower() not in _YES,
        classtag_source=int(source) if re.fullmatch(r"[0-9]{1,9}", source) else 0,
        **{
            field: cells.get(field) for field in ("owner", "title", "description", "license", "url", "path", "page_url")
        },
    )


def _degrees(cell: str) -> float | str:
    """`-33,87`, `33.87 S` or `33° 52' 12" S`; anything else is passed on, to be reported."""
    text = tidy(unicodedata.normalize("NFKC", cell[:50].translate(_PLAIN_SIGNS)))
    degrees = read_degrees(match.groups()) if (match := _ANGLE.fullmatch(text.strip("NSEW "))) else None
    if degrees is None:
        return text
    return -degrees if text.strip("NE ")[0] in "-SW" or text[-1] in "SW" else degrees
