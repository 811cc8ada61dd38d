import numpy as np
import pytest

from pipeline.core.categories import Facet
from pipeline.core.corpus import Corpus
from pipeline.core.records import PhotoRecord
from pipeline.core.rulings import Action, Ruling
from pipeline.filing.filer import Filer
from pipeline.knowledge.gazetteer import gazetteer
from pipeline.knowledge.places import Level
from pipeline.ontology.compounds import compound_photos
from pipeline.ontology.positions import lineage, locate

OREGON, MAINE = {"lat": 45.52, "lon": -122.68}, {"lat": 43.66, "lon": -70.26}
USA = ["North America", "United States"]


@pytest.mark.parametrize(
    ("name", "level", "found"),
    [
        ("Deutschland", Level.COUNTRY, "Germany"),
        ("toscana", Level.REGION, "Tuscany"),
        ("rhodeisland", Level.REGION, "Rhode Island"),
        ("saopaulo", Level.REGION, "São Paulo"),
    ],
)
def test_the_gazetteer_knows_other_names(name, level, found):
    assert (level, found) in [(match.place.level, match.place.name) for match in gazetteer().find(name)[:2]]


@pytest.mark.parametrize("term", ["geo:europe", "geo:FR", "geo:FR.28", "geo:GB.ENG.northyorkshire", "geo:2988507"])
def test_a_place_is_found_by_its_term(term):
    assert gazetteer().place(gazetteer().index_of(term)).term == term
    assert gazetteer().index_of(f"{term}99") == -1


def test_the_gazetteer_finds_nothing_for_odd_names():
    assert [gazetteer().find(name) for name in ("", "?!", "paris" * 100)] == [[], [], []]


@pytest.mark.parametrize(
    ("photo", "region"),
    [({"tags": "portland"} | MAINE, "Maine"), ({"tags": "portland maine"}, "Maine"), ({"tags": "portland"}, "Oregon")],
)
def test_the_right_portland_by_position_then_companions_then_fame(learn, photo, region):
    assert learn([photo] * 4).path("portland", Facet.WHERE) == [*USA, region, "Portland"]


def test_a_position_takes_a_photo_out_of_a_place_that_its_tag_names(learn):
    learned = learn([{"tags": "portland"} | OREGON] * 4 + [{"tags": "portland oregon"} | MAINE])
    assert [learned.places_of(row) for row in (0, 4)] == [{(*USA, state, "Portland")} for state in ("Oregon", "Maine")]
    assert learned.placements["sense:other:portland"].tolist() == [4]  # where a search for the tag finds it


@pytest.mark.parametrize(
    ("tags", "places"),
    [
        ("belem", {("South America", "Brazil", "Pará", "Belém")}),
        ("belem lisbon portugal", {("Europe", "Portugal", "Lisbon Region")}),
        ("palermo buenosaires", {("South America", "Argentina", "Buenos Aires")}),
        ("portland maine", {(*USA, "Maine", "Portland")}),
        ("italy portugal", {("Europe", "Italy"), ("Europe", "Portugal")}),
    ],
)
def test_without_a_position_place_tags_are_read_together(learn, tags, places):
    library = [{"tags": one} for one in ("belem brazil", "palermo italy", "portland oregon", "buenosaires")] * 8
    found = learn([{"tags": tags}, *library]).places_of(0)
    assert {path[: len(next(iter(places)))] for path in found} == places


def test_one_photo_is_filed_alone_as_it_is_in_its_library(learn):
    lake = {"lat": 42.94, "lon": -122.1}
    odd = [{"tags": "craterlake"} | MAINE, {"tags": "portland maine"}, {"tags": "craterlake italy italia"}]
    learned = learn([*odd, *[{"tags": "craterlake oregon"} | lake, {"tags": "portland"} | OREGON] * 20])
    filer = Filer(learned.trained)
    together = filer.file(learned.corpus)
    for row in range(4):
        alone = filer.file(learned.corpus.subset(np.array([row])))
        assert {alone.terms[n] for n in alone.term} == {together.terms[n] for n in together.term[together.row == row]}
    assert learned.placements["sense:other:craterlake"].tolist() == [0, 2]


@pytest.mark.parametrize(
    ("lat", "lon", "place"),
    [
        (48.858, 2.294, "Paris"),  # not one of its districts
        (42.94, -122.1, "Oregon"),  # no town is near
        (-30, -130, "Seas and remote places"),
        (-80, 20, "Antarctica"),
    ],
)
def test_a_photo_with_only_a_position_is_filed_by_it(learn, lat, lon, place):
    assert learn([{"tags": "", "lat": lat, "lon": lon}]).filed_under(0) == {place}


@pytest.mark.parametrize(
    ("lat", "lon", "path"),
    [
        (44.6, -110.5, [*USA, "Wyoming"]),  # Yellowstone, whose nearest towns are in Montana
        (42.03, -118.3, [*USA, "Oregon"]),
        (41.97, -118.3, [*USA, "Nevada"]),
        (48.9, -113.9, [*USA, "Montana"]),
        (49.1, -113.9, ["North America", "Canada", "Alberta"]),
        (44.3, -68.1, [*USA, "Maine"]),  # on a boat
        (43.735, 7.421, ["Europe", "Monaco"]),
    ],
)
def test_borders_settle_the_country_and_the_region(lat, lon, path):
    [place] = locate(np.array([lat]), np.array([lon])).tolist()
    assert [above.name for above in reversed(lineage(place))][: len(path)] == path


def test_a_landmark_stands_under_its_place_and_under_its_kind(learn):
    lake = {"lat": 42.94, "lon": -122.1}
    photos = [{"tags": "craterlake oregon lake bear"} | lake] * 30 + [{"tags": "lake maine bear"} | MAINE] * 30
    learned = learn(photos)
    assert learned.path("craterlake", Facet.WHERE) == [*USA, "Oregon", "Crater Lake"]
    assert learned.path("craterlake")[-2:] == ["Lakes", "Crater Lake"]
    assert learned.path("bear", Facet.WHERE) == ["Bears"]  # found in a place, but no place


def test_a_country_is_known_by_its_adjective(learn):
    assert "Italian" in learn([{"tags": "italy"}])["italy"].aliases


def test_an_imported_hierarchy_tells_the_state_from_the_city(learn):
    photos = [{"tags": "newyork newyorkcity", "lat": 40.71, "lon": -74.0}] * 3
    learned = learn(photos, rulings=[Ruling(Action.APPROVE, "tag:newyorkcity", "tag:newyork")])
    assert learned.path("newyorkcity", Facet.WHERE) == [*USA, "New York", "New York City"]
    assert learned["newyork"] == learned["geo:US.NY"]


def test_a_split_name_is_not_rejoined_far_from_where_the_whole_name_is_used():
    words, hawaii, california = ["volcanoes", "park"], {"lat": 19.4, "lon": -155.3}, {"lat": 40.5, "lon": -121.5}
    photos = [(["volcanoespark"], hawaii), (words, hawaii), (words, california), (words, {})]
    corpus = Corpus.from_records(PhotoRecord(id=str(n), tags=tags, **at) for n, (tags, at) in enumerate(photos))
    assert dict(compound_photos(corpus, ["words:volcanoes park"]))["words:volcanoes park"].tolist() == [1, 3]
