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

from tests.installation import Installation
from training.libraries import read_photos

NEW_PHOTOS = 100
BETWEEN_LOOKS = 1  # seconds; adding up the memory takes time of its own


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("libraries", nargs="+", metavar="LIBRARY", help="JSON Lines files joined by commas")
    print("| library | training | seconds | of CPU | MB, largest process | MB, all |\n" + "| --- " * 6 + "|")
    for given in parser.parse_args().libraries:
        paths = [Path(path) for path in given.split(",")]
        photos = [msgspec.structs.replace(photo, path="") for path in paths for photo in read_photos(path)]
        name = "+".join(path.name.partition(".")[0] for path in paths)
        with TemporaryDirectory() as folder:
            installation = Installation(Path(folder))
            for step, added in {"first": photos[:-NEW_PHOTOS], "again": photos[-NEW_PHOTOS:]}.items():
                (source := installation.folder / f"{step}.jsonl").write_bytes(
                    msgspec.json.Encoder().encode_lines(added)
                )
                installation.run("import", source)
                figures = "{:.1f} | {:.1f} | {:,} | {:,}".format(*_training(installation))
                print(f"| {name} | {step} | {figures} |", flush=True)


def _training(installation: Installation) -> tuple[float, float, int, int]:
    """Seconds, seconds of CPU, and megabytes: of the largest process, and of all together."""
    start, together = time.perf_counter(), 0
    with installation.started("train") as training, ThreadPoolExecutor(1) as pool:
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
