"""`classtag classify` and `classtag evaluate`."""

import json
from io import StringIO

import msgspec
import pytest
from django.core.management import CommandError, call_command

from pipeline.core.categories import Category
from pipeline.core.rulings import Action, Ruling
from pipeline.evaluation.labels import ArticleLabel
from pipeline.evaluation.scores import ARTICLE_CLASSES, Score, score_categories
from pipeline.models import Decision, SiteSettings
from tests.libraries import vocabulary_of

pytestmark = pytest.mark.django_db


def run(*arguments):
    output = StringIO()
    call_command(*arguments, stdout=output)
    return output.getvalue()


@pytest.fixture
def served(library):
    trees = {Category.ANIMAL: ["animal > bird > heron", "canon"], Category.LOCATION: ["utah"], Category.OTHER: ["blue"]}
    photos = [["animal", "bird", "heron"], ["birds", "utah", "canon"], ["bird", "blue", "mystery"]]
    return library(photos, vocabulary_of(trees, synonyms={"bird": ["birds"]}))


@pytest.fixture
def evaluate(tmp_path):
    def scores(*lines):
        path = tmp_path / "labels.tsv"
        path.write_text("".join(line.replace(" ", "\t") + "\n" for line in lines))
        return json.loads(run("evaluate", str(path)))

    return scores


def decide(by, verdict, rulings=(), confidence=None):
    with SiteSettings.changing_rulings():
        Decision.objects.create(by=by, verdict=verdict, rulings=msgspec.to_builtins(rulings), confidence=confidence)


def test_classify_needs_no_library():
    first, label, reason = run("classify", "newyorkcity").splitlines()
    assert first.startswith("newyorkcity: location (Where), confidence ")
    assert label == "  Label: New York City"
    assert "New York" in reason


def test_classify_answers_from_the_library_unless_a_method_is_named(served):
    def categories(*options):
        lines = run("classify", "Canon", "tulip", "--json", *options).splitlines()
        return [json.loads(line)["category"] for line in lines]

    assert categories() == ["animal", "plant"]
    assert categories("--method", "best") == ["artifact", "plant"]
    assert categories("--method", "paper") == ["other", "plant"]


def test_classify_shows_a_decision_at_once_on_every_spelling(served, moderator):
    decide(moderator, "recategorise", [Ruling(Action.CATEGORISE, "tag:bird", category=Category.FOOD)])
    for tag in ("bird", "birds"):
        answer = json.loads(run("classify", tag, "--json"))
        assert (answer["category"], answer["source"]) == ("food", "decision")


@pytest.mark.parametrize("tag", [" ", "x" * 501])
def test_classify_refuses_what_cannot_be_a_tag(tag):
    with pytest.raises(CommandError, match="from 1 to 500 characters"):
        run("classify", tag)


def test_tag_labels(served, evaluate):
    scores = evaluate(
        "tag categories band",
        "Heron animal common",
        "canon artifact common",
        "mystery act common",
        "blue other tail",
        "utah other|location tail",
    )
    assert scores == {
        "common": {"precision": 0.5, "recall": 0.333, "labels": 3},
        "tail": {"precision": 1.0, "recall": 0.0, "labels": 2},
        "volume_covered": 0.778,
        "vocabulary_covered": 0.75,
    }


def test_relation_labels(served, evaluate):
    scores = evaluate(
        "parent child verdict",
        "animal heron correct",
        "birds heron related",
        "utah heron correct",
        "heron bird inverted",
        "bird birds synonym",
        "absent heron synonym",
    )
    assert scores == {
        "precision": 0.5,
        "recall": 0.5,
        "synonym_precision": 1.0,
        "synonym_recall": 0.5,
        "relations_shown": 2,
    }


def test_articles_have_no_class_of_phenomena():
    answers = [(ArticleLabel("phenomenon", "Fog"), "phenomenon"), (ArticleLabel("person|group", "Queen"), "group")]
    assert score_categories(answers, ARTICLE_CLASSES) == Score(1.0, 1.0, 2)


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        (["name class", "a b"], "not a label file"),
        (["tag categories"], "has no labels"),
        (["tag categories", "dog animal", "cat"], "line 3: a column is missing"),
        (["tag categories", "dog animal"], "Run `classtag train` first"),
        (["title categories", "Dog animal"], "No articles have been classified"),
    ],
)
def test_evaluate_says_what_is_wrong(evaluate, lines, message):
    with pytest.raises(CommandError, match=message):
        evaluate(*lines)


def test_decisions_are_compared_with_the_model_that_has_not_heard_them(served, moderator):
    with pytest.raises(CommandError, match="judged no category"):
        run("evaluate")
    for tag, category in {"heron": Category.ANIMAL, "utah": Category.FOOD}.items():
        decide(moderator, "recategorise", [Ruling(Action.CATEGORISE, f"tag:{tag}", category=category)])
    for verdict, confidence in [("correct", 0.9), ("correct", 0.8), ("correct", 0.2), ("related", 0.7), ("noise", 0.6)]:
        decide(moderator, verdict, confidence=confidence)
    assert json.loads(run("evaluate")) == {
        "categories": {"precision": 0.5, "recall": 0.5, "labels": 2},
        "relations": {"precision": 0.5, "recall": 0.667, "labels": 5},
        "verdicts": {"correct": 3, "inverted": 0, "synonym": 0, "related": 1, "noise": 1},
    }
