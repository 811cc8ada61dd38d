"""Reading and writing photos' rows in bulk."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import repeat
from operator import attrgetter
from typing import Any

import msgspec
from django.db.models import Max

from pipeline.core.records import FIELDS, FieldType, PhotoRecord
from pipeline.core.statements import PictureFile
from pipeline.library.bulk_rows import delete_rows, insert_columns, rows_with, update_rows
from pipeline.library.edits import Edit
from pipeline.library.merging import MergedPhoto
from pipeline.models import Photo
from pipeline.models.columns import PACKED

TABLE = Photo._meta.db_table
_PICTURE = ("path", "width", "height", "stamp", "fingerprint")
_COLUMNS = ("source_id", "key", "digest", "removed", "withdrawn", "edits", *_PICTURE, *FIELDS)
_address = attrgetter("source", "record.id")
_FLAGS = [name for name, kind in FIELDS.items() if kind is FieldType.FLAG]
# Release 0.1.0 kept a photo's edits as one.
_decode_edits = msgspec.json.Decoder(list[Edit] | Edit).decode


def load(ids: Collection[int]) -> dict[int, MergedPhoto]:
    return {row[0]: _photo_in(*row[1:]) for row in rows_with(TABLE, "id", ids, ("id", *_COLUMNS))}


def insert(photos: Sequence[MergedPhoto]) -> range:
    """Returns their ids, which are consecutive because writers take turns."""
    if not photos:
        return range(0)
    insert_columns(TABLE, _COLUMNS, list(map(list, _columns(photos))))
    last = Photo.objects.aggregate(last=Max("id"))["last"]
    return range(last - len(photos) + 1, last + 1)


def update(photos: Mapping[int, MergedPhoto], before: Mapping[int, MergedPhoto]) -> None:
    # Keys are unique at every moment, and photos may be swapping theirs. No real key starts with a line break.
    renamed = [pk for pk, now in photos.items() if _address(now) != _address(before[pk])]
    update_rows(TABLE, ["key"], [(f"\n{pk}", pk) for pk in renamed])
    update_rows(TABLE, _COLUMNS, list(zip(*_columns(list(photos.values())), photos, strict=True)))


def delete(ids: Collection[int]) -> None:
    delete_rows(TABLE, "id", ids)


def _columns(photos: Sequence[MergedPhoto]) -> Iterator[Iterator[Any]]:
    """Column by column, so that the loops over the photos run in C."""
    records, pictures = [photo.record for photo in photos], [photo.picture for photo in photos]
    yield map(attrgetter("source"), photos)
    yield map(attrgetter("id"), records)
    yield from (map(attrgetter(name), photos) for name in ("digest", "removed", "withdrawn"))
    yield (msgspec.json.encode(photo.edits).decode() if photo.edits else None for photo in photos)
    yield from (map(attrgetter(name), pictures) for name in _PICTURE)
    for name in FIELDS:
        values = map(attrgetter(name), records)
        if name in PACKED:
            lists = list(values)
            yield map(PACKED[name].pack, lists) if any(lists) else repeat("", len(lists))
        else:
            yield values


def _photo_in(source: int, key: str, digest: int, removed: int, withdrawn: int, edits: str, *rest: Any) -> MergedPhoto:
    fields = dict(zip(FIELDS, rest[len(_PICTURE) :], strict=True))
    for name, packing in PACKED.items():
        fields[name] = packing.unpack(fields[name])
    for name in _FLAGS:
        fields[name] = bool(fields[name])
    made = _decode_edits(edits) if edits else []
    record, picture = PhotoRecord(id=key, **fields), PictureFile(*rest[: len(_PICTURE)])
    listed = made if isinstance(made, list) else [made]
    return MergedPhoto(source, record, digest, picture, bool(removed), bool(withdrawn), listed)
