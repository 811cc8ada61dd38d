import pytest
from django.utils import timezone

from administration import plots
from pipeline.core.categories import Category
from pipeline.core.corpus import Corpus
from pipeline.core.records import PhotoRecord
from pipeline.models import Decision
from pipeline.runs.report import training_report, verdicts_given
from pipeline.runs.vocabulary_diff import changes_between
from tests.libraries import vocabulary_of

ANIMALS = vocabulary_of({Category.ANIMAL: ["bird > sparrows", "bird > bluefootedbooby"]}, [("sparrows", "bird", 0.1)])
CORPUS = Corpus.from_records(
    PhotoRecord(id=str(number), tags=tags)
    for number, tags in enumerate([["bird", "sparrows"], ["bird", "bluefootedbooby"], ["xqz"]])
)


def test_coverage_is_set_against_wordnets(db):
    report = training_report(CORPUS, ANIMALS, None, verdicts_given())
    animal = report.coverage[0]
    assert (animal.category, animal.tags, animal.uses, animal.wordnet_tags, animal.wordnet_uses) == (
        "animal",
        3,
        4,
        2,
        3,
    )
    drawn = plots.of(report)
    assert (drawn.uses, drawn.tags) == (plots.Total(80, 60), plots.Total(75, 50))
    assert report.changes is None


def test_verdicts_count_while_they_stand_at_the_confidence_they_were_asked_at(moderator):
    answers = [("correct", 1.0)] * 8 + [("inverted", 0.9), ("noise", 0.85), ("related", 0.1), ("synonym", None)]
    for verdict, confidence in [*answers, ("rename", 0.5)]:
        Decision.objects.create(by=moderator, verdict=verdict, confidence=confidence, rulings=[])
    Decision.objects.create(by=moderator, verdict="noise", confidence=0.9, rulings=[], undone_at=timezone.now())
    report = training_report(CORPUS, ANIMALS, ANIMALS, verdicts_given())
    assert [(band.proposed, band.judged, band.correct) for band in report.bands[::2]] == [
        (1, 1, 0),
        (0, 0, 0),
        (2, 10, 8),
    ]
    drawn = plots.of(report)
    assert [segment.share for segment in drawn.verdicts[0].segments] == [67, 8, 8, 17]
    surest = drawn.points[-1]
    assert (100 - surest.most_depth, surest.precision, 100 - surest.least_depth) == pytest.approx((49.0, 80, 94.3))
    assert report.changes == []


def test_each_kind_of_change_is_told_apart():
    before = vocabulary_of(
        {Category.ANIMAL: ["bird > heron", "bird > turkey", "seagull", "bird > gull", "dodo", "crow"]},
        synonyms={"crow": ["raven"]},
    )
    after = vocabulary_of(
        {Category.ANIMAL: ["bird > wader > heron", "bird > gull", "crow", "raven"], Category.FOOD: ["turkey"]},
        synonyms={"gull": ["seagull"]},
    )
    changes = changes_between(before, after, {"turkey": 5, "heron": 2})
    assert {c.title: [(e.label, e.before, e.after) for e in c.examples] for c in changes} == {
        "New concepts": [("Wader", "", "")],
        "Concepts that are gone": [("Dodo", "", "")],
        "Merged": [("Gull", "Gull, Seagull", "Gull")],
        "Split": [("Crow", "Crow", "Crow, Raven")],
        "In another category": [("Turkey", "animal", "food")],
        "Under another parent": [("Turkey", "Bird", "none in What"), ("Heron", "Bird", "Wader")],
    }
