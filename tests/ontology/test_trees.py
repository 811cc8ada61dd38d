from collections import Counter
from graphlib import TopologicalSorter

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pipeline.core.categories import Facet
from pipeline.core.corpus import Corpus
from pipeline.core.progress import silent
from pipeline.core.records import PhotoRecord
from pipeline.core.rulings import Action, Ruling
from pipeline.core.shards import in_turn
from pipeline.core.vocabulary import Vocabulary
from pipeline.filing.filer import Filer
from pipeline.ontology.forest import choose_parents
from pipeline.ontology.headings import headings
from pipeline.ontology.model import Judge
from pipeline.usage.contributors import contributors
from pipeline.usage.shares import measure_usage

SPOTS = [{}, {"lat": 42.94, "lon": -122.1}, {"lat": 45.52, "lon": -122.68}, {"lat": 43.66, "lon": -70.26}]
BIRDS = [{"tags": tags} for tags in ["bird heron", "bird gull", "bird heron greyheron", "bear", "bird"] * 6]


def test_kinds_stand_under_everyday_headings(learn):
    assert learn(BIRDS).path("greyheron") == ["Animals", "Birds", "Herons", "grey heron"]


def test_a_heading_with_one_thing_under_it_is_left_out(learn):
    assert learn(BIRDS).path("gull") == ["Animals", "Birds", "gull"]


def test_a_tag_with_the_label_of_a_heading_is_that_heading(learn):
    assert "wn:foodanddrink" in learn([{"tags": "foodanddrink"}])["foodanddrink"].terms


def test_what_has_few_roots():
    assert sum(len(path.seeds) == 1 and path.facet == Facet.WHAT for path in headings().paths) <= 13


def test_the_nearest_true_parent_is_chosen_over_a_likelier_grandparent():
    chances = {2: {0: 0.99, 1: 0.8, 3: 0.4}, 1: {0: 0.9}, 3: {1: 0.9}}
    assert choose_parents(chances, {}, {}, [0.6] * 4) == {1: 0, 2: 1, 3: 1}


@given(
    st.dictionaries(st.integers(0, 7), st.dictionaries(st.integers(0, 7), st.floats(0, 1))),
    st.dictionaries(st.integers(0, 7), st.integers(0, 7)),
)
def test_no_chances_make_a_cycle(chances, fixed):
    parents = choose_parents(chances, fixed, {}, [0.6] * 8)
    TopologicalSorter({child: [parent] for child, parent in parents.items()}).prepare()
    assert all(fixed.get(child) == parent or chances[child][parent] >= 0.6 for child, parent in parents.items())


@settings(max_examples=40)
@given(st.data())
def test_any_library_and_any_rulings_give_sound_trees(learn, data):
    tags = st.sampled_from(learn.tags)
    scenes = st.tuples(st.lists(tags, max_size=6), st.sampled_from(SPOTS), st.integers(1, 8))
    photos = [
        {"tags": " ".join(t)} | spot
        for t, spot, count in data.draw(st.lists(scenes, max_size=12))
        for _ in range(count)
    ]
    first = learn(photos)
    pairs = [(r.child, r.parent) for r in first.trained.relations if not r.seeded or r.confidence < 1]
    pairs += [
        pair
        for concept in first.trained.concepts
        for pair in zip(concept.terms[1:], concept.terms, strict=False)
        if pair[0].startswith("tag:")
    ]
    pairs += [(f"tag:{data.draw(tags)}", f"tag:{data.draw(tags)}") for _ in range(3)]
    actions = st.sampled_from([Action.APPROVE, Action.REJECT, Action.SPLIT])
    ruled = data.draw(st.dictionaries(st.sampled_from(pairs), actions, max_size=6))
    rulings = [Ruling(action, *pair, data.draw(st.sampled_from([None, *Facet]))) for pair, action in ruled.items()]
    learned = learn(photos, rulings=rulings, previous=first.trained)

    vocabulary = learned.vocabulary
    terms = [term for concept in vocabulary.concepts for term in concept.terms]
    assert len(terms) == len(set(terms))
    assert set(terms) >= {f"tag:{tag}" for tag in learned.corpus.tags} | learned.placements.keys()
    ids = {concept.id for concept in vocabulary.concepts if concept.id in concept.terms}
    assert ids >= {*vocabulary.shelves.values(), *(end for r in vocabulary.relations for end in (r.parent, r.child))}
    shown = [relation for relation in vocabulary.relations if relation.confident]
    assert max(Counter((r.child, r.facet) for r in shown).values(), default=1) == 1
    for facet in Facet:
        TopologicalSorter({r.child: [r.parent] for r in shown if r.facet == facet}).prepare()


@pytest.mark.parametrize("ruling", [(Action.APPROVE, "tag:gull", "tag:bear"), (Action.REJECT, "tag:gull", "tag:bird")])
def test_a_decided_relation_is_stored_as_the_model_alone_sees_it(learn, ruling):
    def of_gull(learned):
        return [relation for relation in learned.vocabulary.relations if relation.child == "tag:gull"]

    assert of_gull(learn(BIRDS, rulings=[Ruling(*ruling, Facet.WHAT)])) == of_gull(learn(BIRDS)) != []


def test_rejections_teach_the_model_about_undecided_relations(learn):
    photos = BIRDS + [{"tags": "bear grizzly"}] * 3

    def confidence(learned):
        return next(r.confidence for r in learned.vocabulary.relations if r.child == "tag:grizzly")

    rulings = [Ruling(Action.REJECT, "tag:gull", "tag:bird"), Ruling(Action.REJECT, "tag:greyheron", "tag:heron")]
    assert confidence(learn(photos, rulings=rulings)) < confidence(learn(photos))


def test_lessons_about_a_parent_move_its_other_children_most():
    judge = Judge({"bias": 1.0}, [[50.0]])
    parents, children = np.array([0, 0, 0, 0, 1]), np.arange(2, 7)
    before = judge.probabilities({"bias": np.ones(5)}, parents, children, {})
    after = judge.probabilities({"bias": np.ones(5)}, parents, children, {0: False, 1: False, 2: False})
    assert after[3] + 0.05 < after[4] < before[4]


def test_contributors_are_owners_in_a_community_and_shoots_otherwise():
    def count(owners, days):
        records = (
            PhotoRecord(id="", tags=["a"], owner=f"{n % owners}", taken=f"2015-07-{n % days + 1:02}")
            for n in range(300)
        )
        return len(set(contributors(Corpus.from_records(records))[0]))

    assert (count(owners=50, days=7), count(owners=1, days=7)) == (50, 7)


def test_filing_makes_new_tags_unclassified_concepts():
    filings = Filer(Vocabulary()).file(Corpus.from_records([PhotoRecord(id="1", tags=["Grey Heron"])]))
    assert [(c.id, c.label, c.category) for c in filings.concepts] == [("tag:grey heron", "Grey Heron", None)]


def test_a_photo_with_thousands_of_tags_makes_no_pairs():
    corpus = Corpus.from_records(
        [PhotoRecord(id="1", tags=[f"tag{n}" for n in range(5000)]), PhotoRecord(id="2", tags=["a", "b"])]
    )
    assert measure_usage(corpus.uses, contributors(corpus)[0], in_turn, silent).shares.nnz == 4
