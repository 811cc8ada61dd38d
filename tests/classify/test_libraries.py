"""Tags read in the light of their library."""

import numpy as np
import pytest

from pipeline.classify import best
from pipeline.classify.lessons import category_lessons
from pipeline.classify.model import shipped_model
from pipeline.classify.senses import assign_senses
from pipeline.classify.splitting import Splitter
from pipeline.classify.tags import classify_tags
from pipeline.core.categories import Category, Method
from pipeline.core.corpus import Corpus
from pipeline.core.records import PhotoRecord
from pipeline.core.rulings import Action, Ruling
from pipeline.core.terms import sense_term, tag_term
from pipeline.wikipedia.model import TagModel

ISTANBUL, PARIS = {"lat": 41.01, "lon": 28.97}, {"lat": 48.86, "lon": 2.35}


def corpus_of(photos):
    """Each photo is its tags, or its tags and other fields, and has an owner of its own."""
    pairs = [(photo, {}) if isinstance(photo, str) else photo for photo in photos]
    return Corpus.from_records(
        PhotoRecord(id=str(number), tags=tags.split(), **{"owner": f"owner {number}", **fields})
        for number, (tags, fields) in enumerate(pairs)
    )


def readings_of(corpus, rulings=(), method=Method.BEST):
    return {
        reading.tag: reading for reading in classify_tags(corpus, TagModel.starter(), method, category_lessons(rulings))
    }


def meant(corpus, readings, tag):
    """The category of the tag on each photo that has it."""
    placements = assign_senses(corpus, list(readings.values()))
    found = dict.fromkeys(corpus.uses[:, [corpus.tag_index[tag]]].nonzero()[0].tolist(), readings[tag].category)
    for sense in readings[tag].senses:
        found |= dict.fromkeys(placements.get(sense_term(tag, sense.category), ()), sense.category)
    return list(found.values())


def categorise(tag, category):
    return Ruling(Action.CATEGORISE, tag_term(tag), category=category)


@pytest.mark.parametrize("method", Method)
@pytest.mark.parametrize("photos", [[], [""], ["dog"], ["!!! 😀 a:b="]])
def test_the_smallest_libraries(photos, method):
    corpus = corpus_of(photos)
    readings = readings_of(corpus, method=method)
    assert list(readings) == corpus.tags
    assert assign_senses(corpus, list(readings.values())) == {}


@pytest.mark.parametrize(
    ("tag", "photos"),
    [
        ("turkey", {"istanbul mosque": "location", "ankara": "location", "dinner gravy": "food", "bird": "animal"}),
        ("java", {"indonesia volcano": "location object", "jakarta": "location object", "coffee cup": "food"}),
        ("phoenix", {"arizona": "location", "scottsdale": "location", "bird fire": "person"}),
        ("crane", {"bird wetland": "animal", "heron": "animal", "derrick harbour": "artifact"}),
    ],
)
def test_each_photo_has_its_own_sense(tag, photos):
    corpus = corpus_of([f"{tag} {companions} {number}" for number in range(3) for companions in photos])
    for category, accepted in zip(meant(corpus, readings_of(corpus), tag), [*photos.values()] * 3, strict=True):
        assert category in accepted.split()


def test_the_library_s_usage_picks_the_usual_sense():
    assert readings_of(corpus_of(["chicken bird farm"] * 4))["chicken"].category == "animal"
    assert readings_of(corpus_of(["chicken dinner rice"] * 4))["chicken"].category == "food"


def test_initials_follow_the_name_that_they_stand_for():
    reading = readings_of(corpus_of(["cvnp cuyahogavalleynationalpark"] * 3 + ["tree"]))["cvnp"]
    assert (reading.category, reading.label) == ("location", "CVNP")


def test_senses_reach_new_photos_and_yield_to_a_position():
    readings = readings_of(corpus_of(["turkey istanbul"] * 6 + ["turkey dinner"] * 2))
    later = corpus_of(["turkey dinner", ("turkey dinner", ISTANBUL), "turkey dinner istanbul", "turkey novel"])
    assert meant(later, readings, "turkey") == ["food", "location", "location", "location"]


@pytest.mark.parametrize(("place", "companions"), [("berlin", "car street"), ("bologna", "wine pasta")])
def test_a_place_keeps_its_photos_of_cars_and_food(place, companions):
    reading = readings_of(corpus_of([f"{place} {companions}"] * 3))[place]
    assert (reading.category, reading.senses) == ("location", ())


def test_a_common_word_is_not_taken_for_a_town_of_that_name():
    readings = readings_of(corpus_of(["sunrise florida miami"] * 5 + ["sunrise mountain"] * 5))
    assert (readings["sunrise"].category, readings["sunrise"].senses) == ("time", ())


def test_an_unknown_name_is_likelier_a_place_if_many_owners_use_it_at_one_spot():
    def chance_of_place(positions):
        scenery = [("tree sky", {"lat": lat, "lon": 3.0 * lat}) for lat in range(-40, 40, 2)]
        reading = readings_of(corpus_of([*scenery, *(("brelwick", position) for position in positions)]))["brelwick"]
        return reading.confidence * ((reading.category or reading.guess) == "location")

    assert chance_of_place([PARIS] * 8) > chance_of_place([{"lat": 9.0 * n, "lon": 20.0 * n} for n in range(8)]) + 0.2


@pytest.mark.parametrize("method", Method)
def test_a_decided_tag_is_read_as_if_it_were_not(method):
    corpus = corpus_of(["dog", "dogs"])
    rulings = [categorise("dog", Category.FOOD), categorise("dogs", Category.FOOD), categorise("gone", Category.ACT)]
    assert readings_of(corpus, rulings, method) == readings_of(corpus, method=method)


def test_decisions_teach_the_model_about_related_tags():
    corpus = corpus_of([f"{colour}zorbel" for colour in ("red", "spotted", "little", "crested")])
    rulings = [categorise(tag, Category.ANIMAL) for tag in ("redzorbel", "spottedzorbel")]
    assert readings_of(corpus)["littlezorbel"].category != "animal"
    assert readings_of(corpus, rulings)["littlezorbel"].category == "animal"


def test_a_huge_library_is_judged_by_a_sample_and_keeps_every_tag(monkeypatch):
    monkeypatch.setattr(best, "MOST_PHOTOS", 5)
    corpus = corpus_of([("turkey heron", PARIS)] * 30 + ["tulip crane"])
    assert readings_of(corpus)["tulip"].category == "plant"


def test_a_photo_with_too_many_tags_is_no_evidence_but_its_tags_are_read(monkeypatch):
    monkeypatch.setattr(best, "MOST_TAGS", 2)
    readings = readings_of(corpus_of(["tulip turkey dinner"]))
    assert (readings["tulip"].category, readings["turkey"].senses) == ("plant", ())


def test_the_shipped_weights_are_those_of_the_evidence_that_is_gathered():
    corpus, model = corpus_of([("turkey istanbul", ISTANBUL)]), shipped_model()
    library = best.LibraryUsage.measure(corpus)
    case = best.with_photos(best.from_words(corpus.spellings, TagModel.starter()), library)
    evidence = best.with_other_tags(case, library, model, {}).evidence
    assert sorted(evidence.signals) == list(model.signals)
    assert np.isin(list(evidence.facts), model.facts).all()


def test_initials_are_split_off_only_in_a_library_that_spells_them_out():
    names = ["zion", "acadia", "yosemite"]
    tags = [*names, *(f"{name}np" for name in names)]
    assert Splitter(dict.fromkeys(tags, 1)).split("zionnp") == ["zionnp"]
    tags += [f"{name}nationalpark" for name in names]
    assert Splitter(dict.fromkeys(tags, 1)).split("zionnp") == ["zion", "np"]
