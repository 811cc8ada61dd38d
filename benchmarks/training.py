"""Training from a cold start, and again after a few new photos, by the product's own commands.

To measure another release, set CLASSTAG_COMMAND to its `classtag`. It needs Linux.
"""

import os
import re
import time
from argparse import ArgumentParser
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import msgspec

from benchmarks.agreement import agreement
from tests.installation import Installation
from training.libraries import read_photos

ROW = "| {} | {} | {:.1f} | {:.1f} | {:,} | {:,} |"
BETWEEN_LOOKS = 1  # seconds; adding up the memory takes time of its own


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("libraries", nargs="+", metavar="LIBRARY", help="JSON Lines files joined by commas")
    parser.add_argument("--new", type=int, default=100, help="how many photos come after the first training")
    parser.add_argument("--scattered", action="store_true", help="take them from all over the files, not from the end")
    parser.add_argument("--compare", action="store_true", help="then train in full, and say how far the results agree")
    options = parser.parse_args()
    print("| library | training | seconds | of CPU | MB, largest process | MB, all |\n" + "| --- " * 6 + "|")
    for given in options.libraries:
        paths = [Path(path) for path in given.split(",")]
        photos = [msgspec.structs.replace(photo, path="") for path in paths for photo in read_photos(path)]
        step = len(photos) // options.new if options.scattered else 1
        late = slice(len(photos) - options.new * step, None, step)
        new = photos[late]
        del photos[late]
        name = "+".join(path.name.partition(".")[0] for path in paths)
        with TemporaryDirectory() as folder:
            installation = Installation(Path(folder))
            for kind, added in {"first": photos, "again": new}.items():
                (source := installation.folder / f"{kind}.jsonl").write_bytes(
                    msgspec.json.Encoder().encode_lines(added)
                )
                installation.run("import", source)
                print(ROW.format(name, kind, *_training(installation)), flush=True)
            if options.compare:
                print(ROW.format(name, "again, in full", *_training(installation, "--full")))
                one, other = (installation.data / "snapshots").iterdir()  # the served one, and the one before
                shares = agreement(one, other), agreement(one, other, options.new)
                print("Filings that agree: {:.2%} of all, and {:.2%} of the new photos'".format(*shares))


def _training(installation: Installation, *options: str) -> tuple[float, float, int, int]:
    """Seconds, seconds of CPU, and megabytes: of the largest process, and of all together."""
    start, together = time.perf_counter(), 0
    with installation.started("train", *options) as training, ThreadPoolExecutor(1) as pool:
        ending = pool.submit(lambda: (os.wait4(training.popen.pid, 0), time.perf_counter()))
        while not wait([ending], BETWEEN_LOOKS).done:
            together = max(together, sum(map(_megabytes, training.members())))
        (_, status, usage), end = ending.result()
        if status:
            raise SystemExit(f"The training failed: {training.log.read_text()}")
    return end - start, usage.ru_utime + usage.ru_stime, usage.ru_maxrss // 1024, together


def _megabytes(pid: int) -> int:
    """What processes share is divided among them."""
    with suppress(OSError, IndexError):  # it has just ended
        return int(re.findall(r"\bPss:\s*(\d+) kB", Path(f"/proc/{pid}/smaps_rollup").read_text())[0]) // 1024
    return 0


if __name__ == "__main__":
    main()
