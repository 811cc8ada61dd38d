import pytest

from pipeline.classify.tags import classify_tags
from pipeline.core.categories import Category, Method
from pipeline.core.corpus import Corpus
from pipeline.core.records import PhotoRecord
from pipeline.wikipedia.model import TagModel

WORDS = """heron gull umbrella ladder violin bucket sunset carrot kitten puppy bicycle chimney curtain lizard teapot
strawberry elephant envelope fireplace giraffe helmet microscope"""
PLACES = """Paris London Vienna Madrid Lisbon Oslo Dublin Prague Warsaw Munich Naples Venice Geneva Zurich Hamburg
Budapest Stockholm Helsinki Amsterdam Copenhagen Glasgow Edinburgh"""


def category(tag, photos):
    """Each photo is its tags, or a pair of those and its owner."""
    pairs = [(photo, f"owner {n}") if isinstance(photo, str) else photo for n, photo in enumerate(photos)]
    corpus = Corpus.from_records(PhotoRecord(id="", tags=tags.split(), owner=owner) for tags, owner in pairs)
    return classify_tags(corpus, TagModel.starter(), Method.BEST)[corpus.tag_index[tag]].category


@pytest.mark.parametrize(("case", "expected"), [(str, Category.LOCATION), (str.title, Category.FOOD)])
def test_a_capital_makes_a_place_only_where_words_have_none(case, expected):
    assert category("sandwich", [*case(WORDS).split(), *PLACES.split(), "Sandwich"]) == expected


@pytest.mark.parametrize(("beside", "expected"), [("instagramapp", Category.NOISE), ("london", Category.LOCATION)])
def test_a_filter_s_name_is_noise_only_beside_its_app(beside, expected):
    assert category("mayfair", [*WORDS.split() * 2, *[f"mayfair {beside}"] * 6]) == expected


def test_an_owner_s_own_name_is_noise():
    signed = [(f"{word} citymuseum", "City Museum") for word in WORDS.split()[:5]]
    assert category("citymuseum", [*WORDS.split() * 3, *signed]) == Category.NOISE
    assert category("citymuseum", [*WORDS.split() * 3, *(tags for tags, _ in signed)]) == Category.ARTIFACT
