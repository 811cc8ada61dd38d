import random

import numpy as np
import pytest

from pipeline.core.categories import Facet, Method
from pipeline.core.filings import SHOWN
from pipeline.core.scoring import Scoring
from pipeline.core.vocabulary import Vocabulary
from pipeline.filing.filer import Filer
from pipeline.index.filters import Tagged, Under

SCENES = {
    "orchard": "apple pear strawberry banana fruit plum dessert cake",
    "desk": "apple laptop computer keyboard monitor desk software screen",
    "marsh": "crane heron egret bird wildlife duck goose feather",
    "site": "crane machine construction scaffolding engine bulldozer girder tool",
    "street": "car truck bus bicycle traffic taxi road van",
    "family": "baby woman man girl boy portrait smile family",
    "pets": "dog cat puppy kitten rabbit hamster pet fur",
    "shore": "lake river sea ocean waterfall stream wave reflection",
}
ODD = ["baby; kitten; puppy; pet", "viper; car; truck; traffic; road", "viper; snake; lizard; wildlife"] * 2


def scene(name):
    words, draw = SCENES[name].split(), random.Random(name)
    return ["; ".join(draw.sample(words, 4)) for _ in range(40)]


@pytest.fixture(scope="module")
def library(train):
    return train([photo for name in SCENES for photo in scene(name)] + ODD)


def having(tag, photos):
    return {photo for photo in photos if tag in photo.split("; ")}


@pytest.mark.parametrize(
    ("tag", "branch", "right", "other_branch", "wrong"),
    [("apple", "fruit", "orchard", "computers", "desk"), ("crane", "birds", "marsh", "tools and machines", "site")],
)
def test_each_photo_takes_the_sense_of_its_company(library, tag, branch, right, other_branch, wrong):
    assert having(tag, library.found(branch)) == having(tag, scene(right))
    assert having(tag, library.found(other_branch)) == having(tag, scene(wrong))


def test_a_make_of_car_is_no_reptile(library):
    assert having("viper", library.found("reptiles")) == {ODD[2]}


@pytest.mark.parametrize("tag", ["apple", "crane", "viper"])
def test_the_tag_as_typed_finds_every_sense(library, tag):
    assert set(library.selected(Tagged(tag))) == having(tag, library.photos)


def test_photos_in_odd_company_come_last_and_are_no_cover(library):
    babies = library.found("babies")
    assert babies[-2:] == [ODD[0]] * 2
    covers = library.catalogue.select().covers("wn:people")
    assert ODD[0] not in [library.photos[key - 1] for key in covers]


def test_a_meant_and_unambiguous_tag_keeps_its_photos_in_odd_company(library):
    photos = library.corpus_of(["heron; laptop; desk; keyboard", "heron; duck; goose; egret"])
    filings = Filer(library.vocabulary).file(photos)
    odd, usual = filings.score[filings.term == filings.terms.index("tag:heron")]
    assert SHOWN <= odd < usual - 0.1


def test_one_owner_s_photos_do_not_fill_the_first_screen(train):
    many, others = [("heron; egret; bird", "prolific")] * 30, [(f"heron; duck; tag{n}", f"{n}") for n in range(8)]
    library = train(many + others + scene("marsh") + scene("street"))
    assert library.selected(Under("wn:herons"))[:12].count(many[0]) <= 3


def test_a_photo_alone_is_filed_as_among_all_by_the_stored_vocabulary(library, tmp_path):
    library.vocabulary.save(tmp_path / "stored")
    filer, whole = Filer(Vocabulary.load(tmp_path / "stored")), library.filings
    for row in range(0, len(library.photos), 23):
        alone, mine = filer.file(library.corpus_of([library.photos[row]])), whole.row == row
        expected = dict(zip(np.array(whole.terms)[whole.term[mine]], whole.score[mine], strict=True))
        assert dict(zip(np.array(alone.terms)[alone.term], alone.score, strict=True)) == pytest.approx(expected)


def test_the_papers_method_scores_nothing(train):
    library = train(scene("desk") + scene("orchard"), method=Method.PAPER)
    assert library.vocabulary.scoring == Scoring()
    assert (library.filings.score == 1).all()


def test_a_sunset_is_a_time_and_a_sky(train):
    library = train(["sunset; sky; clouds", "sunset; beach", "rainbow", "night"] * 3)
    assert library.path("sunset")[-1] == "Sky and clouds"
    assert library.path("sunset", Facet.WHEN) == ["Times of day"]
