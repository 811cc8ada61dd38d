"""The When tree, ranges of dates and the timeline agree."""

import pytest
from msgspec.structs import replace

from pipeline.core.categories import Category, Method
from pipeline.core.vocabulary import Concept
from tests.browse.sample import titles
from tests.libraries import vocabulary_of

PHOTOS = [
    {"title": "taken", "tags": [], "taken": "2015-07-04"},
    {"title": "tagged", "tags": ["2015"]},
    {"title": "scanned later", "tags": ["july2015"], "taken": "2019-02-03"},
    {"title": "only a year", "tags": [], "taken": "2015-01-01 00:00:00"},
    {"title": "wrong clock", "tags": [], "taken": "2091-05-05"},
]


@pytest.fixture(autouse=True)
def dated(library):
    made = vocabulary_of({Category.TIME: ["2015 > july2015"]})
    terms = {"tag:2015": "date:2015", "tag:july2015": "date:2015-07"}
    concepts = [Concept(each.id, each.label, (each.id, terms[each.id]), each.category) for each in made.concepts]
    library(PHOTOS, replace(made, concepts=concepts, method=Method.BEST))


@pytest.mark.parametrize(
    ("period", "expected"),
    [("2015", ["only a year", "scanned later", "tagged", "taken"]), ("2015-07", ["scanned later", "taken"])],
)
def test_a_period_is_the_same_photos_however_it_is_asked_for(get, period, expected):
    for asked in ({"in": f"date:{period}"}, {"from": period, "to": period}, {"q": period}):
        assert titles(get("/api/browse/", **asked)) == expected


def test_a_range_holds_what_is_tagged_with_a_period_inside_it(get):
    assert titles(get("/api/browse/", **{"from": "2015-06", "to": "2016"})) == ["scanned later", "taken"]


def test_a_date_in_the_future_is_no_date(get):
    bars = get("/api/browse/timeline/", bars=10)["bars"]
    assert [(bar["start"], bar["count"]) for bar in bars if bar["count"]] == [("2015", 4), ("2019", 1)]
    assert bars[-1]["start"] == "2019"
    assert get("/api/browse/", sort="newest")["photos"][0]["title"] == "scanned later"
