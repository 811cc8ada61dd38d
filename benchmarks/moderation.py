"""What the queue's order is worth: answer it from labels, beside the same questions ordered by their photos."""

import sys
from argparse import ArgumentParser
from pathlib import Path

from benchmarks.copies import django_on_copy
from benchmarks.tables import print_table
from pipeline.evaluation.labels import read_labels

LABELS = [Path(__file__).with_name(f"queue-{name}.tsv") for name in ("labels", "categories")]
ANSWERS = (10, 30, 100)


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the data folder of a trained library; a copy is changed")
    parser.add_argument("--labels", type=Path, nargs="+", default=LABELS, help="of pairs of terms, and of tags")
    options = parser.parse_args()
    labels = [label for path in options.labels for label in read_labels(path)]
    with django_on_copy(options.data):
        from benchmarks.moderation_replay import LabelledModerator, by_photo_count, in_our_order

        moderator = LabelledModerator(labels)
        ours, by_photos = (moderator.replay(order, max(ANSWERS)) for order in (in_our_order, by_photo_count))
    for question in dict.fromkeys(moderator.unlabelled):
        print("Skipped, with no label:", question.kind, question.other, question.term, file=sys.stderr)
    rows = ((count, sum(ours[:count]), sum(by_photos[:count])) for count in ANSWERS)
    print_table(("answers", "filings mended in our order", "in the order of photo counts"), rows)


if __name__ == "__main__":
    main()
