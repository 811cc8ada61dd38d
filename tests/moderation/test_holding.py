"""Decisions against what later trainings think."""

import pytest
from msgspec.structs import replace

from pipeline.core.categories import Category, Facet
from pipeline.core.vocabulary import Concept, Merge, Relation
from pipeline.models import Decision, SiteSettings
from tests.moderation.atlas import TREES, count, path, visitors_view, vocabulary

WHAT, WHERE = Facet.WHAT, Facet.WHERE


def with_headings(*links):
    """The atlas with Animals › Other animals as its shelf, and these (parent, child) terms."""
    learned = vocabulary()
    for term, label in (("wn:animals", "Animals"), ("shelf:animal", "Other animals"), ("wn:raptors", "Raptors")):
        learned.concepts.append(Concept(term, label, (term,), Category.ANIMAL, seeded=True))
    for parent, child in (("wn:animals", "shelf:animal"), *links):
        learned.relations.append(Relation(parent, child, WHAT, "wordnet", 1, True))
    return replace(learned, shelves={Category.ANIMAL: "shelf:animal"})


def facets(tag):
    return visitors_view().concept(f"tag:{tag}").facets


def test_a_rejected_child_does_not_come_back_by_a_shelf_or_a_new_heading(hands, library):
    library(vocabulary=with_headings(("wn:animals", "tag:egret")))
    hands.edit("detach", "egret", facet="what")
    assert (path("egret", WHAT), facets("egret"), path("aigrette", WHAT)) == ("", (WHAT,), "Animals > Other animals")
    library(vocabulary=with_headings(("wn:animals", "wn:raptors"), ("wn:raptors", "tag:egret")))
    assert path("egret", WHAT) == ""


def test_a_rejection_and_an_approval_both_hold_when_a_training_would_join_them(hands, library):
    hands.answer("alaska > moose", "related")
    hands.edit("move", "moose", "oregon")
    library(vocabulary=vocabulary(TREES | {Category.LOCATION: ["usa > alaska > oregon", "alaska > moose"]}, []))
    assert path("moose") == "Oregon"


@pytest.mark.parametrize("edit", [{"action": "recategorise", "category": "noise"}, {"action": "hide"}])
def test_an_edit_holds_for_every_spelling_when_a_training_parts_them(hands, library, edit):
    hands.post("edits", term="tag:heron", **edit)
    library(vocabulary=vocabulary(TREES | {Category.PLANT: ["herons"]}, synonyms={"portland": ["pdx"]}))
    assert [visitors_view().concept(term).offered for term in ("tag:heron", "tag:herons")] == [False, False]


def test_a_new_category_changes_the_facet_of_a_concept_with_an_approved_parent(hands):
    hands.answer("bird > heron", "correct")
    hands.edit("move", "egret", "heron")
    made = hands.edit("recategorise", "heron", category="location")
    assert (facets("heron"), path("egret", WHAT)) == ((WHERE,), "Bird")
    hands.undo(made)
    assert (facets("heron"), path("egret", WHAT)) == ((WHAT,), "Bird > Heron")


def test_a_concept_stays_out_of_the_facet_that_it_left_when_the_model_comes_to_agree(hands, library):
    hands.edit("recategorise", "heron", category="location")
    learned = vocabulary()
    learned.concepts = [replace(c, category=Category.LOCATION) if c.id == "tag:heron" else c for c in learned.concepts]
    library(vocabulary=learned)
    assert facets("heron") == (WHERE,)
    hands.edit("move", "heron", "dog")
    assert facets("heron") == (WHERE, WHAT)


def test_an_approval_holds_when_a_training_merges_its_ends_or_takes_one_for_noise(hands, library):
    hands.edit("move", "aigrette", "egret")
    hands.edit("move", "kestrel", "poodle")
    learned = vocabulary({Category.ANIMAL: ["egret", "kestrel"]}, [], {"egret": ["aigrette"]})
    learned.concepts.append(Concept("tag:poodle", "Poodle", ("tag:poodle",), Category.NOISE))
    library(vocabulary=learned)
    assert (path("aigrette", WHAT), path("kestrel", WHAT)) == ("Egret", "Poodle")


def test_a_move_under_a_heading_holds_when_a_training_lacks_the_heading(hands, library):
    library(vocabulary=with_headings(("wn:raptors", "tag:kestrel")))
    hands.post("edits", action="move", term="tag:egret", other="wn:raptors")
    library(vocabulary=vocabulary())
    assert path("egret", WHAT) == "Raptors"


def test_what_was_decided_of_a_merged_concept_leaves_the_other_once_the_merge_is_undone(hands):
    merge = hands.edit("merge", "aigrette", "egret")
    hands.edit("move", "egret", "dog")
    hands.edit("hide", "egret")
    hands.undo(merge)
    assert (path("aigrette", WHAT), visitors_view().concept("tag:aigrette").offered) == ("", True)


def test_splitting_off_a_concepts_id_leaves_its_decisions_with_the_rest(hands):
    hands.edit("rename", "heron", label="Grey heron")
    hands.edit("move", "egret", "heron")
    hands.edit("split", "heron", "heron")
    assert (path("egret", WHAT), visitors_view().concept("tag:heron").label) == ("Bird > Grey heron", "Heron")


def test_undoing_a_split_does_not_pass_the_spellings_decisions_to_the_whole(hands):
    split = hands.edit("split", "heron", "herons")
    hidden = hands.edit("hide", "herons").json()
    assert hands.undo(split).json()["decisions"] == [hidden["id"]]


@pytest.mark.parametrize(("verdict", "photos"), [("merge", 3), ("split", 2)])
def test_a_merge_that_the_model_made_with_doubts_is_asked_about_once(hands, library, verdict, photos):
    library(vocabulary=replace(vocabulary(), merges=[Merge("tag:herons", "tag:heron", 0.7)]))
    [card] = hands.cards(kind="merge")
    assert (card["shown"], card["affected"], card["verdicts"]) == (True, 1, ["merge", "split"])
    assert b"herons" in hands.client.get("/moderate/?kind=merge").content
    assert hands.post("answers", **card["question"], verdict=verdict).status_code == 201
    assert (count("heron"), hands.cards(kind="merge")) == (photos, [])


def test_decisions_as_the_first_release_stored_them_hold_and_can_be_undone(hands):
    stored = {
        "related": [{"action": "reject", "term": "tag:moose", "other": "tag:alaska", "facet": "where"}],
        "correct": [{"action": "approve", "term": "tag:heron", "other": "tag:bird", "facet": "what"}],
        "recategorise": [{"action": "categorise", "term": "tag:heron", "category": "location"}],
    }
    with SiteSettings.changing_decisions():
        for verdict, rulings in stored.items():
            Decision.objects.create(
                by=hands.user, verdict=verdict, term=rulings[0]["term"], summary=verdict, rulings=rulings
            )
    assert (path("moose"), facets("herons"), hands.history()) == ("", (WHERE,), list(reversed(stored)))
    assert b"recategorise" in hands.client.get("/moderate/history/").content
    hands.post("undo", person="moderator")
    assert (path("moose"), facets("herons")) == ("Usa > Alaska", (WHAT,))
