from itertools import permutations

import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from scipy.sparse import csr_array

from pipeline.core.categories import Facet, Method
from pipeline.core.shards import in_turn
from pipeline.ontology.candidates import find_candidates
from pipeline.ontology.subsumption import best_paths, prune_and_reinforce
from pipeline.usage import counting


def random_uses(seed, photos):
    """Each tag tends to bring the one before it along, so that many pairs lie near any threshold."""
    random = np.random.default_rng(seed)
    table = random.random((photos, 8)) < random.random(8) * 0.5
    for tag in range(7, 0, -1):
        table[:, tag - 1] |= table[:, tag] & (random.random(photos) < random.uniform(0.5, 1))
    return table, random.integers(-1, 6, photos).astype(np.int32)


def by_definition(table, owner, t, min_photos, min_owners):
    rows = [set(np.flatnonzero(column & (table.sum(axis=1) >= 2))) for column in table.T]
    owners = [{owner[row] if owner[row] >= 0 else -1 - row for row in tagged} for tagged in rows]
    tags = [tag for tag in range(8) if len(rows[tag]) >= min_photos and len(owners[tag]) >= min_owners]
    return {
        (x, y)
        for x, y in permutations(tags, 2)
        if len(rows[x] & rows[y]) / len(rows[y]) >= t > len(rows[x] & rows[y]) / len(rows[x])
    }


@given(
    st.integers(0, 999), st.integers(0, 400), st.sampled_from([0.3, 0.7, 0.8, 1]), st.integers(1, 12), st.integers(1, 9)
)
def test_candidates_are_exactly_those_of_the_rule(seed, photos, t, min_photos, min_owners):
    table, owner = random_uses(seed, photos)
    found = find_candidates(csr_array(table), owner, t, min_photos, min_owners)
    assert set(zip(found.parent, found.child, strict=True)) == by_definition(table, owner, t, min_photos, min_owners)


def test_shards_give_the_same_candidates_and_leave_nothing_behind(monkeypatch, data):
    table, owner = random_uses(1, 400)
    monkeypatch.setattr(counting, "SHARD_SIZE", 50)
    counted = []

    def fan_out(job, shards, progress):
        counted.extend(shards)
        return in_turn(job, shards, progress)

    found = find_candidates(csr_array(table), owner, 0.7, 5, 2, fan_out)
    assert set(zip(found.parent, found.child, strict=True)) == by_definition(table, owner, 0.7, 5, 2) != set()
    assert len(counted) > 2
    assert list(data.glob("shards/*")) == []


def test_a_grandparent_is_pruned_and_reinforces_the_path():
    weights = prune_and_reinforce({2: {0: 0.9, 1: 0.8, 3: 0.95}, 1: {0: 0.85}})
    assert weights == {2: {1: 0.8 + 0.9, 3: 0.95}, 1: {0: 0.85 + 0.9}}
    assert best_paths(weights, {1: 50, 2: 10}) == {1: 0, 2: 1}


PHOTOS = [
    {"tags": tags} for tags in ["oregon craterlake", "oregon portland", "oregon bear", "bird heron", "bird birds"] * 10
]


def test_the_paper_keeps_large_trees_whole_and_adds_nothing(learn):
    learned = learn([photo | {"taken": "2015-07-04", "lat": 45.5, "lon": -122.7} for photo in PHOTOS], Method.PAPER)
    assert learned.path("bear", Facet.WHERE) == ["Oregon", "bear"]
    assert learned.path("heron") == ["heron"]  # a doubleton
    assert [concept.terms for concept in learned.vocabulary.concepts] == [
        (f"tag:{tag}",) for tag in learned.corpus.tags
    ]
    assert learned.placements == {}


def test_one_owner_is_not_enough_for_the_paper_unless_the_threshold_says_so(learn):
    photos = [photo | {"owner": "ann"} for photo in PHOTOS]
    assert learn(photos, Method.PAPER).vocabulary.relations == []
    assert len(learn(photos, Method.PAPER, min_owners=1).vocabulary.relations) == 3
