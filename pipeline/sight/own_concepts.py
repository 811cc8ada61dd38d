"""Looking for the library's own concepts, such as a kind of bird or dish that the built-in things lack."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pipeline.core.categories import Category, Facet
from pipeline.core.sightings import SEEN_ODDS, Check, Logs, chunks, from_logs, to_logs
from pipeline.core.terms import SEEN, tag_term
from pipeline.core.vocabulary import Concept
from pipeline.knowledge.siglip import SIGLIP, WIDTH, TextEncoder, to_bytes, unit
from pipeline.knowledge.wordnet import wordnet
from pipeline.sight import store
from pipeline.sight.evidence import text_inputs
from pipeline.sight.joining import Lineages
from pipeline.sight.pictures import Pictures
from pipeline.sight.things import question_vector
from pipeline.sight.weights import log_odds

_MOST_CONCEPTS = 400
_LEAST_EXAMPLES = 3
_LEAST_FOUND = 1 / 3
_SPECIES = (Category.ANIMAL, Category.PLANT, Category.FOOD)
_OBJECTS = (Category.ARTIFACT, Category.OBJECT, Category.PHENOMENON, Category.SUBSTANCE)
_ROOTS = {"wn:animals", "wn:plants", "wn:foodanddrink", "wn:drinks", "wn:landandwater", "wn:skyandweather"}
_ROOTS |= {"wn:buildingsandplaces", "wn:transport", "wn:art", "wn:things"}
_MARGIN = 1  # nobody has chosen these names for what they show, so they need more evidence than the built-in ones


class OwnConcept(NamedTuple):
    concept: Concept
    parent: int  # the column of the nearest thing above it, or -1
    odds: Logs  # by picture


def own_concepts(lineages: Lineages, checks: Mapping[str, Check], pictures: Pictures) -> list[OwnConcept]:
    """The most used of those whose name finds a good part of the photos that are tagged with it."""
    concepts = {one.id: one for tag in pictures.corpus.tags if (one := lineages.concepts.get(tag_term(tag)))}
    examples = {
        name: rows
        for name, concept in concepts.items()
        if not any(term.startswith(SEEN) for term in concept.terms)
        and len(rows := pictures.tagged(concept)) >= _LEAST_EXAMPLES
        and _can_be_seen(lineages, concept)
    }
    names = sorted(examples, key=lambda name: (-len(examples[name]), name))[:_MOST_CONCEPTS]
    found = []
    for name, odds in zip(names, _odds([concepts[name].label for name in names], pictures).T, strict=True):
        # Only where the thing above it is seen, so that a slip here never reaches the upper branches.
        parent = checks[name].column if name in checks else -1
        odds = np.minimum(odds, pictures.odds[:, parent]) if parent >= 0 else odds
        if np.mean(from_logs(odds[examples[name]]) >= SEEN_ODDS) >= _LEAST_FOUND:
            found.append(OwnConcept(concepts[name], parent, odds))
    return found


def _can_be_seen(lineages: Lineages, concept: Concept) -> bool:
    """Never a person, a trait or a particular place: only kinds of living things, food, and everyday objects."""
    if concept.seeded or lineages.is_particular(concept) or concept.category not in (*_SPECIES, *_OBJECTS):
        return False
    common = any(sense.lemma.islower() for sense in wordnet().lookup(lineages.english(concept.id))[:1])
    placed = not _ROOTS.isdisjoint(lineages.upward(concept, Facet.WHAT)[-1].terms)
    return placed and (common or concept.category in _SPECIES)


def _odds(labels: Sequence[str], pictures: Pictures) -> Logs:
    """Pictures × labels."""
    vectors = unit(_vectors([label.lower() for label in labels]))
    odds = np.empty((len(pictures.looks), len(labels)), np.int8)
    for rows in chunks(len(odds)):
        inputs = text_inputs(unit(pictures.looks[rows]) @ vectors.T, pictures.rivals[rows, None])
        odds[rows] = to_logs(log_odds("text", inputs) - _MARGIN)
    return odds


def _vectors(questions: list[str]) -> NDArray[np.int8]:
    """Without the model, a new question gets a vector that matches nothing: publishing must not depend on it."""
    known = store.read_questions()
    if (new := [question for question in questions if question not in known]) and SIGLIP.find():
        encoder = TextEncoder()
        known |= {question: to_bytes(question_vector(encoder, question)) for question in new}
        store.write_questions({question: known[question] for question in questions})
    return np.array([known.get(question, np.zeros(WIDTH, np.int8)) for question in questions]).reshape(-1, WIDTH)
