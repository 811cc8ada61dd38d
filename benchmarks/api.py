"""`/api/browse/` and a selection's page beside Meilisearch, over HTTP on loopback, taking turns."""

import time
from argparse import ArgumentParser
from collections.abc import Callable
from contextlib import closing
from http.client import HTTPConnection
from urllib.parse import urlsplit

import msgspec
import numpy as np

from benchmarks import walks
from benchmarks.engines import meilisearch_peer
from benchmarks.engines.common import Documents
from benchmarks.libraries import BenchmarkLibrary, add_library_arguments, open_library, peer_folder
from benchmarks.tables import print_table
from browse.query.state import Query
from pipeline.index.snapshot import Snapshot
from pipeline.index.tree import Tree

_PASSES = 3


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    add_library_arguments(parser)
    parser.add_argument("--steps", type=int, default=200)
    options = parser.parse_args()
    for given in options.libraries:
        measure(open_library(given, options.work, options.seed), options.steps, options.seed)


def measure(library: BenchmarkLibrary, count: int, seed: int) -> None:
    snapshot = Snapshot(library.snapshot())
    catalogue = Tree(snapshot).catalogue(admin=False)
    steps = list(walks.steps(catalogue, count, seed))
    with (
        meilisearch_peer.started(Documents(catalogue.outline), peer_folder(library, snapshot)) as peer,
        library.installation.serving("--no-worker") as server,
        closing(HTTPConnection(urlsplit(server.url).netloc)) as connection,
    ):

        def fetch(path: str, step: walks.WalkStep) -> bytes:
            connection.request("GET", path + Query(tuple(step.filters())).string())
            with connection.getresponse() as reply:
                if reply.status != 200:
                    raise SystemExit(f"{path} answered {reply.status}.")
                return reply.read()

        engines: dict[str, Callable[[walks.WalkStep], object]] = {
            "Meilisearch": peer.search,
            "API": lambda step: msgspec.json.decode(fetch("/api/browse/", step)),
            "page": lambda step: fetch("/photos/", step),
        }
        times = np.array([[[_time(ask, step) for ask in engines.values()] for step in steps] for _ in range(_PASSES)])
    best, first = np.percentile(times.min(axis=0), [50, 95], axis=0), np.percentile(times[0], [50, 95], axis=0)
    print(f"\n{library.name}, ms for each of {count} steps: the best of {_PASSES} passes, and the first pass\n")
    rows = [[name, *best[:, at], *(best[:, 0] / best[:, at]), *first[:, at]] for at, name in enumerate(engines)]
    print_table(["", "median", "95th", "Meilisearch ÷ it, median", "95th", "first median", "first 95th"], rows)


def _time(ask: Callable[[walks.WalkStep], object], step: walks.WalkStep) -> float:
    start = time.perf_counter()
    ask(step)
    return (time.perf_counter() - start) * 1000


if __name__ == "__main__":
    main()
