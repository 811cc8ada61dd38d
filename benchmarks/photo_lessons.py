"""What cards of doubtful photos teach: answer some from people's labels, train, and look at the other photos."""

from argparse import ArgumentParser
from pathlib import Path

from benchmarks.copies import django_on_copy
from benchmarks.tables import print_table


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the data folder of a trained library; a copy is changed")
    parser.add_argument("labels", type=Path, help="a TSV file with the columns id and shows, whose words | separates")
    parser.add_argument("--rounds", type=int, default=2, help="cards for each word of the labels")
    options = parser.parse_args()
    with django_on_copy(options.data):
        from benchmarks.photo_replay import replay

        rows = list(replay(options.labels, options.rounds))
    print_table(("after", "other photos wrongly under a word", "rightly", "precision"), rows)


if __name__ == "__main__":
    main()
