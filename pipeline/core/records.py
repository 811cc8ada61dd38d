"""A photo's fields. The database's columns, the import's checks, merging and exports all follow this declaration."""

from collections.abc import Sequence
from enum import Enum, auto
from itertools import compress
from operator import attrgetter
from typing import Annotated, Any, get_type_hints

from msgspec import Struct
from msgspec.structs import replace

from pipeline.core.terms import normalise

REJECTED = -1  # as a rating
MAX_ID = 500
MAX_TAG = 500  # characters
MAX_TAGS = 10_000


class FieldType(Enum):
    TEXT = auto()
    NAMES = auto()  # a list of one-line texts
    PATHS = auto()  # a list of lists of names, each from its root down
    DATE = auto()  # the photographer's clock, as far as known: `2015`, `2015-07`, `2015-07-04`, `2015-07-04 10:11:12`
    ZONE = auto()  # `+09:00`
    DEGREES = auto()
    ADDRESS = auto()  # http or https
    STARS = auto()  # 1 to 5, 0 for none, or `REJECTED`
    FLAG = auto()


class PhotoRecord(Struct, omit_defaults=True, kw_only=True, gc=False):
    """What a file or a service says of one photo. A field that is left empty says nothing.

    To add a field, give it a line with its `FieldType` here, and run `manage.py makemigrations`.
    """

    id: str = ""  # in its source; empty if the source has no ids
    tags: Annotated[list[str], FieldType.NAMES] = []
    owner: Annotated[str, FieldType.TEXT] = ""
    title: Annotated[str, FieldType.TEXT] = ""
    description: Annotated[str, FieldType.TEXT] = ""
    taken: Annotated[str, FieldType.DATE] = ""
    uploaded: Annotated[str, FieldType.DATE] = ""
    lat: Annotated[float | None, FieldType.DEGREES] = None
    lon: Annotated[float | None, FieldType.DEGREES] = None
    license: Annotated[str, FieldType.TEXT] = ""
    url: Annotated[str, FieldType.ADDRESS] = ""
    path: str = ""  # of the picture, as the source names it
    page_url: Annotated[str, FieldType.ADDRESS] = ""
    private: Annotated[bool, FieldType.FLAG] = False
    classtag_source: int = 0  # for a file that holds several sources, whose ids may be equal
    time_zone: Annotated[str, FieldType.ZONE] = ""  # of `taken`
    hierarchy: Annotated[list[list[str]], FieldType.PATHS] = []
    albums: Annotated[list[str], FieldType.NAMES] = []
    folders: Annotated[list[str], FieldType.NAMES] = []  # within the imported folder, with `/` between the steps
    file_name: Annotated[str, FieldType.TEXT] = ""
    people: Annotated[list[str], FieldType.NAMES] = []
    rating: Annotated[int, FieldType.STARS] = 0
    favourite: Annotated[bool, FieldType.FLAG] = False
    camera: Annotated[str, FieldType.TEXT] = ""
    lens: Annotated[str, FieldType.TEXT] = ""


FIELDS: dict[str, FieldType] = {
    name: hint.__metadata__[0]
    for name, hint in get_type_hints(PhotoRecord, include_extras=True).items()
    if hasattr(hint, "__metadata__")
}
_values = attrgetter(*FIELDS)


def combined(records: Sequence[PhotoRecord]) -> PhotoRecord:
    """All the names and paths in the records, and each other field from the first record that has it.

    So a flag that any of them raises, such as `private`, is raised.
    """
    values: dict[str, Any] = {}
    for record in reversed(records):
        for name in compress(FIELDS, _values(record)):
            value = getattr(record, name)
            values[name] = value + values.get(name, []) if isinstance(value, list) else value
    for name, value in values.items():
        if FIELDS[name] is FieldType.NAMES:
            values[name] = distinct(value)
        elif FIELDS[name] is FieldType.PATHS:
            values[name] = list({tuple(path): path for path in value}.values())
    # A zone goes with its date, and a longitude with its latitude, which may be 0.0.
    values["time_zone"] = next((record.time_zone for record in records if record.taken), "")
    values["lat"], values["lon"] = next(((one.lat, one.lon) for one in records if one.lat is not None), (None, None))
    return PhotoRecord(**values)


def description(record: PhotoRecord) -> PhotoRecord:
    """What the record says of what its photo shows."""
    return replace(record, id="", path="", private=False, folders=[], file_name="")


def distinct(names: Sequence[str]) -> list[str]:
    """The first spelling of each."""
    first: dict[str, str] = {}
    for name in names:
        first.setdefault(normalise(name), name)
    return list(first.values())
