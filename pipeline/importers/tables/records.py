"""From a table's rows to photos."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path

from msgspec.structs import replace

from pipeline.importers.entries import Found, Warn
from pipeline.importers.options import DateOrder, ImportOptions
from pipeline.importers.report import BadRecord, ImportReport
from pipeline.importers.tables.dates import settle_order, spelled_date
from pipeline.importers.tables.sheets import Sheet
from pipeline.importers.tables.tags import settle_separator, split_tags
from pipeline.progress import Progress
from pipeline.spreadsheets import TAG_SEPARATOR, unguarded

_NAMING = ("id", "path", "url", "page_url")
_VALUES = ("taken", "time", "uploaded", "lat", "lon", "position", "private", "public", "url", "page_url", "path")
_BLANK = {"-", "–", "—", "?", "n/a", "#n/a", "na", "nan", "null", "none", "\\n", "unknown", "undated"}
_NO = {"", "0", "0.0", "no", "n", "false", "f", "off", "nein", "non", "falsch", "faux", "public"}
_YES = {"1", "1.0", "yes", "y", "true", "t", "on", "x", "ja", "oui", "wahr", "vrai", "public"}
_ROUNDED_ID = re.compile(r"\d(?:[.,]\d+)?E\+\d\d")
_TOTAL = re.compile(r"(grand |sub)?(totals?|sum|summe|gesamt|count|average):?", re.IGNORECASE)
_NOTE = re.compile(r" (?!.*\.\w{3,4}$)|^\W")
_ANGLE = re.compile(r"([-+]?[\d.]+)(?: ?(?:°|deg| )(?: ?([\d.]+) ?['′](?: ?([\d.]+) ?(?:\"|′′|''))?)?)?")


def read_table(
    path: Path, sheets: Sequence[Sheet], options: ImportOptions, report: ImportReport, progress: Progress
) -> Iterator[tuple[int, Found]]:
    """Anything ambiguous stops the import before it has changed the library."""
    dates = (
        (line, row[sheet.columns[field][0]])
        for sheet in sheets
        for field in ("taken", "uploaded")
        if field in sheet.columns
        for line, row in sheet.rows
    )
    order = options.date_order or settle_order(dates, path)
    for number, sheet in enumerate(sheets):
        if not any(field in sheet.columns for field in _NAMING):
            report.warn(path, "it has no column of ids, files or addresses, so its photos are known by their rows")
        photos = _photos(
            path, sheet, order, options.tag_separator or _separator(sheet, partial(report.warn, path)), report
        )
        for done, (line, found) in enumerate(photos):
            if done % 1000 == 0:
                progress((number + done / len(photos)) / len(sheets))
            # Each sheet may number its photos from 1.
            yield line, replace(found, classtag_source=found.classtag_source or number)


def _separator(sheet: Sheet, warn: Warn) -> str:
    if "classtag_source" in sheet.columns:
        return TAG_SEPARATOR.strip()
    return settle_separator([row[column] for _, row in sheet.rows for column in sheet.columns["tags"]], warn)


def _photos(
    path: Path, sheet: Sheet, order: DateOrder, separator: str, report: ImportReport
) -> list[tuple[int, Found]]:
    """Rows that differ only in their tags are one photo."""
    photos: list[tuple[int, Found]] = []
    earlier: dict[tuple[str | int, int], tuple[dict[str, str], list[str]]] = {}
    named = any(field in sheet.columns for field in _NAMING)
    for line, row in sheet.rows:
        cells = {field: unguarded(row[columns[0]]) for field, columns in sheet.columns.items() if field != "tags"}
        tags = [tag for column in sheet.columns["tags"] for tag in split_tags(unguarded(row[column]), separator)]
        try:
            found = _found(cells if named else cells | {"id": f"row {line}"}, tags, order)
        except BadRecord as error:
            report.skip(path, error, line)
            continue
        same = earlier.get((found.id, found.classtag_source))
        if same and all(cell in ("", same[0][field]) for field, cell in cells.items()):
            same[1].extend(tags)
        else:
            earlier[found.id, found.classtag_source] = cells, tags
            photos.append((line, found))
    return photos


def _found(cells: dict[str, str], tags: list[str], order: DateOrder) -> Found:
    cells = {field: "" if field in _VALUES and cell.lower() in _BLANK else cell for field, cell in cells.items()}
    key = next(filter(None, map(cells.get, _NAMING)), "")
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
    text = " ".join(
        unicodedata.normalize("NFKC", cell[:50].replace("º", "°")).replace(",", ".").replace("−", "-").split()
    )
    match = _ANGLE.fullmatch(text.strip("NSEW "))
    try:
        degrees = sum(abs(float(part or 0)) / 60**place for place, part in enumerate(match.groups())) if match else None
    except ValueError:
        return cell
    if degrees is None:
        return text
    return -degrees if text.strip("NE ")[0] in "-SW" or text[-1] in "SW" else degrees
