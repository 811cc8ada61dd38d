"""Distant supervision: tags whose category is sure from one kind of evidence teach the worth of the other kinds."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from random import Random

import numpy as np

from pipeline.classify.best import Case
from pipeline.classify.evidence import CATEGORIES, COLUMN, Signal, TagEvidence
from pipeline.classify.meanings import meanings
from pipeline.classify.species import LIVING, UNKNOWN_GENUS
from pipeline.core.categories import Category
from pipeline.evaluation.labels import TagLabel

# What reference works say of a name as a whole.
_OF_THE_NAME = frozenset(
    {"senses", "first sense", "visible senses", "broad senses", "named senses", "article", "article senses"}
    | {"in wordnet", "ambiguity", "inflected", "proper", "instance", "links", "article read", "capitalised link"}
    | {"place", "taken there", "usual place name", "large area", "namesakes", "same words", "decided words"}
)
_OF_THE_WORDS = frozenset(
    {"head senses", "head visible senses", "head broad senses", "listed head", "title"}
    | {"head in wordnet", "head ambiguity", "sound", "rarest word", "english"}
)


def sure_labels(tags: Sequence[str], case: Case) -> Iterator[TagLabel]:
    """Compounds that WordNet knows only as an animal or a plant, and towns in which their photos were taken."""
    taken_there = case.evidence.signals.get("taken there")
    for row, (tag, phrase) in enumerate(zip(tags, case.phrases, strict=True)):
        categories = {meaning.category for meaning in meanings(phrase.key)}
        if phrase.machine:
            continue
        if len(phrase.words) > 1 and len(categories) == 1 and categories <= set(LIVING):
            yield TagLabel(categories.pop(), tag)
        elif (
            taken_there
            and not categories
            and taken_there.table[taken_there.row_of[row]].max() > 0.8
            and case.evidence.facts["trust in positions"][row]
        ):
            yield TagLabel(Category.LOCATION, tag)


def as_if_unknown(evidence: TagEvidence) -> TagEvidence:
    """The evidence if no reference work had the name: nor, for some tags, its genus or any of its words."""
    votes = {name: signal.votes.copy() for name, signal in evidence.signals.items() if name not in _OF_THE_NAME}
    facts = {name: values.copy() for name, values in evidence.facts.items() if name not in _OF_THE_NAME}
    latin = np.flatnonzero(votes["species"].max(axis=1) == 1)[::2]
    votes["opener senses"][latin] = 0
    for category in LIVING:
        votes["species"][latin, COLUMN[category]] = UNKNOWN_GENUS
    for name, values in (votes | facts).items():
        if name in _OF_THE_WORDS:
            values[::3] = 0
    signals = {name: Signal.of(values, evidence.signals[name].explain) for name, values in votes.items()}
    return TagEvidence(signals, facts)


def house_rules(tags: Sequence[str], case: Case) -> tuple[dict[str, Category], list[TagLabel]]:
    """Made-up decisions on a few tags that share a head, and labels that extend them to a few more.

    Real labels seldom contradict the dictionaries, so they cannot show that moderators who do so are to be followed.
    """
    random, families = Random(0), defaultdict(list)
    for tag, phrase in zip(tags, case.phrases, strict=True):
        if phrase.head:
            families[phrase.head].append(tag)
    decided, labels = dict[str, Category](), []
    large = [family for family in families.values() if len(family) >= 6]
    for family in random.sample(large, len(large) // 4):
        category, members, count = random.choice(CATEGORIES), random.sample(family, 6), random.randint(2, 4)
        decided |= dict.fromkeys(members[:count], category)
        labels += [TagLabel(category, tag) for tag in members[count:]]
    return decided, labels
