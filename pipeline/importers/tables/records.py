"""From a table's rows to photos."""

from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path

from msgspec.structs import replace

from pipeline.core.progress import Progress
from pipeline.core.spreadsheets import TAG_SEPARATOR, unguarded
from pipeline.importers.entries import Found, Warn
from pipeline.importers.options import DateOrder, ImportOptions
from pipeline.importers.report import BadRecord, ImportReport
from pipeline.importers.tables.cells import NAMING, found_in
from pipeline.importers.tables.dates import settle_order
from pipeline.importers.tables.sheets import Sheet
from pipeline.importers.tables.tags import settle_separator, split_tags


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
        if not any(field in sheet.columns for field in NAMING):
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
    named = any(field in sheet.columns for field in NAMING)
    for line, row in sheet.rows:
        cells = {field: unguarded(row[columns[0]]) for field, columns in sheet.columns.items() if field != "tags"}
        tags = [tag for column in sheet.columns["tags"] for tag in split_tags(unguarded(row[column]), separator)]
        try:
            found = found_in(cells if named else cells | {"id": f"row {line}"}, tags, order)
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
