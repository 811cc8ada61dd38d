"""The libraries that benchmarks run on. Each is built once, by the product's own commands, and kept."""

import shutil
import sys
import time
from argparse import ArgumentParser
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from pipeline.core.folders import cache_folder
from pipeline.index.snapshot import Snapshot
from pipeline.simulation.community import Community
from tests.installation import Installation


@dataclass(frozen=True)
class BenchmarkLibrary:
    name: str
    installation: Installation

    def snapshot(self) -> Path:
        """The folder of the index that it serves."""
        return Path(
            self.installation.python("from pipeline.library.serving import current; print(current().snapshot.folder)")
        )

    @contextmanager
    def copy(self) -> Iterator[Installation]:
        """For a benchmark that changes the photos."""
        with TemporaryDirectory(dir=self.installation.folder) as folder:
            copied = Installation(Path(folder))
            shutil.copytree(self.installation.data, copied.data)
            yield copied


def add_library_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "libraries",
        nargs="+",
        metavar="LIBRARY",
        help="a number of photos to simulate, or real JSON Lines files joined by commas",
    )
    parser.add_argument("--work", type=Path, default=cache_folder() / "benchmarks", help="where libraries are kept")
    parser.add_argument("--seed", type=int, default=0)


def open_library(given: str, work: Path, seed: int) -> BenchmarkLibrary:
    """Import and train it, unless that has been done."""
    sources = [] if given.isdecimal() else [Path(path).resolve() for path in given.split(",")]
    name = "+".join(path.name.partition(".")[0] for path in sources) or f"{given}-seed-{seed}"
    work.mkdir(parents=True, exist_ok=True)
    installation = Installation(work.resolve() / name)
    if not (done := installation.folder / "trained").exists():
        if not sources:
            sources = [installation.folder / "photos.jsonl"]
            say(f"{name}: simulating")
            with sources[0].open("wb") as file:
                Community(int(given), seed, worldwide=True).write(file)
        for command in (("import", *sources), ("train",)):
            start = time.perf_counter()
            installation.run(*command)
            say(f"{name}: {command[0]} took {time.perf_counter() - start:.0f} s")
        done.touch()
    return BenchmarkLibrary(name, installation)


def peer_folder(library: BenchmarkLibrary, snapshot: Snapshot) -> Path:
    """Peers' indexes are kept for as long as the snapshot that they were made from."""
    folder = library.installation.folder / "peers" / snapshot.folder.parent.name
    if not folder.exists():
        shutil.rmtree(folder.parent, ignore_errors=True)
    return folder


def say(message: str) -> None:
    print(message, file=sys.stderr, flush=True)
