"""PostgreSQL: ancestors in an intarray with a GIN index, B-trees for dates and places, and everything in memory."""

from collections.abc import Iterator
from contextlib import contextmanager

import psycopg

from benchmarks.engines import sql
from benchmarks.engines.common import Documents, EngineResult
from benchmarks.walks import WalkStep
from tests.services import postgres


class PostgreSQL:
    def __init__(self, documents: Documents, connection: psycopg.Connection) -> None:
        self._documents, self._connection = documents, connection
        listed = connection.execute("SELECT branch, sort(array_agg(child))::text FROM tree GROUP BY 1")
        self._children: dict[int, str] = dict(listed)

    def answer(self, step: WalkStep) -> EngineResult:
        def under(terms: tuple[str, ...]) -> str:
            return f"concepts && ARRAY{list(map(self._documents.number, terms))}"

        groups = self._documents.groups(step)
        conditions = [*map(under, groups), *(f"NOT {under((term,))}" for term in step.none_of), *sql.ranges(step)]
        selection = f"SELECT position, id, concepts FROM photos WHERE {' AND '.join(conditions) or True}"
        children = [self._listed(branch) for branch in self._documents.branches(step)]
        return sql.read(self._connection.execute(sql.statement(selection, children)).fetchall())

    def _listed(self, branch: int) -> str:
        children = self._children.get(branch, "{}")
        if children.count(",") < 50:
            return f"(SELECT unnest(concepts & '{children}') AS child FROM selection) AS listed"
        filed = "(SELECT unnest(concepts) AS child FROM selection) AS filed"
        return f"{filed} JOIN tree USING (child) WHERE branch = {branch}"


@contextmanager
def started(documents: Documents) -> Iterator[PostgreSQL]:
    """A server of its own, loaded afresh."""
    with postgres() as server, psycopg.connect(f"{server.url}/postgres", autocommit=True) as connection:
        connection.execute("""
            SET work_mem = '512MB'; SET maintenance_work_mem = '1GB'; SET random_page_cost = 1.1; SET jit = off;
            CREATE EXTENSION intarray;
            CREATE UNLOGGED TABLE tree (branch int, child int);
            CREATE UNLOGGED TABLE photos (position int, id bigint, lat real, lon real, concepts int[]);
        """)
        for table, batches in (("tree", documents.tree().to_batches()), ("photos", documents.batches())):
            with connection.cursor().copy(f"COPY {table} FROM STDIN") as copy:
                for batch in batches:
                    for row in zip(*batch.to_pydict().values(), strict=True):
                        copy.write_row(row)
        connection.execute("""
            CREATE INDEX ON photos USING gin (concepts gin__int_ops);
            CREATE INDEX ON photos (lon, lat); CREATE INDEX ON tree (branch, child);
        """)
        connection.execute("VACUUM ANALYZE")
        yield PostgreSQL(documents, connection)
