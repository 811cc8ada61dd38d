"""What the queue's order is worth: replay labelled relations as decisions, and count the placements that they mend."""

import csv
import os
import shutil
import tempfile
from argparse import ArgumentParser
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import django

from benchmarks.tables import print_table
from pipeline.terms import normalise, tag_term

if TYPE_CHECKING:
    from moderation.questions import Question
    from pipeline.index.catalogue import Catalogue

_BUDGETS = (10, 25, 50, 100, 200, 300)


class Labelled(NamedTuple):
    question: "Question"
    verdict: str
    photos: int  # under the child, before any decision

    def misplaced(self, catalogue: "Catalogue") -> int:
        """The child's photos, if it is under a wrong parent or missing from a right one."""
        child, parent = self.question.term, self.question.other
        placed = catalogue.is_under(child, parent) and catalogue.concept(child) != catalogue.concept(parent)
        return self.photos if placed != (self.verdict == "correct") else 0


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the data folder of a trained library on SQLite; a copy is changed")
    parser.add_argument("labels", type=Path, help="a TSV file with the columns parent, child and verdict")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as copy:
        shutil.copytree(options.data, copy, dirs_exist_ok=True)
        os.environ.pop("DATABASE_URL", None)
        os.environ.update(CLASSTAG_DATA=copy, DJANGO_SETTINGS_MODULE="classtag_site.settings")
        django.setup()
        report(options.labels)


def report(labels: Path) -> None:
    from moderation import deciding, queue
    from moderation.answers import Answer
    from moderation.desk import Desk
    from moderation.questions import Verdict
    from moderation.refusals import Refused
    from pipeline.doubts import Kind
    from pipeline.models import User

    user = User.objects.create_user("replay", role=User.Role.MODERATOR)
    desk = Desk(user)
    verdicts = _by_concept(labels, desk.catalogue)
    asked = [proposal.question for proposal in queue.doubts(desk, queue.Scope(Kind.RELATION))]
    pool = [
        Labelled(question, verdicts[question.terms], desk.catalogue.size(question.term))
        for question in asked
        if question.terms in verdicts
    ]
    at_first = sum(item.misplaced(desk.catalogue) for item in pool)
    mended = {}
    for done, item in enumerate(pool, 1):
        # An earlier answer may have settled it.
        with suppress(Refused):
            deciding.answer(user, Answer(item.question, Verdict(item.verdict)))
        if done in _BUDGETS or done == len(pool):
            catalogue = Desk(user).catalogue
            mended[done] = at_first - sum(item.misplaced(catalogue) for item in pool)

    print(f"{len(pool):,} of {len(asked):,} open relations are labelled; they misplace {at_first:,} photos.\n")
    # In a random order each question is as likely as any other to be among the first, which gives the mean exactly.
    by_chance = {done: mended[len(pool)] * done / len(pool) for done in mended}
    print_table(
        ("decisions", "photos mended, our order", "random order, mean", "ratio", "best possible ratio"),
        (
            (done, f"{ours:,}", by_chance[done], ours / by_chance[done], len(pool) / done)
            for done, ours in mended.items()
            if by_chance[done]
        ),
    )


def _by_concept(labels: Path, catalogue: "Catalogue") -> dict[tuple[str, ...], str]:
    """Each verdict, under the ids of its child and its parent."""
    verdicts = {}
    with labels.open(encoding="utf-8", newline="") as lines:
        for row in csv.DictReader(lines, delimiter="\t", quoting=csv.QUOTE_NONE):
            ends = (catalogue.concept(tag_term(normalise(row[end]))) for end in ("child", "parent"))
            verdicts[tuple(concept.id for concept in ends if concept)] = row["verdict"]
    return verdicts


if __name__ == "__main__":
    main()
