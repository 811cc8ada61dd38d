"""Precision and recall of categories, relations and merges."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence

from msgspec import Struct

from pipeline.core.categories import Category
from pipeline.evaluation.labels import CategoryLabel, RelationLabel, TagLabel
from pipeline.ontology.forest import line

# An answer outside these classes counts as no answer.
TAG_CLASSES = frozenset(Category) - {Category.OTHER, Category.NOISE}
ARTICLE_CLASSES = TAG_CLASSES - {Category.PHENOMENON}

Outcomes = Counter[tuple[str, str]]
"""How many labelled pairs were "asserted", "merged" or "left", by their verdict."""


class Score(Struct, frozen=True):
    precision: float
    recall: float
    labels: int


class RelationScore(Struct, frozen=True):
    precision: float
    recall: float
    synonym_precision: float
    synonym_recall: float
    relations_shown: int


class ShownRelation(Struct, frozen=True):
    """A relation that visitors see, between concepts."""

    parent: str
    child: str
    facet: str


def share(part: float, whole: float) -> float:
    return round(part / whole, 3) if whole else 0.0


def score_categories(answers: Sequence[tuple[CategoryLabel, str | None]], classes: Collection[str]) -> Score:
    """Any accepted category is right. Recall is over the labels whose best category is one of `classes`."""
    given = [(label, answer) for label, answer in answers if answer in classes]
    right = [label for label, answer in given if answer in label.accepted]
    found = sum(label.accepted[0] in classes for label in right)
    due = sum(label.accepted[0] in classes for label, _ in answers)
    return Score(share(len(right), len(given)), share(found, due), len(answers))


def score_bands(answers: Iterable[tuple[TagLabel, str | None]]) -> dict[str, Score]:
    bands = defaultdict(list)
    for label, answer in answers:
        bands[label.band].append((label, answer))
    return {band: score_categories(bands[band], TAG_CLASSES) for band in sorted(bands)}


def score_relations(
    pairs: Sequence[RelationLabel], concepts: Mapping[str, str], links: Sequence[ShownRelation]
) -> RelationScore:
    return relation_score(relation_outcomes(pairs, concepts, links), len(links))


def relation_outcomes(
    pairs: Iterable[RelationLabel], concepts: Mapping[str, str], links: Iterable[ShownRelation]
) -> Outcomes:
    """A pair is asserted if its parent stands above its child, at any depth, in one facet."""
    trees = defaultdict[str, dict[str, str]](dict)
    for link in links:
        trees[link.facet][link.child] = link.parent

    def outcome(parent: str | None, child: str | None) -> str:
        if not (parent and child):
            return "left"
        if parent == child:
            return "merged"
        return "asserted" if any(parent in line(child, tree) for tree in trees.values()) else "left"

    return Counter((outcome(concepts.get(pair.parent), concepts.get(pair.child)), pair.verdict) for pair in pairs)


def relation_score(outcomes: Outcomes, shown: int) -> RelationScore:
    def figures(outcome: str, verdict: str) -> tuple[float, float]:
        given = sum(count for key, count in outcomes.items() if key[0] == outcome)
        due = sum(count for key, count in outcomes.items() if key[1] == verdict)
        return share(outcomes[outcome, verdict], given), share(outcomes[outcome, verdict], due)

    return RelationScore(*figures("asserted", "correct"), *figures("merged", "synonym"), shown)
