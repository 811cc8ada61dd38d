"""Photos in bulk, in each database's quickest way: the ORM would take five times as long."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import msgspec
from django.db import connection
from msgspec.structs import astuple

from pipeline.importers.entries import Entry
from pipeline.models import Photo, Source

_TABLE = Photo._meta.db_table
_SQLITE_CACHE_KB = 64 * 1024
_COLUMNS = ("source_id", *Entry.__struct_fields__)


class Stored(NamedTuple):
    """Enough of a `Photo` to tell whether an entry is the same one, and whether it has changed."""

    id: int
    source_id: int
    key: str
    digest: int
    private: bool
    path: str
    stamp: str
    fingerprint: str


def with_keys(keys: Sequence[str]) -> list[Stored]:
    """The photos, of any source, that have one of these keys."""
    columns = ", ".join(f'photo."{name}"' for name in Stored._fields)
    if connection.vendor == "postgresql":
        # A table that is being filled has no statistics, and a plain join would scan it for every batch.
        one = f"SELECT * FROM {_TABLE} WHERE key = wanted.value OFFSET 0"
        joined = f"json_array_elements_text(%s::json) AS wanted, LATERAL ({one}) AS photo"
    else:
        joined = f"json_each(%s) AS wanted CROSS JOIN {_TABLE} AS photo ON photo.key = wanted.value"
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT {columns} FROM {joined}", [msgspec.json.encode(keys).decode()])
        return list(map(Stored._make, cursor.fetchall()))


def of_kind(kind: str) -> list[Stored]:
    photos = Photo.objects.filter(source__in=Source.objects.filter(kind=kind)).values_list(*Stored._fields)
    with connection.cursor() as cursor:
        cursor.execute(*photos.query.sql_with_params())
        return list(map(Stored._make, cursor.fetchall()))


def insert(source_id: int, entries: Iterable[Entry]) -> None:
    insert_rows(_TABLE, _COLUMNS, [(source_id, *astuple(entry)) for entry in entries])


def insert_rows(table: str, columns: Sequence[str], rows: Sequence[Sequence[Any]]) -> None:
    into = f"{table} ({', '.join(map(connection.ops.quote_name, columns))})"
    with connection.cursor() as cursor, connection.wrap_database_errors:
        if connection.vendor == "postgresql":
            with cursor.copy(f"COPY {into} FROM STDIN") as copy:
                for row in rows:
                    copy.write_row(row)
        else:
            cursor.execute(f"PRAGMA cache_size = -{_SQLITE_CACHE_KB}")
            cursor.executemany(f"INSERT INTO {into} VALUES ({', '.join(['%s'] * len(columns))})", rows)


def update(changes: Iterable[tuple[int, int, Entry]]) -> None:
    """Takes each photo's id, its source's id and its new columns."""
    assignments = ", ".join(f'"{column}" = %s' for column in _COLUMNS)
    rows = [(source_id, *astuple(entry), pk) for pk, source_id, entry in changes]
    with connection.cursor() as cursor:
        cursor.executemany(f"UPDATE {_TABLE} SET {assignments} WHERE id = %s", rows)
