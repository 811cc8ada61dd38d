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

        replayed = list(replay(labels))

    ours = [mended for _, mended in replayed]
    by_photos = [mended for _, mended in sorted(replayed, key=lambda pair: -pair[0].photos)]
    print(f"{len(ours):,} of the queue's relations are labelled, and answering all mends {sum(ours):,} photos.\n")
    # The mean over all random orders: each question is as likely as any other to be among the first.
    by_chance = {count: fmean(ours) * count for count in _DECISIONS if count < len(ours) and any(ours)}
    print_table(
        ("decisions", "our order", "by photos alone", "random order", "ours ÷ random"),
        (
            (count, f"{sum(ours[:count]):,}", f"{sum(by_photos[:count]):,}", mean, sum(ours[:count]) / mean)
            for count, mean in by_chance.items()
        ),
    )


if __name__ == "__main__":
    main()
