"""Queries that every request makes. The ORM takes ten times as long to write one as the database to answer it."""

from collections.abc import Sequence
from typing import Any

from django.db import connection
from django.db.models import QuerySet


class PreparedQuery:
    """Its SQL is written once. Its columns must need no converting: text, numbers and booleans."""

    def __init__(self, rows: QuerySet[Any, Any]) -> None:
        self._sql, self._parameters = rows.query.sql_with_params()

    def rows(self, last_parameters: Sequence[Any] = ()) -> list[tuple[Any, ...]]:
        """These take the place of as many of the query's own."""
        kept = self._parameters[: len(self._parameters) - len(last_parameters)]
        with connection.cursor() as cursor:
            cursor.execute(self._sql, (*kept, *last_parameters))
            return cursor.fetchall()
