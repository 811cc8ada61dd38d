import threading

import pytest
from django.db import connection

from pipeline.core.categories import Facet
from pipeline.models import Decision
from tests.moderation.atlas import count, path, relation, visitors_view, vocabulary


def test_correct_approves(hands):
    made = hands.answer("oregon > portland", "correct")
    assert (made.status_code, made.json()["by"], path("pdx")) == (201, "moderator", "Usa > Oregon")
    assert Decision.objects.get().confidence == 0.5


@pytest.mark.parametrize("verdict", ["related", "noise"])
def test_related_and_noise_reject_and_outlive_retraining(hands, library, verdict):
    assert count("alaska") == 29
    hands.answer("alaska > moose", verdict)
    assert (path("moose"), count("alaska")) == ("", 24)
    library(vocabulary=vocabulary())
    assert path("moose") == ""


def test_inverted_flips_within_the_tree(hands):
    hands.answer("alaska > denali", "inverted")
    assert path("moose") == "Usa > Denali > Alaska"


def test_inverted_on_a_waiting_relation_puts_the_parent_under_the_child(hands):
    hands.answer("bird > kestrel", "inverted")
    assert path("heron", Facet.WHAT) == "Kestrel > Bird"


def test_synonym_merges(hands):
    hands.answer("bird > oiseau", "synonym")
    assert visitors_view().concept("tag:oiseau").label == "Bird"


def test_another_parent_rejects_the_proposed_one_unless_it_is_above(hands):
    away = hands.answer("california > portland", "move", parent="tag:oregon").json()
    nearer = hands.answer("alaska > moose", "move", parent="tag:denali").json()
    assert (path("portland"), path("moose")) == ("Usa > Oregon", "Usa > Alaska > Denali")
    assert {ruling["action"] for ruling in away["rulings"]} == {"reject", "approve"}
    assert {ruling["action"] for ruling in nearer["rulings"]} == {"approve"}
    assert hands.queue(text="moose") == []


@pytest.mark.parametrize(
    ("verdict", "labels"), [("merge", {"Egret"}), ("inverted", {"Aigrette"}), ("split", {"Aigrette", "Egret"})]
)
def test_a_doubtful_merge(hands, verdict, labels):
    hands.post("answers", kind="merge", term="tag:aigrette", other="tag:egret", verdict=verdict)
    assert {visitors_view().concept(term).label for term in ("tag:aigrette", "tag:egret")} == labels
    assert hands.queue(kind="merge") == []


def test_a_doubtful_category(hands):
    hands.post("answers", kind="category", term="tag:zumwalt", verdict="recategorise", category="location")
    assert (visitors_view().concept("tag:zumwalt").facets, hands.queue(kind="category")) == ((Facet.WHERE,), [])


@pytest.mark.parametrize("first", ["correct", "inverted", "synonym", "related"])
def test_the_second_answer_is_told_who_gave_the_first(hands, rival, first):
    made = hands.answer("oregon > portland", first).json()
    refused = rival.answer("oregon > pdx", "noise")
    assert (refused.status_code, refused.json()["code"]) == (409, "already_decided")
    assert f"moderator decided: {made['summary']}" in refused.json()["detail"]
    assert refused.json()["decisions"] == [made["id"]] == [Decision.objects.get().pk]


def test_an_answer_is_checked_against_the_tree_as_it_is_by_then(hands, rival):
    rival.edit("move", "bird", "kestrel")
    rival.answer("oregon > portland", "correct")
    assert "cycle" in hands.answer("usa > california", "move", parent="tag:halfdome").json()["detail"]
    assert hands.answer("bird > kestrel", "correct").status_code == 409
    assert "approved parent" in hands.answer("california > portland", "correct").json()["detail"]
    assert "already, by way of" in hands.answer("california > halfdome", "correct").json()["detail"]
    assert not hands.user.decisions.exists()


def test_ticking_off_children_goes_on_past_a_refusal(hands, rival):
    rival.answer("bird > heron", "correct")
    ticks = {"correct": ["tag:kestrel", "tag:heron"], "wrong": ["tag:oiseau", "tag:kestrel"]}
    reply = hands.post("children", parent="tag:bird", facet="what", **ticks).json()
    assert sorted(made["verdict"] for made in reply["decisions"]) == ["correct", "related"]
    assert [refusal["code"] for refusal in reply["refusals"]] == ["already_decided"]
    assert (path("kestrel", Facet.WHAT), path("oiseau", Facet.WHAT)) == ("Bird", "")
    assert hands.post("children", parent="tag:bird", facet="what", **ticks).json()["decisions"] == []


@pytest.mark.parametrize(
    ("change", "field"),
    [
        ({"verdict": "fixed"}, "verdict"),
        ({"verdict": "move"}, "parent"),
        ({"facet": None}, "facet"),
        ({"term": "tag:a\0"}, "term"),
        ({"term": "x" * 5000}, "term"),
        ({"kind": "report", "other": "9" * 30}, "other"),
    ],
)
def test_bad_input_is_named(hands, change, field):
    refused = hands.post("answers", **relation("bird > kestrel") | {"verdict": "correct"} | change)
    assert (refused.status_code, list(refused.json())) == (400, [field])


def at_once(*acts):
    barrier, statuses = threading.Barrier(len(acts)), []

    def run(act):
        barrier.wait()
        statuses.append(act().status_code)
        connection.close()

    threads = [threading.Thread(target=run, args=[act]) for act in acts]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    return sorted(statuses)


@pytest.mark.django_db(transaction=True)
def test_of_two_at_once_one_wins(hands, rival):
    for asked in ("alaska > moose", "bird > kestrel", "dog > poodle", "bird > heron"):
        acts = (lambda q=asked: hands.answer(q, "correct")), (lambda q=asked: rival.answer(q, "noise"))
        assert at_once(*acts) == [201, 409]
    # Each move is sound alone, and together they are a cycle.
    acts = (lambda: hands.edit("move", "oregon", "denali")), (lambda: rival.edit("move", "denali", "oregon"))
    assert at_once(*acts) == [201, 409]
    assert Decision.objects.count() == 5
