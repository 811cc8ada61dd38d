"""Steps, their addresses and the names of tiles."""

import pytest
from msgspec.structs import replace

from pipeline.core.categories import Category, Facet
from pipeline.core.vocabulary import Relation
from tests.browse.sample import facet_values, publish_sample, titles, walk
from tests.libraries import vocabulary_of


@pytest.fixture
def tower(library):
    """Coit is a tower in What, and in San Francisco in Where."""
    made = vocabulary_of({Category.ARTIFACT: ["tower > coit"], Category.LOCATION: ["california > sf"]})
    in_town = Relation("tag:sf", "tag:coit", Facet.WHERE, "induced", 0.9, True)
    library([["coit"], ["sf"], ["tower"], ["california"]], replace(made, relations=[*made.relations, in_town]))


def test_a_step_keeps_the_facet_that_it_was_chosen_in(get, tower):
    town = get("/api/browse/", q="sf")
    for facet, expected in {"where": [["California", "Sf"]], "what": [["California"], ["Tower"]]}.items():
        chosen = get(next(value for value in walk(town["facets"][facet]) if value["label"] == "Coit")["url"])
        assert [[wider["label"] for wider in step["wider"]] for step in chosen["trail"]] == expected


def test_a_typed_step_widens_to_what_was_typed_before_it(get, tower):
    (step,) = get("/api/browse/", q="sf coit")["trail"]
    assert "Sf" in facet_values(get(step["wider"][-1]["url"]))
    assert (step["kind"], step["wider"][-1]["count"]) == ("where", 2)


def test_filters_nest_in_an_address(get, sample):
    expression = '{"any":[{"in":"tag:bear"},{"tag":"bird","none":[{"from":"2015","to":"2016"}]}]}'
    assert titles(get("/api/browse/", filter=expression)) == ["Bear", "Flock"]


@pytest.mark.parametrize(
    "expression", ["[", "[]", '{"any":[]}', '{"colour":"red"}', '{"from":"x"}', '{"any":[' * 40 + "{}" + "]}" * 40]
)
def test_a_bad_expression_is_refused(client, sample, expression):
    response = client.get("/api/browse/", {"filter": expression})
    assert (response.status_code, list(response.json())) == (400, ["filter"])


def test_an_unknown_api_path_answers_json(client, db):
    response = client.get("/api/nothing/")
    assert (response.status_code, list(response.json())) == (404, ["detail"])


def test_an_untitled_photo_is_not_named_after_a_lens_or_noise(get, library):
    publish_sample(library, [["ef24105mmf4l", "instagramapp"], ["ef24105mmf4l", "blue"], ["ef24105mmf4l", "eagle"]])
    names = {photo["name"] for photo in get("/api/browse/", tag="ef24105mmf4l")["photos"]}
    assert names == {"Untitled photo", "Blue", "Eagle"}
