"""Rows in bulk, in each database's quickest way: the ORM would take five times as long."""

from collections.abc import Collection, Iterable, Sequence
from itertools import batched, chain
from typing import Any

import msgspec
from django.db import connection

_SQLITE_CACHE_KB = 64 * 1024
_ROWS_A_STATEMENT = 200
_EMPTY = {None: "NULL", "": "''", 0: "0"}


def rows_with(table: str, column: str, values: Collection[str] | Collection[int], wanted: Sequence[str]) -> list[Any]:
    """The `wanted` columns of the rows that have one of the values in an indexed column."""
    if not values:
        return []
    listed = sorted(values)
    if connection.vendor == "postgresql":
        # A table that is being filled has no statistics, and a plain join would scan it for every batch.
        value = "given.value::bigint" if isinstance(listed[0], int) else "given.value"
        one = f'SELECT * FROM {table} WHERE "{column}" = {value} OFFSET 0'
        joined = f"json_array_elements_text(%s::json) AS given, LATERAL ({one}) AS found"
    else:
        joined = f'json_each(%s) AS given CROSS JOIN {table} AS found ON found."{column}" = given.value'
    columns = ", ".join(f'found."{name}"' for name in wanted)
    return _fetched(f"SELECT {columns} FROM {joined}", [msgspec.json.encode(listed).decode()])


def rows_starting(table: str, column: str, prefix: str, wanted: Sequence[str]) -> list[Any]:
    """SQLite's LIKE ignores case and uses no index, and PostgreSQL's ranges depend on its locale."""
    select = f'SELECT {_quoted(wanted)} FROM {table} WHERE "{column}"'
    if connection.vendor == "postgresql":
        return _fetched(f"{select} LIKE %s", [connection.ops.prep_for_like_query(prefix) + "%"])
    return _fetched(f"{select} BETWEEN %s AND %s", [prefix, prefix + "\U0010ffff"])


def insert_rows(table: str, columns: Sequence[str], rows: Iterable[Sequence[Any]]) -> None:
    if values := list(zip(*rows, strict=True)):
        insert_columns(table, columns, values)


def insert_columns(table: str, columns: Sequence[str], values: Sequence[Sequence[Any]]) -> None:
    into = f"{table} ({_quoted(columns)})"
    with connection.cursor() as cursor, connection.wrap_database_errors:
        if connection.vendor == "postgresql":
            with cursor.copy(f"COPY {into} FROM STDIN") as copy:
                for row in zip(*values, strict=True):
                    copy.write_row(row)
        else:
            _insert_into_sqlite(into, values)


def _insert_into_sqlite(into: str, values: Sequence[Sequence[Any]]) -> None:
    """By the driver itself, as Django would look through each long statement for its placeholders."""
    driver = connection.connection
    driver.execute(f"PRAGMA cache_size = -{_SQLITE_CACHE_KB}")
    # Most columns are empty in most batches, and binding their values would take a third of the time.
    terms = ["?", *map(_term, values[1:])]
    bound = [one for one, term in zip(values, terms, strict=True) if term == "?"]
    row, cells = f"({', '.join(terms)})", chain.from_iterable(zip(*bound, strict=True))
    for batch in batched(cells, _ROWS_A_STATEMENT * len(bound), strict=False):
        driver.execute(f"INSERT INTO {into} VALUES {', '.join([row] * (len(batch) // len(bound)))}", batch)


def _term(values: Sequence[Any]) -> str:
    first = values[0]
    return _EMPTY[first] if first in (None, "", 0) and values.count(first) == len(values) else "?"


def update_rows(table: str, columns: Sequence[str], rows: Sequence[Sequence[Any]]) -> None:
    """Each row ends with its id."""
    assignments = ", ".join(f'"{column}" = %s' for column in columns)
    with connection.cursor() as cursor:
        cursor.executemany(f"UPDATE {table} SET {assignments} WHERE id = %s", rows)


def delete_rows(table: str, column: str, values: Iterable[int]) -> None:
    with connection.cursor() as cursor:
        cursor.executemany(f'DELETE FROM {table} WHERE "{column}" = %s', [(value,) for value in values])


def _fetched(query: str, values: Sequence[str]) -> list[Any]:
    with connection.cursor() as cursor:
        cursor.execute(query, values)
        return cursor.fetchall()


def _quoted(columns: Sequence[str]) -> str:
    return ", ".join(map(connection.ops.quote_name, columns))
