"""Reading one row's cells, in the many ways that people spell them."""

import re

from pipeline.core.reasons import because
from pipeline.core.records import PhotoRecord
from pipeline.importers.dates import read_zone
from pipeline.importers.decoding import coordinates
from pipeline.importers.metadata.fields import stars
from pipeline.importers.options import DateOrder
from pipeline.importers.positions import read_angle, split_position
from pipeline.importers.report import BadRecord, Warn
from pipeline.importers.spelled_dates import spelled_date

NAMING = ("id", "path", "url", "page_url")
ADDRESS = re.compile(r"https?://", re.IGNORECASE)
BLANK = {"-", "–", "—", "?", "n/a", "#n/a", "na", "nan", "null", "none", "\\n", "unknown", "undated", "n.d.", "o.j."}
NO = {"", "0", "0.0", "no", "n", "false", "f", "off", "nein", "non", "nee", "nie", "não", "falsch", "faux", "falso"}
YES = {"1", "1.0", "yes", "y", "true", "t", "on", "x", "ja", "oui", "sí", "si", "sim", "wahr", "vrai", "verdadero"}
# As a photo's access or status.
OPEN = {"public", "open", "open access", "unrestricted", "published", "publish", "everyone"}
CLOSED = {"private", "restricted", "confidential", "closed", "hidden", "draft", "unpublished", "embargoed", "internal"}
TEXTS = ("owner", "title", "description", "license", "file_name", "camera", "lens")
_ROUNDED_ID = re.compile(r"\d(?:[.,]\d+)?E\+\d\d")
_TOTAL = re.compile(r"(grand |sub)?(totals?|sum|summe|gesamt|count|average):?", re.IGNORECASE)
_NOTE = re.compile(r" (?!.*\.\w{3,4}$)|^\W")
_SECOND_ADDRESS = re.compile(r"[\s,;|]+https?://.*", re.IGNORECASE | re.DOTALL)


def read_cells(cells: dict[str, str], order: DateOrder, warn: Warn) -> PhotoRecord:
    """Takes a cell for each field that has one value. The row's lists and its privacy are added afterwards."""
    key = next(filter(None, map(cells.get, NAMING)), "")
    if _ROUNDED_ID.fullmatch(key):
        raise BadRecord(because("a spreadsheet has rounded the id to {key}; format that column as text", key=key))
    path, url = cells.get("path", ""), cells.get("url", "")
    if ADDRESS.match(path):
        path, url = "", url or _SECOND_ADDRESS.sub("", path)
    north, east = _position(cells)
    lat, lon = coordinates(_degrees(north), _degrees(east), warn)
    source, rating = cells.get("classtag_source", ""), cells.get("rating", "").rstrip("☆")
    record = PhotoRecord(
        # Programs that hold ids as floats write them so.
        id=key.removesuffix(".0") if key[:-2].isdigit() else key,
        taken=_taken(cells, order),
        time_zone=read_zone(cells.get("time_zone") or cells.get("taken", "")),
        uploaded=spelled_date(cells.get("uploaded", ""), order),
        lat=lat,
        lon=lon,
        path=path,
        url=url,
        page_url=cells.get("page_url", ""),
        rating=stars(rating.replace(",", ".") if rating.strip("★*") else len(rating)) if rating else 0,
        favourite=cells.get("favourite", "").lower() in YES,
        classtag_source=int(source) if re.fullmatch(r"[0-9]{1,9}", source) else 0,
    )
    for field in TEXTS:
        setattr(record, field, cells.get(field, ""))
    return record


def is_note(cells: dict[str, str]) -> bool:
    """Of a row with no tags."""
    key = next(filter(None, map(cells.get, NAMING)), "")
    return bool(_TOTAL.fullmatch(key) or (sum(map(bool, cells.values())) == 1 and _NOTE.search(key[-100:])))


def is_private(private: list[str], public: list[str]) -> bool:
    """Takes the cells of both kinds of column. A word that we do not know hides the photo."""
    return any(cell.lower() not in (*NO, *BLANK, *OPEN) for cell in private) or any(
        cell.lower() not in (*YES, *OPEN) for cell in public
    )


def _taken(cells: dict[str, str], order: DateOrder) -> str:
    taken = spelled_date(cells.get("taken", ""), order)
    if len(taken) == len("2015") and cells.get("month"):
        parts = (taken, cells["month"], cells.get("day", ""))
        taken = spelled_date("-".join(part.removesuffix(".0").zfill(2) for part in parts if part), order)
    if len(taken) == len("2015-07-04") and ":" in cells.get("time", ""):
        taken = spelled_date(f"{taken} {cells['time']}", order)
    return taken


def _position(cells: dict[str, str]) -> tuple[str, str]:
    if not cells.get("lat") and cells.get("position"):
        return split_position(cells["position"])
    lat, lon = (cells.get(name, "") and cells[name] + cells.get(f"{name}_side", "")[:1] for name in ("lat", "lon"))
    return lat, lon


def _degrees(cell: str) -> float | str:
    """What is no angle is passed on, to be reported."""
    return cell if (degrees := read_angle(cell)) is None else degrees
