"""From a file to rows of text below a header, whatever the separator and whatever stands above it."""

import csv
import io
import warnings
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime, time
from itertools import chain, islice
from pathlib import Path
from typing import Any

from pipeline.core.errors import ClassTagError
from pipeline.core.reasons import because, cause_of
from pipeline.importers.archives import check_zip
from pipeline.importers.options import ImportOptions
from pipeline.importers.report import ImportReport
from pipeline.importers.streams import MAX_LINE, head_text, read_text
from pipeline.importers.tables.columns import Columns, Row, lists_photos, may_hide_pictures, recognise

EXCEL = (".xlsx", ".xlsm")
HEADER_WITHIN = 50
_MAX_ROWS = 2**20  # as in Excel
_MAX_COLUMNS = 1000
_PREVIEW_ROWS = 200
_MAX_LINES_A_ROW = 1000
_SEPARATORS = (",", ";", "\t", "|")
_NO_OPTIONS = ImportOptions()


@dataclass
class Sheet:
    header: list[str]
    columns: Columns
    rows: list[Row]
    overlong: list[tuple[int, int]]  # the lines that have more cells than the header, with how many
    name: str  # in a workbook


def read_sheets(path: Path, report: ImportReport, options: ImportOptions = _NO_OPTIONS) -> list[Sheet]:
    """Those that have a header with a column of tags or of pictures, or with names and their privacy."""
    if path.suffix.lower() in EXCEL:
        return _of_photos(_excel_sheets(path, options), path, report)
    return text_sheets(read_text(path), path, report, options)


def text_sheets(text: str, path: Path, report: ImportReport, options: ImportOptions = _NO_OPTIONS) -> list[Sheet]:
    return _of_photos(_text_sheets(text, path, options), path, report)


def first_rows(path: Path, options: ImportOptions) -> list[Sheet]:
    """For a preview: the start of every sheet, also of one whose header is not understood."""
    if path.suffix.lower() in EXCEL:
        return _excel_sheets(path, options, _PREVIEW_ROWS)
    return _text_sheets(head_text(path), path, options)


def _of_photos(sheets: list[Sheet], path: Path, report: ImportReport) -> list[Sheet]:
    sheets = [sheet for sheet in sheets if lists_photos(sheet.columns) or may_hide_pictures(sheet.columns)]
    for sheet in sheets:
        for line, count in sheet.overlong:
            report.skip(
                path,
                because(
                    "it has {count} cells and the header {header}; are quotes missing?",
                    count=count,
                    header=len(sheet.header),
                ),
                line,
            )
    return sheets


def _text_sheets(text: str, path: Path, options: ImportOptions) -> list[Sheet]:
    csv.field_size_limit(MAX_LINE)
    lines = io.StringIO(text.replace("\0", ""), newline="").readlines()
    if len(lines) > _MAX_ROWS:
        raise ClassTagError(
            because(
                "{path} has more than {most:,} lines. Split it, or save it as JSON Lines.",
                path=str(path),
                most=_MAX_ROWS,
            )
        )

    def fitness(separator: str) -> tuple[int, ...]:
        return max((_score(cells, options) for _, cells in _rows(lines[:HEADER_WITHIN], separator)), default=())

    return _below_header(_rows(lines, max(_SEPARATORS, key=fitness)), path, options)


def _score(cells: list[str], options: ImportOptions) -> tuple[int, ...]:
    """How much a row looks like a header. Where no name is known, the widest does."""
    columns = recognise(cells[:_MAX_COLUMNS], [], options.columns)
    return "tags" in columns, len(columns), 0 if columns else len(cells)


def _rows(lines: Sequence[str], separator: str) -> Iterator[Row]:
    """A stray quote spoils only its own line, which is then read as if quotes meant nothing."""
    at = 0
    while at < len(lines):
        following = map(lines.__getitem__, range(at, min(at + _MAX_LINES_A_ROW, len(lines))))
        reader = csv.reader(following, delimiter=separator, strict=True, skipinitialspace=True)
        try:
            cells, used = next(reader), reader.line_num
        except csv.Error:
            cells, used = [_unquoted(cell) for cell in lines[at].split(separator)], 1
        yield at + 1, cells
        at += used


def _unquoted(cell: str) -> str:
    cell = cell.strip()
    return cell[1:-1] if cell.count('"') == 2 and cell[0] == cell[-1] == '"' else cell


def _below_header(rows: Iterator[Row], path: Path, options: ImportOptions, name: str = "") -> list[Sheet]:
    """A workbook's sheet has a `name`. In plain text a cell beyond the header means that quotes are missing."""
    if not (top := list(islice(rows, HEADER_WITHIN))):
        return []
    scores = [_score(cells, options) for _, cells in top]
    at = scores.index(max(scores))
    header = [cell.strip() for cell in top[at][1]]
    if any(header[_MAX_COLUMNS:]) and lists_photos(recognise(header[:_MAX_COLUMNS], [], options.columns)):
        raise ClassTagError(
            because(
                "{path} has more than {most:,} columns. Delete those that say nothing of a photo.",
                path=str(path),
                most=_MAX_COLUMNS,
            )
        )
    del header[_MAX_COLUMNS:]
    below, overlong = [], []
    for line, cells in chain(top[at + 1 :], rows):
        cells = [cell.strip() for cell in cells]
        if any(cells[len(header) :]) and not name:
            overlong.append((line, len(cells)))
        elif any(cells) and cells[: len(header)] != header:
            below.append((line, cells + [""] * (len(header) - len(cells))))
    # A list of pictures with no header has one of them where the header would be.
    columns = recognise(header, below, options.columns) if scores[at][1] else {}
    return [Sheet(header, columns, below, overlong, name)]


def _excel_sheets(path: Path, options: ImportOptions, most: int = _MAX_ROWS) -> list[Sheet]:
    from openpyxl import load_workbook

    try:
        with zipfile.ZipFile(path) as zipped:
            check_zip(path, zipped)
        with warnings.catch_warnings(action="ignore"), path.open("rb") as file:
            pages = load_workbook(file, read_only=True, data_only=True).worksheets
            return [one for page in pages for one in _below_header(_excel_rows(page, most), path, options, page.title)]
    except ClassTagError:
        raise
    except Exception as error:  # openpyxl raises almost anything on damaged files
        raise ClassTagError(
            because("{path} cannot be read as an Excel workbook: {error}.", path=str(path), error=cause_of(error))
        ) from error


def _excel_rows(sheet: Any, most: int) -> Iterator[Row]:
    sheet.reset_dimensions()  # some programs write wrong ones
    rows: Iterable[Sequence[Any]] = islice(sheet.iter_rows(), most)
    return ((line, [_excel_text(cell) for cell in row[: _MAX_COLUMNS + 1]]) for line, row in enumerate(rows, 1))


def _excel_text(cell: Any) -> str:
    value = cell.value
    if isinstance(value, datetime) and value.time() == time():
        # Excel stores `July 2015` as its first day.
        shown = cell.number_format.lower()
        return value.isoformat()[: 10 if "d" in shown else 7 if "m" in shown else 4]
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return "" if value is None or cell.data_type == "e" else str(value)
