"""Figures of the relation model on labels that it has not seen."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from pipeline.core.categories import Facet
from pipeline.core.rulings import Action, Ruling
from pipeline.core.terms import normalise
from pipeline.core.vocabulary import Vocabulary
from pipeline.evaluation.labels import RelationLabel
from pipeline.evaluation.scores import Outcomes, ShownRelation, relation_outcomes, relation_score
from pipeline.ontology.best import best_vocabulary
from pipeline.ontology.library_features import LibraryFeatures
from pipeline.ontology.thresholds import Thresholds
from training.relation_fitting import PairExamples, term_named

FOLDS = 5
EVIDENCE = ("co-occurrence", "geography", "category", "wordnet", "words")
DECISIONS, REPLAYS = 300, 5


def cross_validate(library_features: LibraryFeatures, examples: PairExamples, labels: Sequence[RelationLabel]) -> str:
    """Through the whole building of the trees. A fold holds out every label of its children."""
    found: Outcomes = Counter()
    for fold in range(FOLDS):
        vocabulary = best_vocabulary(library_features, examples.fit(partial(_outside, fold)), Thresholds())
        found += outcomes(vocabulary, [label for label in labels if _fold(label) == fold])
    return _summary(found)


def ablation(examples: PairExamples) -> Iterator[str]:
    """How many pairs each judge gets wrong at even odds."""
    for kind in ("nothing", *EVIDENCE):
        judged = _held_out(examples, kind)
        errors = (f"{name} {np.mean((p > 0.5) != right):.1%} of {len(p)}" for name, (p, right) in judged.items())
        yield f"Errors without {kind}: {', '.join(errors)}"


def calibration(examples: PairExamples) -> Iterator[str]:
    judged = _held_out(examples, "nothing")
    chances, right = np.hstack([judged["within"], judged["kind"]])
    for band in range(5):
        inside = right[np.minimum(chances * 5, 4).astype(int) == band]
        yield f"Probability {band / 5:.1f}-{band / 5 + 0.2:.1f}: {inside.mean():.0%} of {len(inside)} are correct"


def _held_out(examples: PairExamples, without: str) -> dict[str, NDArray[Any]]:
    """For each judge, the probabilities and the answers of the whole library's labelled pairs, fold by fold."""
    parts = defaultdict(list)
    for fold in range(FOLDS):
        model = examples.fit(partial(_outside, fold), without)
        for name in model.__struct_fields__:
            held = [e for e in getattr(examples, name) if _fold(e.label) == fold and e.weight == 1]
            judge, rows = getattr(model, name), np.arange(len(held))
            evidence = {feature: np.array([e.evidence[feature] for e in held]) for feature in judge.weights}
            parts[name].append([judge.probabilities(evidence, rows, rows, {}), [e.answer for e in held]])
    return {name: np.hstack(found) for name, found in parts.items()}


def replay(library_features: LibraryFeatures, examples: PairExamples, labels: Sequence[RelationLabel]) -> Iterator[str]:
    """Starts from a model that has seen none of `labels`, decides some, and counts the errors on the rest."""
    model = examples.fit(lambda label: label not in labels)
    before = best_vocabulary(library_features, model, Thresholds())
    errors = Counter[str]()
    for seed in range(REPLAYS):
        shuffled = [labels[index] for index in np.random.default_rng(seed).permutation(len(labels)).tolist()]
        decided, rest = shuffled[:DECISIONS], shuffled[DECISIONS:]
        rulings = [ruling for label in decided for ruling in _rulings(label, before)]
        after = best_vocabulary(library_features, model, Thresholds(), rulings)
        for name, vocabulary in (("before", before), ("after", after)):
            found = outcomes(vocabulary, rest)
            errors[name] += _errors(found)
            yield f"Replay {seed}, {name}: {_errors(found)} errors in {len(rest)}; {_summary(found)}"
    yield f"Mean errors: {errors['before'] / REPLAYS} before, {errors['after'] / REPLAYS} after"


def outcomes(vocabulary: Vocabulary, labels: Sequence[RelationLabel]) -> Outcomes:
    concept_of = {term: concept.id for concept in vocabulary.concepts for term in concept.terms}
    concepts = {tag: concept_of.get(term_named(tag), "") for label in labels for tag in (label.parent, label.child)}
    links = (ShownRelation(r.parent, r.child, r.facet) for r in vocabulary.relations if r.confident)
    return relation_outcomes(labels, concepts, links)


def _rulings(label: RelationLabel, vocabulary: Vocabulary) -> Iterator[Ruling]:
    """As the moderators' keys make them. A relation is approved in the facet in which its parent stands."""
    parent, child = term_named(label.parent), term_named(label.child)
    if label.verdict == "synonym":
        yield Ruling(Action.MERGE, child, parent)
    elif label.verdict != "correct":
        yield Ruling(Action.REJECT, child, parent)
    if label.verdict in ("correct", "inverted"):
        parent, child = (parent, child) if label.verdict == "correct" else (child, parent)
        above = next((concept.id for concept in vocabulary.concepts if parent in concept.terms), None)
        facets = Counter(relation.facet for relation in vocabulary.relations if relation.parent == above)
        yield Ruling(Action.APPROVE, child, parent, max(Facet, key=facets.__getitem__))


def _errors(found: Outcomes) -> int:
    """Correct relations not shown, synonyms not merged, and anything else that is either."""
    expected = {"correct": "asserted", "synonym": "merged"}
    return sum(count for (got, verdict), count in found.items() if got != expected.get(verdict, "left"))


def _summary(found: Outcomes) -> str:
    score = relation_score(found, shown=0)
    return f"relations {score.precision} / {score.recall}, synonyms {score.synonym_precision} / {score.synonym_recall}"


def _outside(fold: int, label: RelationLabel) -> bool:
    return _fold(label) != fold


def _fold(label: RelationLabel) -> int:
    return crc32(normalise(label.child).encode()) % FOLDS
