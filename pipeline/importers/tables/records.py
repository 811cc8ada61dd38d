"""From a table's rows to photos."""

from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path

from pipeline.core.cleaning import one_line
from pipeline.core.errors import ClassTagError
from pipeline.core.keyword_paths import tags_in
from pipeline.core.progress import Progress
from pipeline.core.reasons import because
from pipeline.core.records import PhotoRecord
from pipeline.core.spreadsheets import TAG_SEPARATOR, unguarded
from pipeline.importers.options import DateOrder, ImportOptions
from pipeline.importers.report import BadRecord, ColumnUse, ImportReport, TableColumns, Warn
from pipeline.importers.spelled_dates import settle_order
from pipeline.importers.tables.cells import BLANK, NAMING, TEXTS, is_note, is_private, read_cells
from pipeline.importers.tables.columns import JOINED, named
from pipeline.importers.tables.related_rows import with_parents_values, with_repeats_settled
from pipeline.importers.tables.sheets import Sheet
from pipeline.importers.tables.tags import (
    has_separator,
    plain_cell,
    settle_separator,
    split_paths,
    split_tags,
    steps_of,
)

_MAX_SHOWN = 60


def read_table(
    path: Path, sheets: Sequence[Sheet], options: ImportOptions, report: ImportReport, progress: Progress
) -> Iterator[tuple[int, PhotoRecord]]:
    """Anything ambiguous stops the import before it has changed the library."""
    _check_choices(path, sheets, options, report)
    report.tables += [columns_of(sheet, path.name) for sheet in sheets]
    dates = (
        (line, row[column])
        for sheet in sheets
        for field in ("taken", "uploaded")
        for column in sheet.columns.get(field, [])[:1]
        for line, row in sheet.rows
    )
    order = options.date_order or settle_order(dates, path)
    for number, sheet in enumerate(sheets):
        if not any(field in sheet.columns for field in NAMING):
            report.warn(
                path,
                because("it has no column of ids, files or addresses, so its photos are known by what their rows say"),
            )
        photos = with_repeats_settled(_photos(path, sheet, order, options, report), partial(report.warn, path))
        for done, (line, record) in enumerate(photos):
            if done % 1000 == 0:
                progress((number + done / len(photos)) / len(sheets))
            # Each sheet may number its photos from 1.
            record.classtag_source = record.classtag_source or number
            yield line, record


def columns_of(sheet: Sheet, file_name: str) -> TableColumns:
    fields = {column: field for field, columns in sheet.columns.items() for column in columns}
    uses = []
    for column, header in enumerate(sheet.header):
        example = next((row[column] for _, row in sheet.rows[:100] if row[column]), "")
        if header or example:
            uses.append(ColumnUse(one_line(header), fields.get(column, ""), one_line(example[:_MAX_SHOWN])))
    return TableColumns(one_line(f"{file_name}, {sheet.name}" if sheet.name else file_name), uses)


def _check_choices(path: Path, sheets: Sequence[Sheet], options: ImportOptions, report: ImportReport) -> None:
    """Among several files, a choice may be meant for another."""
    for name in (name for names in options.columns.values() for name in names.splitlines()):
        if not any(named(sheet.header, name) for sheet in sheets):
            if [Path(location).name for location in options.locations] == [path.name]:
                raise ClassTagError(
                    because(
                        "{path} has no column called “{name}”. It has {columns}.",
                        path=str(path),
                        name=name,
                        columns=f"{', '.join(sheets[0].header):.500}",
                    )
                )
            report.warn(path, because("it has no column called “{name}”", name=name))


def _photos(
    path: Path, sheet: Sheet, order: DateOrder, options: ImportOptions, report: ImportReport
) -> list[tuple[int, PhotoRecord]]:
    ours = "classtag_source" in sheet.columns
    separators = _separators(
        sheet, options.tag_separator or (TAG_SEPARATOR.strip() if ours else ""), partial(report.warn, path)
    )
    single = {field: columns for field, columns in sheet.columns.items() if field not in JOINED}
    joined = {field: columns for field, columns in sheet.columns.items() if field in JOINED}
    is_named = any(field in sheet.columns for field in NAMING)
    photos, parents = [], []
    for line, row in sheet.rows:
        cells = {field: _first(field, [row[column] for column in columns]) for field, columns in single.items()}
        lists = {field: [unguarded(row[column]) for column in columns] for field, columns in joined.items()}
        try:
            if not any(map(any, lists.values())) and is_note(cells):
                raise BadRecord(because("it is a note or a total, not a photo"))
            record = read_cells(cells, order, partial(report.warn, path, line=line))
            if is_named and not record.id:
                raise BadRecord(because("the id is empty"))
        except BadRecord as error:
            report.skip(path, error, line)
            continue
        _add_lists(record, lists, separators, ours=ours)
        photos.append((line, record))
        parents.append(cells.get("parent", ""))
    return with_parents_values(photos, parents) if any(parents) else photos


def _first(field: str, cells: list[str]) -> str:
    for cell in cells:
        if cell and (field in TEXTS or field == "id" or cell.lower() not in BLANK):
            return unguarded(cell)
    return ""


def _separators(sheet: Sheet, given: str, warn: Warn) -> list[str]:
    """One for each column of tags. A column that shows none goes by the others."""
    if given:
        return [given] * len(sheet.columns.get("tags", []))
    columns = [[plain_cell(row[column]) for _, row in sheet.rows] for column in sheet.columns.get("tags", [])]
    usual = settle_separator([cell for cells in columns for cell in cells], warn)
    own = (settle_separator(cells, warn) if columns[1:] and has_separator(cells) else usual for cells in columns)
    return list(own)


def _add_lists(record: PhotoRecord, cells: dict[str, list[str]], separators: list[str], *, ours: bool) -> None:
    def names(field: str) -> list[str]:
        """A name may hold spaces and a comma, whatever parts the tags."""
        return [
            name
            for cell in cells.get(field, ())
            if cell
            for name in split_tags(cell, "|" if "|" in separators else ";")
        ]

    record.private = is_private(cells.get("private", []), cells.get("public", []))
    tagged = zip(cells.get("tags", ()), separators, strict=True)
    record.tags = [
        tag for cell, separator in tagged for tag in split_tags(cell if ours else plain_cell(cell), separator)
    ]
    record.people, record.albums, record.folders = map(names, ("people", "albums", "folders"))
    paths = [path for cell in cells.get("hierarchy", ()) if cell for path in split_paths(cell) if path]
    if not ours:
        paths = [*map(steps_of, record.tags), *paths]
        places = (place.strip() for name in names("places") for place in name.split(","))
        record.tags = [tag for path in paths for tag in (tags_in(path) if len(path) > 1 else path)]
        record.tags += [place for place in places if place.lower() not in ("", *BLANK)]
    record.hierarchy = [path for path in paths if len(path) > 1]
