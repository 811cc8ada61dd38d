"""What the queue's order is worth: replay labelled relations as decisions, and count the photos that they mend."""

import os
import shutil
import tempfile
from argparse import ArgumentParser
from pathlib import Path
from statistics import fmean

import django

from benchmarks.tables import print_table
from pipeline.evaluation.labels import RelationLabel, read_labels

_DECISIONS = (10, 25, 50, 100, 300)


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the data folder of a trained library on SQLite; a copy is changed")
    parser.add_argument("labels", type=Path, nargs="+", help="TSV files with the columns parent, child and verdict")
    options = parser.parse_args()
    labels = [label for path in options.labels for label in read_labels(path) if isinstance(label, RelationLabel)]
    with tempfile.TemporaryDirectory() as copy:
        shutil.copytree(options.data, copy, dirs_exist_ok=True)
        os.environ.pop("DATABASE_URL", None)
        os.environ.update(CLASSTAG_DATA=copy, DJANGO_SETTINGS_MODULE="classtag_site.settings")
        django.setup()
        from benchmarks.moderation_replay import replay

        replayed = list(replay(labels))

    asked = [(item, mended) for item, mended in replayed if item.asked]
    ours, every = [mended for _, mended in asked], [mended for _, mended in replayed]
    by_photos = [mended for _, mended in sorted(asked, key=lambda pair: -pair[0].photos)]
    print(f"The queue asks {len(ours)} of {len(every)} labelled pairs.", end=" ")
    print(f"They mend {sum(ours):,} of the {sum(every):,} photos that all of them do.\n")
    print_table(
        ("decisions", "our order", "by photos alone", "random, those asked", "random, all labels"),
        (
            (n, float(sum(ours[:n])), float(sum(by_photos[:n])), _by_chance(ours, n), _by_chance(every, n))
            for n in _DECISIONS
        ),
    )


def _by_chance(mended: list[int], decisions: int) -> float:
    """The mean over all random orders, in which each label is as likely as any other to be among the first."""
    return fmean(mended or [0]) * min(decisions, len(mended))


if __name__ == "__main__":
    main()
