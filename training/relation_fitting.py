"""Fits the three judges of the relation model to labelled pairs of tags."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from pipeline.evaluation.labels import RelationLabel
from pipeline.ontology.best import judge_synonyms
from pipeline.ontology.concepts import group_terms
from pipeline.ontology.containment import propose_containment
from pipeline.ontology.decided import Decided
from pipeline.ontology.kinds import propose_kinds
from pipeline.ontology.model import Judge, Model
from pipeline.ontology.study import Study
from pipeline.ontology.survey import Proposals, Survey, as_pairs
from pipeline.ontology.synonyms import propose_synonyms
from pipeline.ontology.thresholds import LEAST_SHARE, Scope
from pipeline.terms import normalise, tag_term

EVERYTHING = Scope(LEAST_SHARE, 1, 1)  # a large library's rare tags stand in for a small library's
PENALTY = 0.3  # the precision of each weight's prior
# The project's own labels have two coarser verdicts than Schmitz's. Each leaves these of his open.
_OPEN = {"wrong": {"inverted"}, "different": {"correct", "inverted"}}


class Setting(NamedTuple):
    """A library, or a part or a view of one, in which labelled pairs are seen."""

    study: Study
    weight: float


class Example(NamedTuple):
    label: RelationLabel
    answer: bool
    weight: float
    evidence: dict[str, float]


@dataclass(frozen=True)
class Examples:
    same: list[Example]
    within: list[Example]
    kind: list[Example]

    def fit(self, kept: Callable[[RelationLabel], bool] = lambda label: True, without: str = "") -> Model:
        """`without` leaves out one kind of evidence, such as `geography`."""
        sets = self.same, self.within, self.kind
        return Model(*(_fit([example for example in each if kept(example.label)], without) for each in sets))


def collect(settings: Sequence[Setting], labels: Sequence[RelationLabel]) -> Examples:
    """Relations hold between concepts, so terms are merged first, by a judge fitted on the way."""
    synonyms = [propose_synonyms(setting.study.terms) for setting in settings]
    same = [
        example
        for (study, weight), proposals in zip(settings, synonyms, strict=True)
        for example in _examples(study.terms, proposals, labels, weight, ("synonym", "synonym"))
    ]
    judge, examples = _fit(same, ""), Examples(same, [], [])
    for (study, weight), proposals in zip(settings, synonyms, strict=True):
        groups = group_terms(study.terms, proposals, judge_synonyms(judge, proposals, Decided()), Decided())
        survey, homes = study.concepts(groups)
        for found, pairs in (
            (examples.within, propose_containment(survey, homes, EVERYTHING)),
            (examples.kind, propose_kinds(survey, EVERYTHING)),
        ):
            found += _examples(survey, pairs, labels, weight, ("correct", "inverted"))
    return examples


def _examples(
    survey: Survey, proposals: Proposals, labels: Iterable[RelationLabel], weight: float, true: tuple[str, str]
) -> Iterator[Example]:
    """`true` has the verdict that makes a pair true as it is labelled, and the one that makes its reverse true."""
    row_of: Mapping[Any, int] = {pair: row for row, pair in enumerate(as_pairs(proposals.first, proposals.second))}
    for label in labels:
        pair = tuple(survey.number.get(_term(name)) for name in (label.parent, label.child))
        rows = row_of.get(pair), row_of.get(pair[::-1])
        for row, verdict in zip(rows, true, strict=True):
            if row is not None and verdict not in _OPEN.get(label.verdict, ()):
                evidence = {name: float(values[row]) for name, values in proposals.evidence.items()}
                yield Example(label, label.verdict == verdict, weight, evidence)


def _term(name: str) -> str:
    """A label names tags, or a seeded concept by its term."""
    return name if name.startswith(("wn:", "geo:", "shelf:")) and "=" not in name else tag_term(normalise(name))


def _fit(examples: Sequence[Example], without: str) -> Judge:
    names = [name for name in examples[0].evidence if name.partition(":")[0] != without]
    evidence: dict[str, NDArray[Any]] = {name: np.array([e.evidence[name] for e in examples]) for name in names}
    return Judge.fit(evidence, np.array([e.answer for e in examples]), np.array([e.weight for e in examples]), PENALTY)
