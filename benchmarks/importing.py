"""How fast photos are imported: JSON Lines into either database, and a folder beside ExifTool."""

import os
import shutil
import subprocess
import tempfile
import time
from argparse import ArgumentParser
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path

import psycopg

from benchmarks.tables import print_table
from tests import services
from tests.installation import Installation

# Timed inside the process, so that neither its start nor the snapshot that follows an import is counted.
_MEASURE = """
import resource, time
from pipeline.importers.options import ImportOptions
from pipeline.importers.run import import_source
from pipeline.management.base import migrate
migrate()
start = time.perf_counter()
report = import_source({location!r}, ImportOptions())
print(report.added, report.unchanged, time.perf_counter() - start, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss)
"""
_THUMBNAILS = "from pipeline.pictures.thumbnails import make_missing; make_missing()"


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
        server = stack.enter_context(services.postgres()) if postgres else None
        for size in sizes:
            sites = {"SQLite": Installation(work / f"sqlite-{size}")}
            path = sites["SQLite"].simulated(size)
            if server:
                with psycopg.connect(f"{server}/postgres", autocommit=True) as connection:
                    connection.execute(f"CREATE DATABASE photos_{size}")
                sites["PostgreSQL"] = Installation(work / f"postgres-{size}", DATABASE_URL=f"{server}/photos_{size}")
            for database, site in sites.items():
                (added, first, megabytes), (_, again, _) = measure(site, path), measure(site, path, again=True)
                assert added == size
                rows.append((f"{size:,}", database, size / first, size / again, megabytes))
    print_table(["photos", "database", "new, a second", "unchanged, a second", "peak MB"], rows)


def folder(work: Path, pictures: Path, copies: int) -> None:
    root, site, whole = work / "pictures", Installation(work / "timed"), Installation(work / "whole")
    shutil.copytree(pictures, root / "0", copy_function=shutil.copyfile)
    for copy in range(1, copies):
        shutil.copytree(root / "0", root / str(copy), copy_function=os.link)
    exiftool = seconds(lambda: subprocess.run(["exiftool", "-r", "-json", root], capture_output=True))
    (added, first, _), (_, again, _) = measure(site, root), measure(site, root, again=True)
    whole.run("export", "photos")  # the first command makes the database
    times = {
        "`exiftool -r -json`": exiftool,
        "reading the folder into the library": first,
        "the same folder, unchanged": again,
        "all of `classtag import`, with its start and the snapshot": seconds(lambda: whole.run("import", root)),
        "all of `classtag import`, unchanged": seconds(lambda: whole.run("import", root)),
        "thumbnails, on every core": seconds(lambda: site.python(_THUMBNAILS)),
    }
    print_table(
        [f"{added:,} pictures", "seconds", "times ExifTool's speed"], [(n, t, exiftool / t) for n, t in times.items()]
    )


def measure(site: Installation, location: Path, *, again: bool = False) -> tuple[int, float, float]:
    """The photos added, the seconds taken and the peak memory in megabytes."""
    added, unchanged, taken, kilobytes = map(float, site.python(_MEASURE.format(location=str(location))).split())
    assert not (added if again else unchanged)
    return int(added), taken, kilobytes / 1024


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


if __name__ == "__main__":
    main()
