"""Turns the model's chances into readings, each with its label and its reason."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pipeline.classify.best import Case
from pipeline.classify.evidence import CATEGORIES, COLUMN, Clue, described
from pipeline.classify.labels import is_named, label_of
from pipeline.classify.model import TagClassifier
from pipeline.classify.senses import other_senses, prevailing_sense
from pipeline.core.categories import Category
from pipeline.core.vocabulary import Reading

THRESHOLD = 0.5  # below it the model abstains
CLEAR_VOTE = 0.2  # a fainter one is not given as a reason
_TELLING_SOURCES = ("camera", "species", "date")  # the trees treat these tags apart, so they outrank other sources


def give_readings(tags: Sequence[str], case: Case, model: TagClassifier) -> Iterator[Reading]:
    chosen, confidences = _choose(tags, case, model)
    influence = model.influence(case.evidence, chosen)
    gathering = case.evidence.signals.get("gathers in space")
    for row, (tag, phrase) in enumerate(zip(tags, case.phrases, strict=True)):
        guess, confidence = CATEGORIES[chosen[row]], round(float(confidences[row]), 3)
        category = guess if confidence >= THRESHOLD else None
        clues = _clues(case, model, row, guess, influence[row])
        source = next((clue.source for clue in clues if clue.source in _TELLING_SOURCES), "")
        named = is_named(phrase, guess, gathering is not None and bool(gathering.votes[row].max() > 0.4))
        label = label_of(phrase, category, named, source == "camera")
        yield Reading(
            tag,
            label,
            category,
            confidence,
            source=(source or (clues[0].source if clues else "pattern")) if category else "",
            reason=_reason(phrase.english, clues, category, guess),
            guess=None if category else guess,
            words=tuple(piece.lower() for piece in phrase.pieces),
            english=phrase.english,
            named=named,
            broader=phrase.broader,
            senses=tuple(other_senses(label, guess, case.candidates.get(row, ()))) if category else (),
        )


def _choose(tags: Sequence[str], case: Case, model: TagClassifier) -> tuple[NDArray[Any], NDArray[Any]]:
    """Each tag's column, and the confidence in it."""
    chances = model.chances(case.evidence, len(tags))
    chosen = chances.choice
    confidences = chances.right[np.arange(len(tags)), chosen]
    for row in range(len(tags)):
        if sense := prevailing_sense(CATEGORIES[chosen[row]], case.candidates.get(row, ())):
            chosen[row] = COLUMN[sense.homonym.category]
            confidences[row] = max(chances.right[row, chosen[row]], min(sense.support, sense.confidence))
    return chosen, confidences


def _clues(case: Case, model: TagClassifier, row: int, category: Category, influence: NDArray[Any]) -> list[Clue]:
    """The clues that moved the model most, one from each source. The library's hearsay comes last."""
    clues: dict[str, Clue] = {}
    pulls = influence.tolist()
    least = max(0.1 * max(pulls), 0)
    strongest = sorted((at for at, pull in enumerate(pulls) if pull > least), key=pulls.__getitem__, reverse=True)
    for column in strongest[:4]:
        signal = case.evidence.signals[model.signals[column]]
        if signal.votes[row, COLUMN[category]] >= CLEAR_VOTE:
            clue = signal.explain(row, category)
            clues.setdefault(clue.source, clue)
    return sorted(clues.values(), key=lambda clue: clue.source == "library")


def _reason(english: str, clues: list[Clue], category: Category | None, guess: Category) -> str:
    sentences = [clue.reason for clue in clues[:2]]
    if category is None:
        sentences = [f"It may be {described(guess)}, but the evidence is too weak or too divided", *sentences[:1]]
    elif not sentences:
        sentences = [f"No reference work places it, and tags of its form and use are mostly {described(guess)}"]
    return " ".join(f"{sentence}." for sentence in [f"It means “{english}”"] * bool(english) + sentences)
