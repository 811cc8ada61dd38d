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

_DECISIONS = (10, 50, 100, 300)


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

        replayed = replay(labels)

    ours = [mended for _, mended in replayed.answers]
    by_photos = [mended for _, mended in sorted(replayed.answers, key=lambda answer: -answer[0].photos)]
    print(f"{len(ours):,} of the queue's {replayed.open_relations:,} relations are labelled.\n")

    def row(count: int) -> tuple[int | float, ...]:
        # The mean over all random orders; and, with no labels for the rest, as if each answer mended all its photos.
        by_chance = fmean(ours) * count, replayed.mean_photos * count
        return count, float(sum(ours[:count])), float(sum(by_photos[:count])), *by_chance

    print_table(
        ("decisions", "our order", "by photos alone", "random, of the labelled", "random, of all: at most"),
        (row(count) for count in _DECISIONS if count <= len(ours)),
    )


if __name__ == "__main__":
    main()
