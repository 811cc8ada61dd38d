"""Fits the three judges of the relation model to labelled pairs of tags."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from pipeline.core.terms import normalise, tag_term
from pipeline.evaluation.labels import RelationLabel
from pipeline.ontology.concept_features import CandidatePairs, ConceptFeatures, as_pairs
from pipeline.ontology.concepts import group_terms
from pipeline.ontology.containment import propose_containment
from pipeline.ontology.kinds import propose_kinds
from pipeline.ontology.library_features import LibraryFeatures
from pipeline.ontology.model import Judge, RelationModel
from pipeline.ontology.synonyms import propose_synonyms
from pipeline.ontology.thresholds import LEAST_SHARE, CandidateLimits

EVERYTHING = CandidateLimits(LEAST_SHARE, 1, 1)  # a large library's rare tags stand in for a small library's
PENALTY = 0.3  # the precision of each weight's prior
# The project's own labels have two coarser verdicts than Schmitz's. Each leaves these of his open.
_OPEN = {"wrong": {"inverted"}, "different": {"correct", "inverted"}}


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
    within: list[PairExample]
    kind: list[PairExample]

    def fit(self, kept: Callable[[RelationLabel], bool] = lambda label: True, without: str = "") -> RelationModel:
        """`without` leaves out one kind of evidence, such as `geography`."""
        sets = self.same, self.within, self.kind
        return RelationModel(*(_fit([example for example in each if kept(example.label)], without) for each in sets))


def collect(settings: Sequence[LibraryView], labels: Sequence[RelationLabel]) -> PairExamples:
    """Relations hold between concepts, so terms are merged first, by a judge fitted on the way."""
    synonyms = [propose_synonyms(setting.library_features.terms) for setting in settings]
    same = [
        example
        for (library_features, weight), proposals in zip(settings, synonyms, strict=True)
        for example in _examples(library_features.terms, proposals, labels, weight, ("synonym", "synonym"))
    ]
    judge, examples = _fit(same, ""), PairExamples(same, [], [])
    for (library_features, weight), proposals in zip(settings, synonyms, strict=True):
        sameness = judge.probabilities(proposals.evidence, proposals.first, proposals.second, {})
        groups = group_terms(library_features.terms, proposals, sameness)
        features, homes = library_features.concepts(groups)
        for found, pairs in (
            (examples.within, propose_containment(features, homes, EVERYTHING)),
            (examples.kind, propose_kinds(features, EVERYTHING)),
        ):
            found += _examples(features, pairs, labels, weight, ("correct", "inverted"))
    return examples


def _examples(
    features: ConceptFeatures,
    proposals: CandidatePairs,
    labels: Iterable[RelationLabel],
    weight: float,
    true: tuple[str, str],
) -> Iterator[PairExample]:
    """`true` has the verdict that makes a pair true as it is labelled, and the one that makes its reverse true."""
    row_of: Mapping[Any, int] = {pair: row for row, pair in enumerate(as_pairs(proposals.first, proposals.second))}
    for label in labels:
        pair = tuple(features.number.get(_term(name)) for name in (label.parent, label.child))
        rows = row_of.get(pair), row_of.get(pair[::-1])
        for row, verdict in zip(rows, true, strict=True):
            if row is not None and verdict not in _OPEN.get(label.verdict, ()):
                evidence = {name: float(values[row]) for name, values in proposals.evidence.items()}
                yield PairExample(label, label.verdict == verdict, weight, evidence)


def _term(name: str) -> str:
    """A label names tags, or a seeded concept by its term."""
    return name if name.startswith(("wn:", "geo:", "shelf:")) and "=" not in name else tag_term(normalise(name))


def _fit(examples: Sequence[PairExample], without: str) -> Judge:
    names = [name for name in examples[0].evidence if name.partition(":")[0] != without]
    evidence: dict[str, NDArray[Any]] = {name: np.array([e.evidence[name] for e in examples]) for name in names}
    return Judge.fit(evidence, np.array([e.answer for e in examples]), np.array([e.weight for e in examples]), PENALTY)
