from collections import Counter

import numpy as np

from pipeline.core.text import squash
from pipeline.ontology.headings import headings
from pipeline.sight.things import QUESTION_VECTORS, things


def test_every_question_has_its_vector_and_no_other_ships():
    assert np.load(QUESTION_VECTORS)["questions"].tolist() == sorted(things().questions), "run training/things.py"


def test_no_two_things_share_a_term():
    assert [term for term, count in Counter(thing.term for thing in things().all).items() if count > 1] == []


def test_a_thing_that_is_a_heading_is_listed_as_one():
    labels = {squash(path.seeds[0].label).removesuffix("s") for path in headings().paths}
    names = [squash(thing.names[0]).removesuffix("s") for thing in things().all if not thing.is_heading]
    assert labels.intersection(names) == set()


def test_of_people_it_tells_only_how_many_and_whether_they_are_children():
    people = {thing.path.seeds[0].label for thing in things().all if thing.path.seeds[-1].term == "wn:people"}
    assert people == {"People", "Crowd", "Portraits", "Children", "Babies"}
    assert {thing.path.facet for thing in things().all} == {"what", "when"}
