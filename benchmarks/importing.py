"""How fast photos are imported: JSON Lines into either database, and a folder beside ExifTool."""

import os
import shutil
import subprocess
import tempfile
from argparse import ArgumentParser
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path
from typing import NamedTuple

import psycopg

from benchmarks.tables import print_table
from pipeline.importers.file_kinds import is_picture
from tests import services
from tests.installation import Installation

# Timed inside the process, so that neither its start nor the snapshot that follows an import is counted.
_MEASURE = """
import re, time
import pipeline.runs.execute
from pipeline.importers.options import ImportOptions
from pipeline.importers.run import import_source
from pipeline.management.base import migrate
migrate()
wall, cpu = time.perf_counter(), time.process_time()
report = import_source({location!r}, ImportOptions())
print(report.added, report.unchanged, time.perf_counter() - wall, time.process_time() - cpu)
print(re.search(r"VmHWM:\\s*(\\d+)", open("/proc/self/status").read())[1])
"""
_THUMBNAILS = "from pipeline.pictures.thumbnails import make_missing; make_missing()"


class Cost(NamedTuple):
    seconds: float
    cpu: float  # without a database server's
    photos: int = 0  # added
    megabytes: float = 0


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--photos", type=int, nargs="*", default=[], help="sizes of simulated JSON Lines files")
    parser.add_argument("--postgres", action="store_true", help="also into a scratch PostgreSQL server")
    parser.add_argument("--folder", type=Path, help="pictures with their sidecars")
    parser.add_argument("--copies", type=int, default=1, help="how many times over the folder is taken")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as work:
        if options.photos:
            json_lines(Path(work), options.photos, postgres=options.postgres)
        if options.folder:
            folder(Path(work), options.folder, options.copies)


def json_lines(work: Path, sizes: list[int], *, postgres: bool) -> None:
    rows = []
    with ExitStack() as stack:
        server = stack.enter_context(services.postgres()).url if postgres else None
        for size in sizes:
            sites = {"SQLite": Installation(work / f"sqlite-{size}")}
            path = sites["SQLite"].simulated(size)
            if server:
                with psycopg.connect(f"{server}/postgres", autocommit=True) as connection:
                    connection.execute(f"CREATE DATABASE photos_{size}")
                sites["PostgreSQL"] = Installation(work / f"postgres-{size}", DATABASE_URL=f"{server}/photos_{size}")
            for database, site in sites.items():
                first, again = measure(site, path), measure(site, path, again=True)
                assert first.photos == size
                rates = (size / first.seconds, size / first.cpu, size / again.cpu)
                rows.append((f"{size:,}", database, *rates, first.megabytes))
    print_table(["photos", "database", "a second", "a CPU second", "unchanged, a CPU second", "peak MB"], rows)


def folder(work: Path, pictures: Path, copies: int) -> None:
    root, site, whole = work / "pictures", Installation(work / "timed"), Installation(work / "whole")
    shutil.copytree(pictures, root / "0", copy_function=shutil.copyfile)
    for copy in range(1, copies):
        shutil.copytree(root / "0", root / str(copy), copy_function=shutil.copyfile)
        for path in (root / str(copy)).rglob("*"):
            if is_picture(path.name):
                path.write_bytes(path.read_bytes() + b"%d" % copy)  # or the copies would be one photo
    exiftool = timed(lambda: subprocess.run(["exiftool", "-r", "-json", root], capture_output=True))
    first, again = measure(site, root), measure(site, root, again=True)
    whole.run("export", "photos")  # the first command makes the database
    times = {
        "`exiftool -r -json`": exiftool,
        "reading the folder into the library": first,
        "the same folder, unchanged": again,
        "all of `classtag import`, with its start and the snapshot": timed(lambda: whole.run("import", root)),
        "all of `classtag import`, unchanged": timed(lambda: whole.run("import", root)),
        "thumbnails, on every core": timed(lambda: site.python(_THUMBNAILS)),
    }
    rows = [(name, cost.seconds, cost.cpu, exiftool.cpu / cost.cpu) for name, cost in times.items()]
    print_table([f"{first.photos:,} pictures", "seconds", "CPU seconds", "times ExifTool's speed, by CPU"], rows)


def measure(site: Installation, location: Path, *, again: bool = False) -> Cost:
    added, unchanged, seconds, cpu, kilobytes = map(float, site.python(_MEASURE.format(location=str(location))).split())
    assert not (added if again else unchanged)
    return Cost(seconds, cpu, int(added), kilobytes / 1024)


def timed(work: Callable[[], object]) -> Cost:
    """For work that other processes do."""
    before = os.times()
    work()
    after = os.times()
    cpu = after.children_user + after.children_system - before.children_user - before.children_system
    return Cost(after.elapsed - before.elapsed, cpu)


if __name__ == "__main__":
    main()
