import pytest
from msgspec.structs import replace

from pipeline.core.categories import Category, Facet
from tests.moderation.atlas import count, path, visitors_view, vocabulary

EDITS = {
    "move": (("moose", "oregon"), {}, lambda: path("moose") == "Usa > Oregon"),
    "detach": (("moose",), {"facet": "where"}, lambda: path("moose") == ""),
    "merge": (("aigrette", "egret"), {}, lambda: count("egret") == 3),
    "split": (("portland", "pdx"), {}, lambda: count("portland") == 2),
    "rename": (("usa",), {"label": " United\tStates "}, lambda: path("alaska") == "United States"),
    "hide": (("yosemite",), {}, lambda: path("halfdome") == "Usa > California"),
    "recategorise": (
        ("moose",),
        {"category": "animal"},
        lambda: visitors_view().concept("tag:moose").category == Category.ANIMAL,
    ),
    "add": (("bird",), {"label": "Waders"}, lambda: bool(visitors_view().lookup("waders"))),
}


@pytest.mark.parametrize("action", EDITS)
def test_an_edit_shows_at_once_is_not_repeated_outlives_retraining_and_is_undone(hands, library, action):
    tags, more, holds = EDITS[action]
    assert not holds()
    made = hands.edit(action, *tags, **more)
    assert (made.status_code, holds()) == (201, True)
    assert hands.edit(action, *tags, **more).status_code == 409
    library(vocabulary=vocabulary())
    assert holds()
    assert (hands.undo(made).status_code, holds()) == (200, False)


def test_a_heading_is_listed_while_empty_and_takes_children(hands):
    heading = hands.edit("add", "bird", label="Waders").json()["term"]
    [family] = hands.get("concept", term="tag:bird").json()["families"]
    assert [(twig["concept"]["label"], twig["photos"]) for twig in family["children"]][-1] == ("Waders", 0)
    assert hands.get("tree", find="waders").json()["found"][0]["concept"]["id"] == heading
    hands.post("edits", action="move", term="tag:heron", other=heading)
    assert path("heron", Facet.WHAT) == "Bird > Waders"


def test_a_heading_at_the_top_needs_a_category_of_a_facet(hands):
    assert hands.post("edits", action="add", label="Moods", category="other").status_code == 409
    assert hands.post("edits", action="add", label="Abroad", category="location").status_code == 201
    where = hands.get("tree").json()["roots"][1]
    assert "Abroad" in [twig["concept"]["label"] for twig in where["children"]]


def test_a_concept_can_stand_in_two_facets(hands):
    hands.edit("move", "moose", "dog")
    assert (path("moose"), path("moose", Facet.WHAT)) == ("Usa > Alaska", "Dog")


def test_moving_up_does_not_bring_the_old_parent_back_as_a_question(hands):
    hands.edit("move", "moose", "usa")
    assert hands.queue(text="moose") == []


@pytest.mark.parametrize(
    ("edit", "reason"),
    [
        (("move", "usa", "halfdome"), "cycle: Halfdome is under Usa"),
        (("move", "usa", "usa"), "its own parent"),
        (("merge", "usa", "halfdome"), "cycle"),
        (("merge", "pdx", "portland"), "one concept already"),
        (("move", "moose", "zumwalt"), "none of the trees"),
        (("split", "portland", "moose"), "not one of several spellings"),
    ],
)
def test_nonsense_is_refused_with_the_reason(hands, edit, reason):
    refused = hands.edit(*edit)
    assert refused.status_code == 409
    assert reason in refused.json()["detail"]


@pytest.mark.parametrize(
    "edit", [("move", "moose", "alaska"), ("move", "moose", "denali"), ("merge", "moose", "denali")]
)
def test_a_rejection_cannot_be_contradicted_even_by_a_detour(hands, rival, edit):
    rejection = rival.answer("alaska > moose", "related")
    refused = hands.edit(*edit).json()
    assert "contradict a rejection. rival decided: Rejected Moose under Alaska" in refused["detail"]
    hands.undo(rejection)
    assert hands.edit(*edit).status_code == 201


def test_a_branch_cannot_carry_a_rejected_child_back(hands):
    hands.answer("alaska > moose", "related")
    hands.edit("move", "moose", "oregon")
    assert "contradict" in hands.edit("move", "oregon", "alaska").json()["detail"]


def test_a_split_cannot_be_contradicted(hands):
    hands.edit("split", "portland", "pdx")
    assert "contradict a split" in hands.edit("merge", "pdx", "portland").json()["detail"]


def test_the_second_editor_from_one_page_is_told(hands, rival):
    seen = hands.get("concept", term="tag:moose").json()["seen"]
    assert rival.edit("move", "moose", "oregon", seen=seen).status_code == 201
    assert hands.edit("move", "moose", "denali", seen=seen).json()["code"] == "already_decided"
    assert hands.edit("rename", "denali", label="Denali Park", seen=seen).status_code == 201


def test_a_new_heading_is_found_by_the_start_of_any_of_its_words(hands):
    heading = hands.edit("add", "bird", label="Wading birds").json()["term"]
    assert [hands.get("tree", find=text).json()["found"][0]["concept"]["id"] for text in ("wad", "bir")] == [
        heading
    ] * 2


@pytest.mark.parametrize(
    ("label", "status"), [(" ", 400), ("\u200b\u3164", 400), ("OISEAU", 409), ("Poodle", 201), ("HERON", 201)]
)
def test_a_label_can_be_read_and_is_no_siblings(hands, label, status):
    assert hands.edit("rename", "heron", label=label).status_code == status


def test_a_split_is_offered_only_for_several_spellings(hands, library):
    learned = vocabulary()
    learned.concepts = [replace(c, terms=(*c.terms, "geo:1")) if c.id == "tag:oregon" else c for c in learned.concepts]
    library(vocabulary=learned)
    assert [len(hands.get("concept", term=term).json()["spellings"]) for term in ("tag:oregon", "tag:pdx")] == [0, 2]


@pytest.mark.parametrize(
    ("edit", "photos", "branches"),
    [
        ({"action": "recategorise", "term": "tag:herons", "category": "noise"}, 3, [("Bird", 10, 9)]),
        ({"action": "split", "term": "tag:heron", "other": "tag:herons"}, 1, [("Heron", 3, 2), ("Bird", 10, 9)]),
        ({"action": "split", "term": "tag:heron", "other": "tag:heron"}, 2, [("Heron", 3, 1)]),
    ],
)
def test_a_preview_gives_each_branch_before_and_after_whichever_spelling_is_named(hands, edit, photos, branches):
    effect = hands.post("edits/preview", **edit).json()
    assert (effect["photos"], {tuple(one.values()) for one in effect["branches"]}) == (photos, set(branches))
    assert hands.history() == []
