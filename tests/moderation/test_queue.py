import pytest

from moderation import queue
from moderation.context import Context
from moderation.inputs import Scope
from pipeline.core.categories import Category
from pipeline.index import questions
from pipeline.models import SiteSettings
from tests.browse.pages import document
from tests.moderation.atlas import TREES, WAITING, path, relation, vocabulary


def test_questions_come_by_the_filings_that_they_may_mend(hands):
    asked = hands.queue()
    # Usa has 25 photos only through Alaska, and Alaska 5 only through Moose.
    assert asked[:2] == ["usa > alaska", "alaska > moose"]
    # Kestrel is the likeliest mistake, but all six of its photos are under Bird anyway.
    assert asked.index("bird > kestrel") > asked.index("oregon > portland")
    assert {"egret > aigrette", "zumwalt"} < set(asked)


def test_with_approved_only_the_confident_relations_are_worth_most(hands):
    assert "bird > heron" not in hands.queue()[:4]
    SiteSettings.objects.update(approved_only=True)
    assert "bird > heron" in hands.queue()[:4]


@pytest.mark.parametrize(
    ("scope", "expected"),
    [
        ({"kind": "merge"}, {"egret > aigrette"}),
        ({"kind": "category", "facet": "where"}, {"zumwalt"}),
        ({"kind": "category", "facet": "what"}, set()),
        ({"branch": "tag:bird"}, {"bird > kestrel", "bird > heron", "bird > oiseau"}),
        ({"text": "Half DOME"}, {"yosemite > halfdome"}),
    ],
)
def test_filters(hands, scope, expected):
    assert set(hands.queue(**scope)) == expected


def test_a_card_holds_the_evidence(hands):
    [card] = hands.cards(text="moose")
    assert [node["label"] for node in card["proposed"]["path"]] == ["Usa", "Alaska"]
    assert (card["shown"], card["confidence"], card["reasons"]) == (True, 0.9, ["They are used together"])
    assert (card["subject"]["share"], card["other"]["share"]) == (20 / 25, 20 / 24)
    assert [(card[part]["photos"], card[part]["owners"]) for part in ("both", "alone")] == [(20, 3), (5, 3)]
    assert len(card["both"]["samples"]) == 6
    assert set(card["both"]["samples"]).isdisjoint(card["alone"]["samples"])


def test_pages_follow_on(hands):
    first = hands.get("queue", limit=2).json()
    assert first["cards"] + hands.client.get(first["next"]).json()["cards"] == hands.cards()[:4]


def test_an_implied_relation_is_asked_only_once_its_chain_is_broken(hands):
    assert "california > halfdome" not in hands.queue()
    hands.answer("yosemite > halfdome", "related")
    assert "california > halfdome" in hands.queue()


def test_approving_one_parent_withdraws_its_rivals(hands):
    hands.answer("oregon > portland", "correct")
    assert hands.queue(text="portland") == []


def test_a_skip_holds_for_one_moderator_until_brought_back(hands, rival):
    for _ in range(2):
        assert hands.post("skips", **relation("bird > kestrel")).status_code == 204
    assert ("bird > kestrel" in hands.queue(), "bird > kestrel" in rival.queue()) == (False, True)
    hands.client.delete("/api/moderation/skips/")
    assert "bird > kestrel" in hands.queue()


def test_answering_everything_asks_nothing_twice_and_retraining_asks_nothing_again(hands, library):
    asked = []
    while cards := hands.get("queue", limit=1).json()["cards"]:
        [card] = cards
        asked.append(card["question"])
        verdict = card["verdicts"][len(asked) % min(len(card["verdicts"]), 5)]
        assert hands.post("answers", **card["question"], verdict=verdict, category="plant").status_code == 201
    assert len(asked) == len({str(question) for question in asked}) > 10
    library(vocabulary=vocabulary())
    assert hands.queue() == []


def test_a_rejection_holds_when_a_run_merges_its_child_under_another_name(hands, library):
    hands.answer("alaska > moose", "related")
    trees = TREES | {Category.LOCATION: [line.replace("moose", "elk") for line in TREES[Category.LOCATION]]}
    library([["elk"]], vocabulary(trees, synonyms={"elk": ["moose"]}))
    assert (path("elk"), hands.queue(text="elk")) == ("", [])


def test_a_rejection_holds_when_a_run_parts_the_spellings(hands, library):
    hands.answer("oregon > portland", "noise")
    trees = TREES | {Category.LOCATION: [*TREES[Category.LOCATION], "oregon > pdx"]}
    library(vocabulary=vocabulary(trees, WAITING, {"heron": ["herons"]}))
    assert (path("pdx"), hands.queue(text="pdx")) == ("", [])


def test_a_hand_has_one_card_a_concept_and_two_moderators_start_apart(hands, rival):
    def hand(who, size):
        return [scored.question for scored in queue.deal(Context(who.user), Scope(), size)]

    terms = [question.term for question in hand(hands, 16)]
    assert len(terms) == len(set(terms))
    assert hand(hands, 2) == hand(rival, 2)
    hands.edit("rename", "dog", label="Dogs")
    rival.edit("rename", "bird", label="Birds")
    assert set(hand(hands, 2)).isdisjoint(hand(rival, 2))


def test_an_empty_library_has_an_empty_queue(client, moderator):
    client.force_login(moderator)
    assert b"Nothing is waiting" in client.get("/moderate/").content
    assert client.get("/moderate/tree/").status_code == 200


def test_a_damaged_table_of_questions_is_reported_for_rebuilding(hands, served, library):
    (served.folder / questions.FILE).write_bytes(b"not a table")
    assert hands.get("queue").status_code == 503
    library()
    assert hands.queue()


def test_a_card_offers_the_other_open_parents(hands):
    def card_on(parent):
        return next(card for card in hands.cards(text="portland") if card["question"]["other"] == parent)

    def rivals():
        return [(rival["parent"]["label"], rival["confidence"]) for rival in card_on("tag:oregon")["rivals"]]

    assert rivals() == [("California", 0.2)]
    hands.answer("california > portland", "noise")
    assert rivals() == []


def test_hiding_a_child_ends_every_question_about_it(hands, rival):
    hands.answer("oregon > portland", "hide")
    assert hands.queue(text="portland") == []
    assert rival.answer("oregon > portland", "correct").json()["code"] == "already_decided"


def test_likely_parents_are_offered_before_anything_is_typed(hands):
    page = document(hands.client.get("/moderate/parents/", relation("oregon > portland")))
    assert page.xpath("//button[@name='parent']/@value") == ["tag:california", "tag:usa"]


def test_a_merged_concept_takes_its_questions_with_it(hands):
    hands.edit("merge", "kestrel", "egret")
    assert hands.queue(text="kestrel") == []
