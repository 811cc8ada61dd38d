from pipeline.core.categories import Facet
from pipeline.models import Decision
from tests.moderation.atlas import path


def test_an_undo_brings_the_question_back_and_is_recorded(hands, rival):
    made = hands.answer("alaska > moose", "noise")
    assert hands.queue(text="moose") == []
    [undone] = rival.undo(made).json()["decisions"]
    assert (undone["by"], undone["undone_by"]) == ("moderator", "rival")
    assert (path("moose"), hands.queue(text="moose")) == ("Usa > Alaska", ["alaska > moose"])
    assert hands.undo(made).status_code == 409
    assert hands.post("undo", decisions=[999]).status_code == 404


def test_all_of_one_persons_are_undone_by_an_admin_or_by_them(hands, rival, boss):
    hands.answer("oregon > portland", "correct")
    rival.answer("alaska > moose", "noise")
    rival.edit("rename", "usa", label="Nowhere")
    assert hands.post("undo", person="rival").status_code == 403
    assert len(boss.post("undo", person="rival").json()["decisions"]) == 2
    assert (path("moose"), path("portland")) == ("Usa > Alaska", "Usa > Oregon")
    assert boss.post("undo", person="rival").status_code == 404
    assert hands.post("undo", person="moderator").status_code == 200
    assert not Decision.objects.standing().exists()


def test_an_undo_that_others_rest_on_is_refused_or_takes_them_too(hands, rival):
    heading = hands.edit("add", "bird", label="Waders")
    moved = rival.post("edits", action="move", term="tag:egret", other=heading.json()["term"]).json()
    refused = hands.undo(heading).json()
    assert (refused["code"], refused["decisions"]) == ("entangled", [moved["id"]])
    assert path("egret", Facet.WHAT) == "Bird > Waders"
    assert len(hands.undo(heading, cascade=True).json()["decisions"]) == 2
    assert path("egret", Facet.WHAT) == ""


def test_a_rejection_outlasts_an_undo_that_would_overrule_it(hands):
    moved = hands.edit("move", "yosemite", "oregon")
    hands.answer("california > halfdome", "related")
    assert hands.undo(moved).status_code == 200
    assert (path("yosemite"), path("halfdome")) == ("Usa > California", "")


def test_an_undo_never_leaves_a_cycle(hands):
    hands.answer("alaska > denali", "correct")
    away = hands.edit("move", "denali", "oregon")
    hands.edit("move", "alaska", "denali")
    assert hands.undo(away).status_code == 200
    assert path("moose") == "Usa > Denali > Alaska"


def test_the_history_is_filtered_and_paged(hands, rival):
    hands.answer("oregon > portland", "correct")
    for number in range(50):
        Decision.objects.create(by=rival.user, verdict="fixed", rulings=[], term="tag:usa", summary=str(number))
    first = hands.get("decisions").json()
    assert [made["summary"] for made in first["decisions"]] == [str(number) for number in reversed(range(50))]
    [oldest] = hands.client.get(first["next"]).json()["decisions"]
    assert hands.history(person="moderator") == hands.history(term="tag:oregon") == [oldest["summary"]]
