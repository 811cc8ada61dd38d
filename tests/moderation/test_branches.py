"""A moderator's limits: on cards, across facets, and when others edit the top of their branch."""

import pytest

from pipeline.core.categories import Facet
from pipeline.models import User
from tests.browse.pages import document
from tests.moderation.atlas import WAITING, Hands, path, vocabulary


def limited_to(*tags):
    return Hands(User.objects.create_user("limited", role="moderator", branches=[f"tag:{tag}" for tag in tags]))


def test_a_card_gives_no_hold_on_a_concept_outside_the_branch(birder):
    attempts = [
        birder.answer("bird > kestrel", "synonym"),
        birder.answer("bird > kestrel", "move", parent="tag:heron"),
        birder.answer("bird > kestrel", "hide"),
        birder.post("answers", kind="merge", term="tag:poodle", other="tag:heron", verdict="merge"),
    ]
    assert [attempt.status_code for attempt in attempts] == [403] * len(attempts)
    assert birder.cards(text="kestrel")[0]["verdicts"] == ["correct", "related", "noise"]
    page = document(birder.client.get("/moderate/", {"text": "kestrel"}))
    assert page.xpath("//*[@name='verdict']/@value") == ["correct", "related", "noise"]


def test_the_model_cannot_bring_in_what_another_branch_holds_or_what_would_swamp_this_one(served, library):
    library(vocabulary=vocabulary(waiting=[*WAITING, ("oregon", "denali", 0.5), ("poodle", "kestrel", 0.5)]))
    limited = limited_to("oregon", "dog")
    assert not {"oregon > denali", "poodle > kestrel"} & set(limited.queue())
    assert [limited.answer(asked, "correct").status_code for asked in ("oregon > denali", "poodle > kestrel")] == [
        403
    ] * 2


def test_a_concept_that_stands_in_two_facets_is_theirs_in_one(hands):
    hands.edit("move", "moose", "dog")
    limited = limited_to("alaska")
    attempts = [
        limited.edit("detach", "moose", facet="what"),
        limited.edit("move", "denali", "moose", facet="what"),
        limited.edit("add", "moose", facet="what", label="Calves"),
        limited.edit("recategorise", "denali", category="animal"),
        limited.post("undo", decisions=[hands.user.decisions.get().pk]),
    ]
    assert [attempt.status_code for attempt in attempts] == [403] * len(attempts)
    assert limited.edit("move", "denali", "moose", facet="where").status_code == 201
    assert path("moose", Facet.WHAT) == "Dog"


@pytest.mark.parametrize(
    ("edit", "more"),
    [(("merge", "bird", "heron"), {}), (("hide", "bird"), {}), (("recategorise", "bird"), {"category": "noise"})],
)
def test_the_top_of_their_branch_is_not_theirs_to_remove(birder, edit, more):
    assert birder.edit(*edit, **more).status_code == 403


@pytest.mark.parametrize(
    ("edit", "more"),
    [(("merge", "bird", "dog"), {}), (("merge", "dog", "bird"), {}), (("recategorise", "bird"), {"category": "noise"})],
)
def test_no_edit_silently_widens_or_empties_anothers_branch(birder, boss, edit, more):
    assert "birder moderates Bird" in boss.edit(*edit, **more).json()["detail"]


def test_rights_stay_with_the_concept_when_the_spelling_that_named_them_is_split_off(hands):
    limited = limited_to("heron")
    hands.edit("move", "egret", "heron")
    hands.edit("split", "heron", "heron")
    assert limited.edit("rename", "egret", label="Little egret").status_code == 201
    assert limited.edit("rename", "heron", label="Stray").status_code == 403


def test_the_history_offers_only_what_can_be_done(hands, birder):
    hands.answer("alaska > moose", "related")
    theirs = hands.answer("bird > heron", "correct").json()
    hands.undo(hands.edit("add", "bird", label="Waders"))
    page = document(birder.client.get("/moderate/history/"))
    assert page.xpath("//button[@name='decisions']/@value") == [str(theirs["id"])]
    assert {birder.client.get(link).status_code for link in page.xpath("//table//a/@href")} == {200}
