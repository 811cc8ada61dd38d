"""Finding Schmitz's candidate relations: ClassTag beside a SciPy product and a DuckDB self-join."""

import time
from argparse import ArgumentParser
from collections.abc import Callable
from functools import partial
from typing import Any

import duckdb
import numpy as np
import pyarrow as pa
from numpy.typing import NDArray
from scipy.sparse import csr_array

from benchmarks.tables import print_table
from pipeline.core.corpus import Corpus
from pipeline.ontology.candidates import find_candidates
from pipeline.ontology.paper import MIN_OWNERS, MIN_PHOTOS, T
from pipeline.simulation.community import Community

Pairs = tuple[NDArray[Any], NDArray[Any]]  # parents and children

_SELF_JOIN = """
WITH kept AS (SELECT * FROM uses WHERE tags_on_photo >= 2),
totals AS (
    SELECT tag, count(*)::INTEGER AS photos FROM kept GROUP BY tag
    HAVING count(*) >= $photos AND count(DISTINCT owner) >= $owners
),
eligible AS MATERIALIZED (SELECT photo, tag, photos FROM kept JOIN totals USING (tag))
SELECT x.tag AS parent, y.tag AS child FROM eligible x JOIN eligible y ON x.photo = y.photo AND x.photos > y.photos
GROUP BY x.tag, y.tag
HAVING count(*) / any_value(y.photos) >= $t AND count(*) / any_value(x.photos) < $t
"""


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("photos", type=int, nargs="+", help="sizes of the libraries to simulate")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    rows = [row for size in options.photos for row in compare(Community(size, options.seed, worldwide=True).corpus())]
    print_table(["photos", "engine", "pairs", "seconds", "CPU seconds", "times ClassTag's seconds"], rows)


def compare(corpus: Corpus) -> list[list[object]]:
    """Each engine starts from the photos in memory, in its own form, and has the better of two runs."""
    engines: dict[str, Callable[[], Pairs]] = {
        "ClassTag": lambda: find_candidates(corpus.uses, corpus.owner, T, MIN_PHOTOS, MIN_OWNERS)[:2],
        "SciPy product": partial(scipy_product, corpus),
        "DuckDB self-join": partial(duckdb_self_join, load_duckdb(corpus)),
    }
    results = {
        name: min((_timed(engine) for _ in range(2)), key=lambda run: run[0]) for name, engine in engines.items()
    }
    ours, _, expected = results["ClassTag"]
    for name, (_, _, pairs) in results.items():
        if pairs != expected:
            raise SystemExit(f"{name} and ClassTag disagree on {len(pairs ^ expected)} pairs")
    return [
        [f"{len(corpus):,}", name, f"{len(pairs):,}", seconds, cpu, seconds / ours]
        for name, (seconds, cpu, pairs) in results.items()
    ]


def scipy_product(corpus: Corpus) -> Pairs:
    """Tags below Dmin or Umin are dropped before the product."""
    rows = np.flatnonzero(np.diff(corpus.uses.indptr) >= 2)
    postings = corpus.uses[rows].T.tocsr()
    owned = csr_array((np.ones(len(rows), bool), corpus.owner[rows], np.arange(len(rows) + 1, dtype=np.int32)))
    photos = np.diff(postings.indptr)
    tags = np.flatnonzero((photos >= MIN_PHOTOS) & (np.diff((postings @ owned).indptr) >= MIN_OWNERS))
    eligible = postings[tags].astype(np.int32)
    counts = (eligible @ eligible.T).tocoo()
    parent, child = tags[counts.col], tags[counts.row]
    holds = (counts.data / photos[child] >= T) & (counts.data / photos[parent] < T)
    return parent[holds], child[holds]


def load_duckdb(corpus: Corpus) -> duckdb.DuckDBPyConnection:
    lengths = np.diff(corpus.uses.indptr)
    photo = np.repeat(np.arange(len(corpus), dtype=np.int32), lengths)
    columns = {
        "photo": photo,
        "tag": corpus.uses.indices,
        "owner": corpus.owner[photo],
        "tags_on_photo": lengths[photo],
    }
    database = duckdb.connect()
    database.from_arrow(pa.table(columns)).create("uses")
    return database


def duckdb_self_join(database: duckdb.DuckDBPyConnection) -> Pairs:
    found = database.execute(_SELF_JOIN, {"t": T, "photos": MIN_PHOTOS, "owners": MIN_OWNERS}).fetchnumpy()
    return np.asarray(found["parent"]), np.asarray(found["child"])


def _timed(engine: Callable[[], Pairs]) -> tuple[float, float, set[tuple[int, int]]]:
    wall, cpu = time.perf_counter(), time.process_time()
    parents, children = engine()
    wall, cpu = time.perf_counter() - wall, time.process_time() - cpu
    return wall, cpu, set(zip(parents.tolist(), children.tolist(), strict=True))


if __name__ == "__main__":
    main()
