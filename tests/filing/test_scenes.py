import random

import pytest

from pipeline.core.filings import Ground
from pipeline.index.filters import Tagged

SCENES = {
    "woods": "tree oak pine trunk moss fern leaves path",
    "street": "car truck bus bicycle traffic taxi van motorcycle",
    "family": "baby woman man girl boy portrait smile family",
    "pets": "dog cat puppy kitten rabbit hamster pet fur",
    "kitchen": "bread cheese cake soup pizza salad pasta pie",
    "desk": "laptop computer keyboard monitor desk phone book pen",
}
WOODED, IN_TOWN = "forest; moss; fern", "forest; car; taxi; bus; truck; traffic"
ODD = "rabbit; laptop; keyboard; monitor; desk; computer; phone; book; pen"


def photos(*idle):
    draw = random.Random(0)
    plain = ["; ".join([*draw.sample(words.split(), 3), *idle]) for words in SCENES.values() for _ in range(40)]
    forests = [f"forest; {tree}; {floor}" for tree in ("tree", "oak", "pine") for floor in ("moss", "fern", "leaves")]
    return [*plain, *forests * 2, WOODED, IN_TOWN, ODD]


@pytest.fixture(scope="module")
def shared(train):
    return train(photos("nikon", "abigfave"))


@pytest.fixture(scope="module")
def catalogue(train):
    return train(photos())


def test_a_forest_shows_trees_unless_its_company_says_otherwise(shared):
    trees = shared.found("trees")
    assert WOODED in trees
    assert IN_TOWN not in trees
    filings = shared.catalogue.filings(shared.photos.index(WOODED) + 1)
    assert {one.concept.label for one in filings if one.ground == Ground.SCENE} == {"Trees", "Plants"}


def test_a_catalogue_names_all_that_is_there(catalogue):
    assert WOODED not in catalogue.found("trees")


def test_a_casual_tag_in_the_wrong_company_is_left_out_but_a_catalogue_s_term_stays(shared, catalogue):
    assert ODD not in shared.found("animals")
    assert ODD in shared.selected(Tagged("rabbit"))
    assert ODD in catalogue.found("animals")


def test_a_phrase_is_doubted_where_its_last_word_has_two_senses(train):
    on_the_road, wild = "killer mustang; car; traffic; taxi; van", "young mustang; dog; rabbit; fur"
    both = ["mustang; car; traffic; van", "mustang; truck; taxi; bus", "mustang; dog; fur", "mustang; cat; rabbit"]
    library = train([*photos("nikon", "abigfave"), *both * 2, on_the_road, wild])
    assert wild in library.found("animals")
    assert on_the_road not in library.found("animals")


def test_a_word_for_people_beside_an_animal_is_said_of_the_animal(train):
    library = train([*photos("nikon", "abigfave"), kitten := "baby; kitten; fur", child := "baby; smile"])
    assert child in library.found("people")
    assert kitten not in library.found("people")
    assert kitten in library.selected(Tagged("baby"))


def test_in_a_catalogue_a_baby_beside_an_animal_is_a_baby(train):
    assert "baby; kitten" in train([*photos(), "baby; kitten"]).found("people")


def test_an_animal_that_is_eaten_is_no_animal_among_dishes(train):
    eaten, sweets, swimming = "duck; soup; salad; bread", "gummy bears; cake; candy; pie", "duck; dog"
    library = train([*photos(), eaten, sweets, swimming, birthday := "dog; cake; pie"])
    assert {eaten, sweets, swimming, birthday} & set(library.found("animals")) == {swimming, birthday}
