"""Decisions as training examples: the known answers about pairs of numbered terms or concepts.

That is all that a training takes from them. They take effect in `pipeline.index`, over whatever it stores.
"""

from collections.abc import Iterator, Mapping, Sequence

from pipeline.core.categories import Facet
from pipeline.core.rulings import Action, Ruling
from pipeline.ontology.concept_features import CandidatePairs, as_pairs

Pair = tuple[int, int]  # the parent first
Lessons = dict[int, bool]  # by the number of a candidate pair


def synonym_lessons(rulings: Sequence[Ruling], number: Mapping[str, int], pairs: CandidatePairs) -> Lessons:
    answers: dict[Pair, bool] = {}
    for ruling, pair in _about_pairs(rulings, number):
        answers[pair] = answers[pair[::-1]] = ruling.action == Action.MERGE
    return _by_row(answers, pairs)


def relation_lessons(
    rulings: Sequence[Ruling], number: Mapping[str, int], pairs: CandidatePairs, facets: Sequence[Facet]
) -> Lessons:
    """An imported hierarchy has no facet. It is one person's filing, and teaches nothing about other tags."""
    answers: dict[Pair, bool] = {}
    for ruling, pair in _about_pairs(rulings, number):
        if ruling.action == Action.APPROVE and ruling.facet in facets:
            answers[pair], answers[pair[::-1]] = True, False
        elif ruling.action == Action.REJECT:
            answers[pair] = False
        elif ruling.action == Action.MERGE:
            answers[pair] = answers[pair[::-1]] = False
    return _by_row(answers, pairs)


def imported_pairs(rulings: Sequence[Ruling], number: Mapping[str, int]) -> list[Pair]:
    """The hierarchies that came with the photos. Like the tags, they are evidence of what a keyword means."""
    return [pair for one, pair in _about_pairs(rulings, number) if one.action == Action.APPROVE and not one.facet]


def _about_pairs(rulings: Sequence[Ruling], number: Mapping[str, int]) -> Iterator[tuple[Ruling, Pair]]:
    for ruling in rulings:
        if ruling.term in number and ruling.other in number:
            yield ruling, (number[ruling.other], number[ruling.term])


def _by_row(answers: Mapping[Pair, bool], pairs: CandidatePairs) -> Lessons:
    numbered = enumerate(as_pairs(pairs.first, pairs.second)) if answers else ()
    return {row: answers[pair] for row, pair in numbered if pair in answers}
