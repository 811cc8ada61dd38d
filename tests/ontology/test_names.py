"""What a name's own words say of its parent, with the real classifier."""

import pytest

from pipeline.classify.tags import classify_tags
from pipeline.core.categories import Facet, Method
from pipeline.core.corpus import Corpus
from pipeline.core.records import PhotoRecord
from pipeline.core.terms import normalise, tag_term
from pipeline.ontology.build import Thresholds, build_vocabulary
from pipeline.ontology.forest import line
from pipeline.wikipedia.model import TagModel

SUBJECTS = ["river", "boat, sailing", "tree", "hill", "woman", "townscape", "cloud", "horse", "road", "church", "sea"]
CATALOGUE = {
    "Italy": ["Rome - non-specific", "Rome, Janiculum", "Rome, Forum", "Venice, Molo", "Venice - non-specific"],
    "England": ["Oxford, Radcliffe Camera", "Oxford - non-specific", "Barlow, Phyllida"],
    "Belgium": ["Waterloo, Battle, 18 Jun 1815", "Waterloo - non-specific"],
}


def trees_of(photos):
    corpus = Corpus.from_records(PhotoRecord(id=str(n), owner=f"owner {n}", **at) for n, at in enumerate(photos))
    readings = classify_tags(corpus, TagModel.starter(), Method.BEST)
    vocabulary = build_vocabulary(corpus, readings, {}, Method.BEST, Thresholds())
    concepts = {term: concept for concept in vocabulary.concepts for term in concept.terms}

    def above(tag, facet=Facet.WHERE):
        parents = {r.child: r.parent for r in vocabulary.relations if r.confident and r.facet == facet}
        return [concepts[id].label for id in line(concepts[tag_term(normalise(tag))].id, parents)][1:]

    return above


@pytest.fixture(scope="module")
def catalogue():
    terms = [[area, term] for area, terms in CATALOGUE.items() for term in terms] * 3
    return trees_of({"tags": [*pair, *SUBJECTS[n % 9 :][:3]]} for n, pair in enumerate(terms))


@pytest.mark.parametrize(
    ("term", "parent"),
    [
        ("Rome, Janiculum", "Rome"),
        ("Rome, Forum", "Rome"),
        ("Venice, Molo", "Venice"),
        ("Oxford, Radcliffe Camera", "Oxford"),
    ],
)
def test_a_catalogue_term_stands_in_the_place_that_it_names(catalogue, term, parent):
    assert catalogue(term)[:1] == [parent]


@pytest.mark.parametrize("term", ["Barlow, Phyllida", "Waterloo, Battle, 18 Jun 1815"])
def test_a_person_or_an_event_with_a_towns_name_is_not_in_that_town(catalogue, term):
    assert catalogue(term) == []


def test_a_famous_town_is_not_put_in_a_country_that_another_tag_is_the_code_of():
    above = trees_of([{"tags": ["toronto", "grd", "ricoh"]}] * 3 + [{"tags": ["street", "night"]}] * 3)
    assert above("toronto")[:2] == ["Ontario", "Canada"]


def test_a_phrase_is_a_kind_of_its_last_word_only_if_it_is_one_name():
    run_together = "fence potato harbor santa cruz island pacific ocean"
    walks = [{"tags": ["emory peak trail", "trail", "hiking", "texas"]}] * 6
    above = trees_of([*walks, *[{"tags": ["ocean", "pacific ocean", "waves"]}] * 6, {"tags": [run_together, "fence"]}])
    assert above("emory peak trail", Facet.WHAT)[0] == "Trails"
    assert above(run_together, Facet.WHAT) == []


def test_gear_that_is_only_used_with_a_maker_s_cameras_is_not_the_maker_s():
    above = trees_of(
        [{"tags": ["nikon", "d90", "nikond90", "50mm", "nikon50mm", "ab800"]}] * 9 + [{"tags": ["nikon"]}] * 9
    )
    assert "Nikon" in above("d90", Facet.WHAT)
    assert "Nikon" not in above("50mm", Facet.WHAT) + above("ab800", Facet.WHAT)


def test_a_saying_is_no_kind_of_its_last_word():
    above = trees_of([{"tags": ["mine", "gold mine", "all mine", "tunnel"]}] * 6 + [{"tags": ["mine", "tunnel"]}] * 6)
    assert above("gold mine", Facet.WHAT)[0] == "Mine"
    assert "Mine" not in above("all mine", Facet.WHAT)
