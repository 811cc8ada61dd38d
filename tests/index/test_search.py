"""Suggestions, lookups and the words of titles."""

import pytest

from pipeline.core.categories import Category, Facet
from pipeline.core.vocabulary import Concept, Relation, Vocabulary
from pipeline.index.attributes import Attribute
from pipeline.index.filters import Tagged, Under, Words
from pipeline.index.tree import Tree
from tests.index.indexing import photo, snapshot_of

CONCEPTS = [
    Concept("tag:nyc", "New York City", ("tag:nyc", "tag:newyorkcity"), Category.LOCATION, aliases=("Big Apple",)),
    Concept("tag:saopaulo", "São Paulo", ("tag:saopaulo",), Category.LOCATION),
    Concept("tag:shenandoah", "Shenandoah", ("tag:shenandoah",), Category.LOCATION),
    Concept("tag:church", "Church", ("tag:church",), Category.ARTIFACT),
    Concept("tag:churchill", "Churchill", ("tag:churchill",), Category.PERSON),
    Concept("tag:bird", "Bird", ("tag:bird",), Category.ANIMAL),
    Concept("tag:eagle", "Eagle", ("tag:eagle",), Category.ANIMAL),
    Concept("tag:baldeagle", "Bald Eagle", ("tag:baldeagle",), Category.ANIMAL),
]
PHOTOS = [
    photo("nyc church", title="St. Mary's Café, at dusk", owner="Ann Lee"),
    photo("newyorkcity", title="IMG_2041", description="CAFE\nterrace", owner="Bo"),
    photo("saopaulo churchill 🦅", title="東京タワーの夜"),
    photo("shenandoah churchill baldeagle", title="हिन्दी भाषा"),
    photo("bird eagle c++"),
]


@pytest.fixture(scope="module")
def catalogue(tmp_path_factory):
    pairs = [("tag:bird", "tag:eagle"), ("tag:eagle", "tag:baldeagle")]
    relations = [Relation(*pair, Facet.WHAT, "induced", 0.9, True) for pair in pairs]
    vocabulary = Vocabulary(concepts=CONCEPTS, relations=relations)
    return Tree(snapshot_of(tmp_path_factory.mktemp("search") / "index", PHOTOS, vocabulary)).catalogue(admin=False)


@pytest.mark.parametrize(
    ("typed", "labels"),
    [
        ("new y", ["New York City"]),
        ("york", ["New York City"]),
        ("big apple", ["New York City"]),
        ("SAO", ["São Paulo"]),
        ("church", ["Church", "Churchill"]),
        ("chur", ["Churchill", "Church"]),
        ("eagles", ["Eagle", "Bald Eagle"]),
        ("shenadoah", ["Shenandoah"]),
        ("shanendoah", ["Shenandoah"]),
        ("shne", ["Shenandoah"]),
        ("khurch", ["Church"]),
        ("🦅", ["🦅"]),
        ("", []),
        ("\ud800 \x00", []),
        ("z" * 500, []),
    ],
)
def test_suggestions(catalogue, typed, labels):
    assert [value.concept.label for value in catalogue.select().suggest(typed)] == labels


def test_suggestions_are_counted_within_the_selection(catalogue):
    values = catalogue.select([Under("tag:shenandoah")]).suggest("chur")
    assert [(value.concept.label, value.count) for value in values] == [("Churchill", 1)]


@pytest.mark.parametrize(
    ("phrase", "ids"),
    [("new york city", ["tag:nyc"]), ("Churches", ["tag:church"]), ("york", []), ("são-paulo", ["tag:saopaulo"])],
)
def test_a_phrase_is_looked_up_as_a_whole(catalogue, phrase, ids):
    assert [node.id for node in catalogue.lookup(phrase)] == ids


@pytest.mark.parametrize(
    ("text", "count"), [("New York City", 2), ("NYC", 2), ("C++", 1), ("c#", 0), ("birds", 2), ("york", 0)]
)
def test_a_tag_filter_falls_back_on_names(catalogue, text, count):
    assert catalogue.select([Tagged(text)]).count == count


def test_a_branch_is_searched_at_every_depth(catalogue):
    def found(facet, parent):
        return [value.concept.label for value in catalogue.select().branch(facet, parent, search="eag").values]

    assert found(Facet.WHAT, "tag:bird") == found(Facet.WHAT, None) == ["Eagle", "Bald Eagle"]
    assert found(Facet.WHAT, "tag:church") == found(Facet.WHERE, None) == found(None, None) == []


def test_owners_are_searched_by_any_word(catalogue):
    assert [tally.name for tally in catalogue.select().values(Attribute.OWNER, search="lee").values] == ["Ann Lee"]


@pytest.mark.parametrize(
    ("text", "ids"),
    [
        ("café", [1, 2]),
        ("marys dusk", [1]),
        ("img 2041 terrace", [2]),
        ("東京", [3]),
        ("भाषा", [4]),
        ("caf", []),
        ("!", []),
    ],
)
def test_words_are_found_whatever_their_case_accents_and_script(catalogue, text, ids):
    assert catalogue.select([Words(text)]).page().ids == ids
