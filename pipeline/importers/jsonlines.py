"""JSON Lines: one photo a line."""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import msgspec

from pipeline.core.cleaning import one_line
from pipeline.core.progress import Progress
from pipeline.core.reasons import Reason, because, cause_of
from pipeline.core.records import FIELDS, FieldType, PhotoRecord
from pipeline.importers.decoding import converted, coordinates, loads
from pipeline.importers.report import BadRecord, ColumnUse, ImportReport, TableColumns, Warn
from pipeline.importers.spelled_dates import unambiguous_date
from pipeline.importers.streams import head_text, lines, read_text

# A list, or a record that is spread over several lines.
_NOT_LINES = re.compile(r"\s*(\[\s*\{|\{[ \t]*[\r\n])")
_BETWEEN = re.compile(r"[\s,]*")
_CAPITALISED_NAME = re.compile(rb'"[A-Z]\w*" *:')
_decode = msgspec.json.Decoder(PhotoRecord).decode
_Text = str | int | float
# What other programs write for each type of field; anything else is text, or a number in its place.
_FORMS: dict[FieldType, Any] = {
    FieldType.NAMES: list[_Text | None],
    FieldType.PATHS: list[list[str]],
    FieldType.STARS: int,
    FieldType.FLAG: bool,
}
_TYPES = {name: _FORMS.get(kind, _Text) for name, kind in FIELDS.items() if kind is not FieldType.DEGREES}
_TYPES |= {"id": str | int, "path": str, "classtag_source": int}
# Without these the photo would be another one, or public.
_ESSENTIAL = ("id", "tags", "path", "private", "classtag_source")


def read_jsonlines(path: Path, report: ImportReport, progress: Progress) -> Iterator[tuple[int, PhotoRecord]]:
    """The same records may also come as one JSON list, or indented, and are then numbered in place of lines."""
    listed, number, noted = _read_whole(path), 0, False

    def warn(cause: Reason) -> None:
        report.warn(path, cause, number)

    for number, line in lines(path, report, progress) if listed is None else enumerate(listed, 1):
        try:
            record = _parse_line(line, warn) if listed is None else _record(line, warn)
        except BadRecord as error:
            report.skip(path, error, number)
            continue
        if not noted:
            noted = True
            _note_ignored(path, list(_loaded(line) if listed is None else listed[number - 1]), report)
        if record.taken and not record.taken[:4].isdigit():
            record.taken = unambiguous_date(record.taken)
        yield number, record


def _read_whole(path: Path) -> list[Any] | None:
    if not _NOT_LINES.match(head_text(path)):
        return None
    text, items, at = read_text(path).strip(), [], 0
    try:
        while at < len(text):
            item, at = json.JSONDecoder().raw_decode(text, at)
            items += item if isinstance(item, list) else [item]
            at = _BETWEEN.match(text, at).end()  # type: ignore[union-attr]
    except ValueError, RecursionError:  # then it is lines, of which the first is faulty
        return None
    return items


def _parse_line(line: bytes, warn: Warn) -> PhotoRecord:
    try:
        if (record := _decode(line)).id.strip() and record.tags and not _CAPITALISED_NAME.search(line):
            return record
    except ValueError, RecursionError, msgspec.DecodeError:
        pass
    return _record(_loaded(line), warn)


def _loaded(line: bytes) -> Any:
    """Some programs begin each record with a separator, and some end it with a comma."""
    return loads(line.strip(b"\x1e").removesuffix(b","))


def _note_ignored(path: Path, names: list[str], report: ImportReport) -> None:
    """The first record's fields stand for the file's."""
    uses = [
        ColumnUse(one_line(name[:60]), name.lower() if name.lower() in PhotoRecord.__struct_fields__ else "", "")
        for name in names[:100]
    ]
    if not all(use.field for use in uses):
        report.tables.append(TableColumns(one_line(path.name), uses))


def _record(item: Any, warn: Warn) -> PhotoRecord:
    item = converted(item, dict)
    item = {name.lower(): value for name, value in item.items()} | item
    values: dict[str, Any] = {"tags": []} if "tags" in item else {}
    for name in [name for name in item if name in _TYPES and item[name] is not None]:
        try:
            values[name] = _value(item[name], _TYPES[name])
        except (msgspec.ValidationError, ValueError, RecursionError) as error:
            if name in _ESSENTIAL:
                raise BadRecord(
                    because("its `{name}` cannot be read: {error}", name=name, error=cause_of(error))
                ) from error
            warn(because("its `{name}` cannot be read, and was left out: {error}", name=name, error=cause_of(error)))
    if missing := [name for name in ("id", "tags") if name not in values]:
        raise BadRecord(because("it has no `{name}`", name=missing[0]))
    if not values["id"].strip():
        raise BadRecord(because("the id is empty"))
    lat, lon = coordinates(item.get("lat"), item.get("lon"), warn)
    return PhotoRecord(lat=lat, lon=lon, **values)


def _value(value: Any, form: Any) -> Any:
    if type(value) is str and form is _Text:
        return value
    value = msgspec.convert(value, form, strict=False)
    if form == _FORMS[FieldType.NAMES]:
        return [str(name) for name in value if name is not None]
    return value if form in _FORMS.values() else "" if value != value else str(value)  # NaN is no value
