"""Decisions across real trainings, on the demo's kind of library."""

import pytest

from pipeline.core.categories import Facet
from pipeline.importers.options import ImportOptions
from pipeline.models import Run
from pipeline.runs.execute import run_now
from pipeline.runs.options import TrainOptions
from pipeline.simulation.community import Community
from tests.moderation.atlas import Hands, path, visitors_view


def train():
    run_now(Run.Kind.TRAIN, TrainOptions())


def concept(tag):
    return visitors_view().concept(f"tag:{tag}")


@pytest.fixture
def hands(moderator, tmp_path):
    with (tmp_path / "photos.jsonl").open("wb") as file:
        Community(2400).write(file)
    run_now(Run.Kind.IMPORT, ImportOptions(locations=[str(tmp_path / "photos.jsonl")]))
    train()
    return Hands(moderator)


def test_decisions_hold_through_a_training_and_an_undo_after_it_restores_the_trees(hands):
    def places():
        tags = (
            "deer",
            "flower",
            "flowers",
            "mountains",
            "wildlife",
            "city",
            "moab",
            "delicate arch",
            "bird",
            "birds",
            "swan",
        )
        return [(concept(tag), [path(tag, facet) for facet in Facet]) for tag in tags]

    def asked():
        return [card["question"] for text in ("moab", "wildlife", "city") for card in hands.cards(text=text)]

    before, questions = places(), asked()
    rejected = {term: visitors_view().parent(term, Facet.WHAT).id for term in ("tag:wildlife", "tag:city")}
    assert path("delicate arch").endswith("Utah > Moab")
    made = [
        hands.edit("recategorise", "deer", category="noise"),
        hands.edit("recategorise", "flower", category="noise"),
        hands.edit("recategorise", "mountains", category="location"),
        hands.edit("detach", "wildlife", facet="what"),
        hands.edit("detach", "city", facet="what"),
        hands.edit("move", "moab", "arizona"),
        hands.edit("split", "bird", "birds"),
        hands.edit("merge", "swan", "gull"),
    ]
    assert [reply.status_code for reply in made] == [201] * len(made)

    for trained in (False, True):
        if trained:
            train()
        assert not any(concept(tag).offered for tag in ("deer", "flower", "flowers"))
        assert concept("mountains").facets == (Facet.WHERE,)
        assert not any(visitors_view().is_under(child, parent) for child, parent in rejected.items())
        assert path("delicate arch").endswith("Arizona > Moab")
        assert concept("bird") != concept("birds") and concept("swan") == concept("gull")

    assert hands.post("undo", person="moderator").status_code == 200
    assert (places(), asked()) == (before, questions)
