"""Training from a cold start, and again after a few new photos, by the product's own commands."""

import os
import time
from argparse import ArgumentParser
from pathlib import Path
from tempfile import TemporaryDirectory

import msgspec

from tests.installation import Installation
from training.libraries import read_photos

NEW_PHOTOS = 100


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("libraries", nargs="+", metavar="LIBRARY", help="JSON Lines files joined by commas")
    print("| library | training | seconds | of CPU | MB at the peak |\n| --- | --- | --- | --- | --- |")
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
                print("| {} | {} | {:.1f} | {:.1f} | {:,} |".format(name, step, *_training(installation)), flush=True)


def _training(installation: Installation) -> tuple[float, float, int]:
    """Seconds, seconds of CPU, and megabytes."""
    start = time.perf_counter()
    with installation.started("train") as training:
        _, status, usage = os.wait4(training.popen.pid, 0)
        if status:
            raise SystemExit(f"The training failed: {training.log.read_text()}")
    return time.perf_counter() - start, usage.ru_utime + usage.ru_stime, usage.ru_maxrss // 1024


if __name__ == "__main__":
    main()
