"""Distant supervision: labels that cost nothing, for kinds of tag that the labelled samples have too few of."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from pipeline.classify.best import Case
from pipeline.classify.dictionary import meanings
from pipeline.classify.evidence import COLUMN, Evidence
from pipeline.classify.species import LIVING, UNKNOWN_GENUS
from pipeline.evaluation.labels import TagLabel

# What reference works say of a name as a whole.
_MASKED = frozenset(
    {
        "senses",
        "first sense",
        "visible senses",
        "broad senses",
        "named senses",
        "article",
        "article senses",
        "same words",
    }
    | {"in wordnet", "ambiguity", "inflected", "proper", "links", "article read", "capitalised link"}
)


def species_labels(tags: list[str], case: Case) -> Iterator[TagLabel]:
    """Names of several words that WordNet knows only as an animal or only as a plant."""
    for tag, phrase in zip(tags, case.phrases, strict=True):
        categories = {meaning.category for meaning in meanings(phrase.key)}
        if len(phrase.words) > 1 and len(categories) == 1 and categories <= set(LIVING) and not phrase.machine:
            yield TagLabel(categories.pop(), tag)


def as_if_unknown(evidence: Evidence) -> Evidence:
    """The evidence there would be if no reference work had the name, nor, for every other Latin name, its genus."""
    witnesses = {name: witness for name, witness in evidence.witnesses.items() if name not in _MASKED}
    species, opener = witnesses["species"].votes.copy(), witnesses["opener senses"].votes.copy()
    forgotten = np.flatnonzero(species.max(axis=1) == 1)[::2]
    opener[forgotten] = 0
    species[np.ix_(forgotten, [COLUMN[category] for category in LIVING])] = UNKNOWN_GENUS
    for name, votes in {"species": species, "opener senses": opener}.items():
        witnesses[name] = replace(witnesses[name], votes=votes)
    return Evidence(witnesses, {name: values for name, values in evidence.facts.items() if name not in _MASKED})


def sense_labels(tags: list[str], case: Case) -> Iterator[TagLabel]:
    """Ambiguous tags whose photos leave no doubt, so that the model learns to let a library overrule the dictionary."""
    for row, candidates in case.candidates.items():
        first, second, *_ = sorted(candidates, key=lambda candidate: -candidate.support)
        if first.support >= max(0.4, 4 * second.support) and first.voices >= 2:
            yield TagLabel(first.homonym.category, tags[row])
