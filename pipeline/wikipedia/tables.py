"""One wiki's extracted pages and links, joined and sorted by DuckDB, which spills to disk what memory cannot hold."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import groupby, pairwise
from pathlib import Path
from sys import intern
from tempfile import TemporaryDirectory
from typing import Any

import duckdb
import pyarrow as pa
from msgspec import Struct

from pipeline.core.errors import ClassTagError
from pipeline.core.progress import Progress, silent
from pipeline.core.reasons import because, cause_of
from pipeline.wikipedia.wikitext import ARTICLE

BATCH = 20_000
_MEMORY = "1300MB"
_THREADS = 2  # each needs its share of the memory
_ROWS_A_SAMPLE, _SAMPLES_A_RANGE = 1000, 250
_AFTER_ALL = chr(0x10FFFF) * 256  # longer than any title


class Article(Struct, gc=False):
    title: str
    categories: list[str]
    templates: list[str]
    lead: list[str]
    redirects: list[str]
    english: str = ""  # the title of its English counterpart


class Tables:
    """The views `pages` and `links`, and the tables `titles`, `redirects` and `english`."""

    def __init__(self, database: duckdb.DuckDBPyConnection, pieces: Sequence[Path], langlinks: Sequence[Path]) -> None:
        self.database = database
        for name in ("pages", "links"):
            database.read_parquet([str(piece / f"{name}.parquet") for piece in pieces]).create_view(name)
        database.execute(f"""
            CREATE TABLE titles AS SELECT DISTINCT title FROM pages WHERE namespace = {ARTICLE} AND redirect IS NULL;
            -- Of dumps from different years, one that has the article outranks one that has a redirect.
            CREATE TABLE redirects AS SELECT title, min(redirect) AS target FROM pages ANTI JOIN titles USING (title)
                WHERE namespace = {ARTICLE} AND redirect <> '' GROUP BY title;
            CREATE TABLE english AS SELECT title, translation[4:] AS english
                FROM (SELECT title, unnest(translations) AS translation FROM pages WHERE namespace = {ARTICLE})
                WHERE starts_with(translation, 'en:')
        """)
        for path in langlinks:
            database.execute(
                "INSERT INTO english SELECT title, english FROM pages JOIN read_parquet(?) USING (id) SEMI JOIN titles"
                " USING (title)",
                [str(path)],
            )
        [(self.article_count,)] = database.execute("SELECT count(*) FROM titles").fetchall()

    def batches(self, query: str, table: str, column: str, progress: Progress) -> Iterator[pa.RecordBatch]:
        """Run a query for each range `$low` to `$high` of a column, in order.

        DuckDB runs out of memory on a large join under a large sort, though it can spill either.
        """
        sampled = f"SELECT {column} FROM {table} WHERE hash(rowid) % {_ROWS_A_SAMPLE} = 0 ORDER BY ALL"
        cuts = [value for (value,) in self.database.execute(sampled).fetchall()[_SAMPLES_A_RANGE::_SAMPLES_A_RANGE]]
        for number, (low, high) in enumerate(pairwise(["", *cuts, _AFTER_ALL])):
            with self.database.cursor() as cursor:
                batches = pa.table(cursor.sql(query, params={"low": low, "high": high})).to_batches(BATCH)
            for done, batch in enumerate(batches):
                progress((number + done / len(batches)) / (len(cuts) + 1))
                yield batch

    def articles(self, progress: Progress = silent) -> Iterator[Article]:
        """In order of title, with what every dump says of a title merged."""
        query = f"""
            SELECT * FROM (
                SELECT title, categories, templates, lead, NULL AS redirect, NULL AS english FROM pages
                    WHERE namespace = {ARTICLE} AND redirect IS NULL
                UNION ALL SELECT target, [], [], [], title, NULL FROM redirects
                UNION ALL SELECT title, [], [], [], NULL, english FROM english
            ) SEMI JOIN titles USING (title) WHERE title >= $low AND title < $high ORDER BY title
        """
        rows = (row for batch in self.batches(query, "titles", "title", progress) for row in batch.to_pylist())
        for title, group in groupby(rows, lambda row: row["title"]):
            yield _merged(title, list(group))


def _merged(title: str, rows: list[dict[str, Any]]) -> Article:
    lists = {
        name: sorted({intern(item) for row in rows for item in row[name]})
        for name in ("categories", "templates", "lead")
    }
    redirects = sorted(row["redirect"] for row in rows if row["redirect"])
    return Article(title, **lists, redirects=redirects, english=max(row["english"] or "" for row in rows))


@contextmanager
def open_tables(pieces: Sequence[Path], langlinks: Sequence[Path], work: Path) -> Iterator[Tables]:
    settings: dict[str, Any] = {"memory_limit": _MEMORY, "threads": _THREADS, "autoinstall_known_extensions": False}
    try:
        with (
            TemporaryDirectory(prefix="tables-", dir=work) as scratch,
            duckdb.connect(Path(scratch) / "wiki.duckdb", config=settings) as database,
        ):
            database.execute("SET enable_progress_bar = false; SET preserve_insertion_order = false")
            yield Tables(database, pieces, langlinks)
    except (duckdb.IOException, duckdb.OutOfMemoryException) as error:
        raise ClassTagError(
            because("Wikipedia's tables found no room in {work}: {error}", work=str(work), error=cause_of(error))
        ) from error
