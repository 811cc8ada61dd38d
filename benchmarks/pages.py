"""Whole pages and API replies over HTTP, alone and in a crowd during a retraining, from a server of its own."""

import os
import re
import shutil
import time
from argparse import ArgumentParser
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from http.client import HTTPConnection, HTTPException
from itertools import cycle, takewhile
from pathlib import Path
from random import Random
from urllib.parse import urlsplit

import numpy as np

from benchmarks import walks
from benchmarks.libraries import BenchmarkLibrary, add_library_arguments, open_library, say
from benchmarks.tables import print_table
from browse.query.notation import write_area
from browse.query.state import Query, View
from pipeline.core.categories import Facet
from pipeline.index.catalogue import Catalogue
from pipeline.index.snapshot import Snapshot
from pipeline.index.tree import Tree

_VISITORS = 32
_FIGURES = ["median ms", "95th percentile", "slowest", "errors"]
Reply = tuple[float, bool]  # milliseconds, and whether all went well


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    add_library_arguments(parser)
    parser.add_argument("--steps", type=int, default=100, help="how many requests each endpoint gets")
    parser.add_argument("--seconds", type=float, default=60, help="the most that the crowd stays; 0 for no crowd")
    parser.add_argument("--port", type=int, default=0, help="on loopback (default: any that is free)")
    options = parser.parse_args()
    for given in options.libraries:
        library = open_library(given, options.work, options.seed)
        measure(library, options.steps, options.seed, options.seconds, options.port)


def measure(library: BenchmarkLibrary, steps: int, seed: int, seconds: float, port: int) -> None:
    addresses = _addresses(Tree(Snapshot(library.snapshot())).catalogue(admin=False), steps, seed)
    start = time.perf_counter()
    with library.installation.serving("--no-worker", "--port", port) as server:
        list(_fetch(server.url, ["/"]))
        print(f"\n{library.name}: the first page came {time.perf_counter() - start:.1f} s after `classtag serve`.\n")
        rows = []
        for name, paths in addresses.items():
            before = sum(map(_processor_seconds, server.members()))
            replies = list(_fetch(server.url, paths))
            spent = sum(map(_processor_seconds, server.members())) - before
            rows.append([name, *_figures(replies), spent * 1000 / len(paths)])
        print_table(["one visitor", *_FIGURES, "mean processor ms"], rows)
        if seconds:
            _pages_a_second(server.url, addresses["page"], seconds / 4)
            _crowd(library, server.url, [path for paths in addresses.values() for path in paths], seconds)
        print(f"\nThe largest web process has {max(map(_own_megabytes, server.members()))} MB of its own.")


def _addresses(catalogue: Catalogue, count: int, seed: int) -> dict[str, list[str]]:
    """For each endpoint, what the steps of random walks would ask of it, starting with the whole library."""
    random = Random(seed)
    addresses: dict[str, list[str]] = {}
    for step in [walks.WalkStep(), *walks.steps(catalogue, count - 1, seed)]:
        filters, selection = tuple(step.filters()), catalogue.select(step.filters())
        query, photo = Query(filters), selection.page(size=1).ids[0]
        concepts = [filing.concept for filing in catalogue.filings(photo) if filing.concept.offered]
        concept = random.choice(concepts or [next(catalogue.concepts())])
        typed = concept.label[: random.randint(1, 12)]
        asked = {
            "front page": "/",
            "page": f"/photos/{query.string()}",
            "page, grouped": f"/photos/{Query(filters, group=random.choice(list(Facet))).string()}",
            "page with map": f"/photos/{Query(filters, view=View.MAP).string()}",
            "deep page": f"/photos/{query.string(cursor=selection.count * 9 // 10)}",
            "photo page": f"/photos/{photo}/{query.string()}",
            "concept page": f"/concept/{Query().string(term=random.choice([*filter(None, step.opened), concept.id]))}",
            "API": f"/api/browse/{query.string()}",
            "API, search": f"/api/browse/{query.string(q=concept.label + ' view')}",
            "API, owners": f"/api/browse/branch/{query.string(facet='owner')}",
            "suggestions": f"/photos/suggestions/{query.string(typed=typed)}",
            "map": f"/api/browse/map/{query.string(bounds=step.area and write_area(step.area))}",
            "timeline": f"/api/browse/timeline/{query.string()}",
        }
        for name, path in asked.items():
            addresses.setdefault(name, []).append(path)
    return addresses


def _fetch(url: str, paths: Iterable[str]) -> Iterator[Reply]:
    """One after another, on one connection, as a browser would."""
    with closing(HTTPConnection(urlsplit(url).netloc, timeout=60)) as connection:
        for path in paths:
            start = time.perf_counter()
            try:
                connection.request("GET", path, headers={"Accept-Encoding": "gzip"})
                with connection.getresponse() as reply:
                    reply.read()
                    fault = "" if reply.status == 200 else f"status {reply.status}"
            except (OSError, HTTPException) as error:
                connection.close()
                fault = repr(error)
            if fault:
                say(f"{path}: {fault}")
            yield (time.perf_counter() - start) * 1000, not fault


def _figures(replies: list[Reply]) -> list[float | int]:
    times = [milliseconds for milliseconds, _ in replies]
    return [*np.percentile(times, [50, 95, 100]).tolist(), sum(not fine for _, fine in replies)]


def _pages_a_second(url: str, paths: list[str], seconds: float) -> None:
    start = time.perf_counter()
    replies = _visit(url, paths, lambda: time.perf_counter() - start < seconds)
    print(f"\n{_VISITORS} visitors who never pause, asking for selections' pages:\n")
    print_table(["pages a second", *_FIGURES], [[len(replies) / (time.perf_counter() - start), *_figures(replies)]])


def _crowd(library: BenchmarkLibrary, url: str, paths: list[str], seconds: float) -> None:
    # A stage whose input has not changed would be skipped; without their stored results all are run.
    shutil.rmtree(library.installation.data / "readings", ignore_errors=True)
    threshold = f"{0.8 + Random().random() / 1e6:.12f}"
    start = time.perf_counter()
    with library.installation.started("train", "--threshold", threshold) as training:
        replies = _visit(url, paths, lambda: time.perf_counter() - start < seconds and training.popen.poll() is None)
        elapsed, status = time.perf_counter() - start, training.popen.poll()
        if status:
            raise SystemExit(f"The retraining failed: {training.log.read_text()}")
    share = "the first" if status is None else "all"
    print(f"\n{_VISITORS} visitors who never pause, for {share} {elapsed:.0f} s of a retraining:\n")
    print_table(["replies a second", *_FIGURES], [[len(replies) / elapsed, *_figures(replies)]])


def _visit(url: str, paths: list[str], go_on: Callable[[], bool]) -> list[Reply]:
    def visitor(number: int) -> list[Reply]:
        return list(_fetch(url, takewhile(lambda _: go_on(), cycle(Random(number).sample(paths, len(paths))))))

    with ThreadPoolExecutor(_VISITORS) as pool:
        return [reply for replies in pool.map(visitor, range(_VISITORS)) for reply in replies]


def _processor_seconds(pid: int) -> float:
    user, system = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[11:13]
    return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")


def _own_megabytes(pid: int) -> int:
    """Its resident memory that is not a mapped file, as Linux tells it."""
    return int(re.findall(r"RssAnon:\s*(\d+) kB", Path(f"/proc/{pid}/status").read_text())[0]) // 1024


if __name__ == "__main__":
    main()
