"""One wiki's extracted pages and links, joined and sorted by DuckDB, which spills to disk what memory cannot hold."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import groupby
from pathlib import Path
from sys import intern
from tempfile import TemporaryDirectory
from typing import Any

import duckdb
import pyarrow as pa
from msgspec import Struct

from pipeline.errors import ClassTagError
from pipeline.progress import Progress, silent
from pipeline.wikipedia.wikitext import ARTICLE

BATCH = 20_000
_MEMORY = "1GB"
_THREADS = 4  # each needs its share of the memory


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

    def batches(self, query: str, progress: Progress) -> Iterator[pa.RecordBatch]:
        with self.database.cursor() as cursor:
            [(total,)] = cursor.sql(query).count("*").fetchall()
            done = 0
            for batch in cursor.sql(query).to_arrow_reader(BATCH):
                progress(done / total)
                yield batch
                done += len(batch)

    def articles(self, progress: Progress = silent) -> Iterator[Article]:
        """In order of title, with what every dump says of a title merged."""
        query = f"""
            SELECT * FROM (
                SELECT title, categories, templates, lead, NULL AS redirect, NULL AS english FROM pages
                    WHERE namespace = {ARTICLE} AND redirect IS NULL
                UNION ALL SELECT target, [], [], [], title, NULL FROM redirects
                UNION ALL SELECT title, [], [], [], NULL, english FROM english
            ) SEMI JOIN titles USING (title) ORDER BY title
        """
        rows = (row for batch in self.batches(query, progress) for row in batch.to_pylist())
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
    except duckdb.IOException as error:
        raise ClassTagError(f"Wikipedia's tables could not be written in {work}: {error}") from error
