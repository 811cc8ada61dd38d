"""An admin's statement about photos, kept as a difference so that it still holds when their sources change."""

import re
from collections.abc import Sequence
from datetime import datetime
from functools import lru_cache
from typing import Any

import msgspec
from django.utils.translation import gettext as _
from msgspec.structs import replace

from pipeline.core.cleaning import one_line, storable
from pipeline.core.errors import ClassTagError
from pipeline.core.records import FIELDS, MAX_TAG, MAX_TAGS, REJECTED, FieldType, PhotoRecord, distinct
from pipeline.core.terms import normalise

_DATE = re.compile(r"[1-9]\d{3}(-\d\d(-\d\d( \d\d:\d\d:\d\d)?)?)?", re.ASCII)
_EDITABLE = (FieldType.TEXT, FieldType.DATE, FieldType.DEGREES, FieldType.STARS, FieldType.FLAG)
_identity = lru_cache(maxsize=1 << 15)(normalise)  # an edit of many photos meets the same tags again and again


class Edit(msgspec.Struct, omit_defaults=True, kw_only=True):
    """What is left empty is left as it is."""

    added: list[str] = []  # tags
    dropped: list[str] = []
    fields: dict[str, Any] = {}  # of `PhotoRecord`; `lat` and `lon` go together, and an empty value clears a field
    private: bool | None = None
    removed: bool | None = None
    # On a photo: the number of the `Change` that made it, and the grounds for privacy that it set aside.
    change: int = 0
    overruled: list[str] = []


def retagging(before: Sequence[str], after: Sequence[str]) -> Edit:
    """The edit that an admin made, who saw the tags `before`."""
    kept = set(map(normalise, after))
    return Edit(
        added=[tag for tag in after if tag not in before],
        dropped=[tag for tag in before if normalise(tag) not in kept],
    )


def applied(edit: Edit, record: PhotoRecord) -> PhotoRecord:
    """The record with the edit's tags and fields."""
    changes = dict(edit.fields)
    if edit.added or edit.dropped:
        dropped = set(map(_identity, edit.dropped))
        spelled = {_identity(tag): tag for tag in edit.added}
        kept = [spelled.pop(name, tag) for tag in record.tags if (name := _identity(tag)) not in dropped]
        changes["tags"] = kept + list(spelled.values())
        paths = ([step for step in path if _identity(step) not in dropped] for path in record.hierarchy)
        changes["hierarchy"] = [path for path in paths if len(path) > 1]
    return replace(record, **changes) if changes else record


def valid(edit: Edit) -> Edit:
    """The edit as it is stored. Raises `ClassTagError` if it asks for what a photo cannot hold."""
    added, dropped = (distinct([*filter(None, map(one_line, tags))]) for tags in (edit.added, edit.dropped))
    if len(added) > MAX_TAGS or any(len(tag) > MAX_TAG for tag in added):
        raise too_many_tags()
    fields = {name: _valid_value(name, value) for name, value in edit.fields.items()}
    if fields.keys() & {"lat", "lon"}:
        lat, lon = fields.setdefault("lat", None), fields.setdefault("lon", None)
        if (lat, lon) != (None, None) and (lat is None or lon is None or not (abs(lat) <= 90 and abs(lon) <= 180)):
            raise ClassTagError(_("A position is a latitude from -90 to 90 and a longitude from -180 to 180."))
    return replace(edit, added=added, dropped=dropped, fields=fields)


def too_many_tags() -> ClassTagError:
    message = _("A photo can have {tags:,} tags, each of up to {characters} characters.")
    return ClassTagError(message.format(tags=MAX_TAGS, characters=MAX_TAG))


def _valid_value(name: str, value: Any) -> Any:
    kind = FIELDS.get(name)
    if kind not in _EDITABLE or name == "private":
        raise ClassTagError(_("The field “{name}” cannot be set.").format(name=name))
    if value in (None, ""):
        return getattr(PhotoRecord(), name)
    try:
        value = getattr(msgspec.convert({name: value}, PhotoRecord), name)
        if kind is FieldType.DATE:
            datetime.fromisoformat(value + "2000-01-01"[len(value) :] if _DATE.fullmatch(value) else "")
        if kind is FieldType.STARS and not REJECTED <= value <= 5:
            raise ValueError(value)
    except ValueError as error:
        raise ClassTagError(_("“{value}” does not fit the field “{name}”.").format(value=value, name=name)) from error
    return storable(value) if isinstance(value, str) else value
