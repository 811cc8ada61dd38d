"""DuckDB, on every core: ancestors in tables sorted so that zone maps skip all but the concepts and branches asked."""

from pathlib import Path

import duckdb
import pyarrow as pa

from benchmarks.engines import sql
from benchmarks.engines.common import Documents, EngineResult
from benchmarks.walks import WalkStep
from pipeline.core.folders import atomic


class DuckDB:
    def __init__(self, documents: Documents, folder: Path) -> None:
        if not (path := folder / "photos.duckdb").exists():
            with atomic(path) as scratch:
                _build(documents, scratch)
        self._documents, self._connection = documents, duckdb.connect(path, read_only=True)

    def answer(self, step: WalkStep) -> EngineResult:
        def under(terms: tuple[str, ...]) -> str:
            numbers = map(self._documents.number, terms)
            return " UNION ALL ".join(f"SELECT position FROM filed WHERE concept = {number}" for number in numbers)

        joins = [f"SEMI JOIN ({under(group)}) USING (position)" for group in self._documents.groups(step)]
        joins += [f"ANTI JOIN ({under(step.none_of)}) USING (position)"] if step.none_of else []
        selection = f"SELECT position, id FROM photos {' '.join(joins)} WHERE {' AND '.join(sql.ranges(step)) or True}"
        children = [
            f"listed SEMI JOIN selection USING (position) WHERE branch = {branch}"
            for branch in self._documents.branches(step)
        ]
        return sql.read(self._connection.execute(sql.statement(selection, children)).fetchall())


def _build(documents: Documents, path: Path) -> None:
    with duckdb.connect(path, config={"memory_limit": "4GB"}) as connection:
        connection.register("tree", documents.tree())
        batches = pa.RecordBatchReader.from_batches(next(documents.batches()).schema, documents.batches())
        connection.register("batches", batches)
        connection.execute("""
            CREATE TEMPORARY TABLE documents AS FROM batches;
            CREATE TABLE photos AS SELECT * EXCLUDE concepts FROM documents ORDER BY position;
            CREATE TABLE filed AS SELECT unnest(concepts) AS concept, position FROM documents ORDER BY ALL;
            CREATE TABLE listed AS SELECT branch, child, position FROM filed JOIN tree ON child = concept ORDER BY ALL;
        """)
