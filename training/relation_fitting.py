"""Fits the four judges of the relation model to labelled tags and pairs of tags."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from pipeline.core.terms import normalise, tag_term
from pipeline.evaluation.labels import RelationLabel
from pipeline.ontology.concept_features import CandidatePairs, ConceptFeatures, as_pairs
from pipeline.ontology.concepts import group_terms
from pipeline.ontology.containment import propose_containment
from pipeline.ontology.kinds import propose_kinds
from pipeline.ontology.library_features import LibraryFeatures
from pipeline.ontology.model import Judge, RelationModel
from pipeline.ontology.placehood import placehood, propose_places
from pipeline.ontology.synonyms import propose_synonyms
from pipeline.ontology.thresholds import LEAST_SHARE, CandidateLimits

EVERYTHING = CandidateLimits(LEAST_SHARE, 1, 1)  # a large library's rare tags stand in for a small library's
PENALTY = 0.3  # the precision of each weight's prior
# The project's own labels have two coarser verdicts than Schmitz's. Each leaves these of his open.
_OPEN = {"wrong": {"inverted"}, "different": {"correct", "inverted"}}
_TRUE = ("correct", "inverted")


class LibraryView(NamedTuple):
    """A library, or a part or a view of one, in which labelled pairs are seen."""

    library_features: LibraryFeatures
    weight: float


class PairExample(NamedTuple):
    label: RelationLabel
    answer: bool
    weight: float
    evidence: dict[str, float]


@dataclass(frozen=True)
class PairExamples:
    same: list[PairExample]
    place: list[PairExample]
    within: list[PairExample]
    kind: list[PairExample]

    def fit(self, kept: Callable[[RelationLabel], bool] = lambda label: True, without: str = "") -> RelationModel:
        """`without` leaves out one kind of evidence, such as `geography`."""
        sets = self.same, self.place, self.within, self.kind
        return RelationModel(*(_fit([example for example in each if kept(example.label)], without) for each in sets))


def collect(settings: Sequence[LibraryView], labels: Sequence[RelationLabel]) -> PairExamples:
    """Each step needs the judge of the one before: terms are merged, concepts found to be places, and those nested.

    A label with no parent says whether its child is a place.
    """
    names = [replace(label, parent=label.child) for label in labels if not label.parent]
    pairs = [label for label in labels if label.parent]
    examples = PairExamples([], [], [], [])
    synonyms = [propose_synonyms(setting.library_features.terms) for setting in settings]
    for (library_features, weight), proposals in zip(settings, synonyms, strict=True):
        examples.same.extend(_examples(library_features.terms, proposals, pairs, weight, ("synonym", "synonym")))

    judge, studied = _fit(examples.same, ""), []
    for (library_features, weight), proposals in zip(settings, synonyms, strict=True):
        sameness = judge.probabilities(proposals.evidence, proposals.first, proposals.second, {})
        features, homes = library_features.concepts(group_terms(library_features.terms, proposals, sameness))
        studied.append((features, homes, places := propose_places(features, homes), weight))
        examples.place.extend(_examples(features, places, names, weight, ("correct",)))

    judge = _fit(examples.place, "")
    for features, homes, places, weight in studied:
        chances = placehood(features, places, judge)
        examples.kind.extend(_examples(features, propose_kinds(features, chances, EVERYTHING), pairs, weight, _TRUE))
        within = propose_containment(features, homes, chances, EVERYTHING)
        examples.within.extend(_examples(features, within, pairs, weight, _TRUE))
        examples.within.extend(_under_regions(features, within, names, weight))
    return examples


def _examples(
    features: ConceptFeatures,
    proposals: CandidatePairs,
    labels: Iterable[RelationLabel],
    weight: float,
    true: tuple[str, ...],
) -> Iterator[PairExample]:
    """`true` has the verdict that makes a pair true as it is labelled, and the one that makes its reverse true."""
    row_of: Mapping[Any, int] = {pair: row for row, pair in enumerate(as_pairs(proposals.first, proposals.second))}
    for label in labels:
        pair = tuple(features.number.get(term_named(name)) for name in (label.parent, label.child))
        rows = row_of.get(pair), row_of.get(pair[::-1])
        for row, verdict in zip(rows, true, strict=False):
            if row is not None and verdict not in _OPEN.get(label.verdict, ()):
                evidence = {name: float(values[row]) for name, values in proposals.evidence.items()}
                yield PairExample(label, label.verdict == verdict, weight, evidence)


def _under_regions(
    features: ConceptFeatures, proposals: CandidatePairs, names: Iterable[RelationLabel], weight: float
) -> Iterator[PairExample]:
    """A name whose photos all lie in a region or a country is under it if it is a place at all."""
    facts = proposals.evidence
    within = facts["geography: inside"] + facts["co-occurrence: its place tags lie inside"]
    rows = np.random.default_rng(0).permutation(np.flatnonzero(facts["geography: parent is a region"] * within > 0.9))
    row_of = dict(as_pairs(proposals.second[rows], rows))  # one of each child's
    for label in names:
        if (row := row_of.get(features.number.get(term_named(label.child), -1))) is not None:
            evidence = {name: float(values[row]) for name, values in facts.items()}
            yield PairExample(label, label.verdict == "correct", weight, evidence)


def term_named(name: str) -> str:
    """A label names tags, or a seeded concept by its term."""
    return name if name.startswith(("wn:", "geo:", "shelf:")) and "=" not in name else tag_term(normalise(name))


def _fit(examples: Sequence[PairExample], without: str) -> Judge:
    names = [name for name in examples[0].evidence if name.partition(":")[0] != without]
    evidence: dict[str, NDArray[Any]] = {name: np.array([e.evidence[name] for e in examples]) for name in names}
    return Judge.fit(evidence, np.array([e.answer for e in examples]), np.array([e.weight for e in examples]), PENALTY)
