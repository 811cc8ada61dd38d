"""A selection, its three facets' counts and its first page: ClassTag beside Tantivy, DuckDB and PostgreSQL."""

import time
from argparse import ArgumentParser
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from benchmarks import walks
from benchmarks.engines import postgres_peer
from benchmarks.engines.classtag import ClassTag
from benchmarks.engines.common import Documents, Engine, EngineResult
from benchmarks.engines.duckdb_peer import DuckDB
from benchmarks.engines.tantivy_peer import Tantivy
from benchmarks.libraries import BenchmarkLibrary, add_library_arguments, open_library, peer_folder, say
from benchmarks.tables import print_table
from pipeline.index.snapshot import Snapshot
from pipeline.index.tree import Tree

_POSTGRES_UP_TO = 1_000_000  # photos
_PASSES, _PATIENCE = 4, 20  # an engine stops short of so many passes after so many seconds
type Milliseconds = NDArray[np.float64]


@dataclass(frozen=True)
class Timing:
    first: Milliseconds  # for each step, when the engine first met it
    warm: Milliseconds  # the best of all passes


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    add_library_arguments(parser)
    parser.add_argument("--steps", type=int, default=300, help="how many questions each engine gets")
    parser.add_argument("--no-postgres", action="store_true")
    options = parser.parse_args()
    for given in options.libraries:
        compare(open_library(given, options.work, options.seed), options.steps, options.seed, not options.no_postgres)


def compare(library: BenchmarkLibrary, count: int, seed: int, with_postgres: bool) -> None:
    catalogue = Tree(Snapshot(library.snapshot())).catalogue(admin=False)
    documents, steps = Documents(catalogue.outline), walks.steps(catalogue, count, seed)
    expected = list(map(ClassTag(documents).answer, steps))
    timings = {}
    for engine in _engines(documents, peer_folder(library, documents.snapshot), with_postgres):
        say(f"{library.name}: timing {type(engine).__name__}")
        timings[type(engine).__name__] = _time(engine, steps, expected)
    print(f"\n{library.name}: {len(documents.snapshot):,} photos, {len(steps)} steps, equal answers. Times in ms.\n")
    _report(steps, timings)


def _engines(documents: Documents, folder: Path, with_postgres: bool) -> Iterator[Engine]:
    yield ClassTag(documents)
    yield Tantivy(documents, folder)
    yield DuckDB(documents, folder)
    if with_postgres and len(documents.snapshot) <= _POSTGRES_UP_TO:
        with postgres_peer.started(documents) as engine:
            yield engine


def _time(engine: Engine, steps: list[walks.WalkStep], expected: list[EngineResult]) -> Timing:
    passes: list[list[float]] = []
    while len(passes) < 2 or (len(passes) < _PASSES and np.sum(passes) < _PATIENCE):
        passes.append([])
        for step, right in zip(steps, expected, strict=True):
            start = time.perf_counter()
            answer = engine.answer(step)
            passes[-1].append(time.perf_counter() - start)
            if answer.settled() != right.settled():
                raise SystemExit(
                    f"The answers differ for {step}:\nClassTag: {right}\n{type(engine).__name__}: {answer}"
                )
    return Timing(np.array(passes[0]) * 1000, np.min(passes, axis=0) * 1000)


def _report(steps: list[walks.WalkStep], timings: dict[str, Timing]) -> None:
    def geometric_mean(times: Milliseconds) -> float:
        return float(np.exp(np.log(times).mean()))

    def p95(times: Milliseconds) -> float:
        return float(np.percentile(times, 95))

    kinds = np.array([step.kind for step in steps])
    warm, first = ({name: getattr(one, which) for name, one in timings.items()} for which in ("warm", "first"))
    rows = {}
    for kind in filter(kinds.__contains__, walks.StepKind):
        rows[f"{kind} ({sum(kinds == kind)})"] = {name: geometric_mean(ms[kinds == kind]) for name, ms in warm.items()}
    for label, times in (("", warm), (", first pass", first)):
        rows[f"geometric mean{label}"] = {name: geometric_mean(ms) for name, ms in times.items()}
        rows[f"95th percentile{label}"] = {name: p95(ms) for name, ms in times.items()}
    print_table(
        ["steps", *timings, "faster peer ÷ ClassTag"],
        [
            [label, *row.values(), f"{min(row['Tantivy'], row['DuckDB']) / row['ClassTag']:.1f}×"]
            for label, row in rows.items()
        ],
    )


if __name__ == "__main__":
    main()
