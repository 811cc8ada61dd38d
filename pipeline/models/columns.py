"""How each type of field in `PhotoRecord` is kept in a column."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, NamedTuple

from django.db import models

from pipeline.core.records import FIELDS, FieldType, PhotoRecord


class Packing(NamedTuple):
    pack: Callable[[Any], str]
    unpack: Callable[[str], Any]


def _lines(text: str) -> list[str]:
    return text.split("\n") if text else []


_COLUMNS: dict[FieldType, Callable[[], models.Field]] = {
    FieldType.DATE: lambda: models.CharField(max_length=19, blank=True),
    FieldType.DEGREES: lambda: models.FloatField(null=True, blank=True),
    FieldType.STARS: lambda: models.SmallIntegerField(default=0),
    FieldType.FLAG: lambda: models.BooleanField(default=False),
}
_PACKINGS = {
    FieldType.NAMES: Packing("\n".join, _lines),
    FieldType.PATHS: Packing(
        lambda paths: "\n".join(map("\t".join, paths)), lambda text: [line.split("\t") for line in _lines(text)]
    ),
}
# Lists are kept as text, an item a line, with tabs between the steps of a path.
PACKED = {name: _PACKINGS[kind] for name, kind in FIELDS.items() if kind in _PACKINGS}


class RecordColumns(models.Model):
    """A column for each field of `PhotoRecord`."""

    class Meta:
        abstract = True

    if TYPE_CHECKING:
        tags: str

        def __getattr__(self, field: str) -> Any: ...


for _name, _kind in FIELDS.items():
    RecordColumns.add_to_class(_name, _COLUMNS.get(_kind, lambda: models.TextField(blank=True))())


def record_in(row: Any) -> PhotoRecord:
    """The fields of a `Photo`, or of a named row with its columns."""
    values = {name: getattr(row, name) for name in FIELDS}
    return PhotoRecord(**values | {name: packing.unpack(values[name]) for name, packing in PACKED.items()})
