"""Turns the model's chances into readings, each with its label and its reason."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pipeline.classify.best import Case
from pipeline.classify.cues import Candidate
from pipeline.classify.evidence import CATEGORIES, COLUMN, Clue, Signal, described
from pipeline.classify.foreign_readings import in_its_language
from pipeline.classify.labels import is_named, label_of
from pipeline.classify.meanings import nouns
from pipeline.classify.model import TagClassifier
from pipeline.classify.senses import other_senses, prevailing_sense
from pipeline.core.categories import Category
from pipeline.core.forks import in_parts
from pipeline.core.reasons import Reason, because, sentences
from pipeline.core.vocabulary import Reading

THRESHOLD = 0.5  # below it the model abstains
LIKELY_PLACE = 0.85
CLEAR_VOTE = 0.2  # a fainter one is not given as a reason
MOST_CLUES, TOLD = 4, 2  # that are looked at, and that a reason gives
_TELLING_SOURCES = ("camera", "species", "date")  # the trees treat these tags apart, so they outrank other sources


def give_readings(tags: Sequence[str], case: Case, model: TagClassifier) -> list[Reading]:
    chosen, confidences = _choose(case, model)
    signals = [case.evidence.signals.get(name) for name in model.signals.tolist()]
    gathering = case.evidence.signals.get("gathers in space")
    gathered = (gathering.votes.max(axis=1) > 0.4).tolist() if gathering else [False] * len(tags)
    strongest = _strongest_signals(case, model, chosen)
    at_one_spot = (case.evidence.facts.get("at one spot", np.zeros(len(tags))) > 0).tolist()

    def read(row: int) -> Reading:
        tag, phrase = tags[row], case.phrases[row]
        guess, confidence = CATEGORIES[chosen.item(row)], round(confidences.item(row), 3)
        category = guess if confidence >= THRESHOLD else None
        heard = [signal for column in strongest[row].tolist() if column >= 0 and (signal := signals[column])]
        clues = [case.settled[row]] if row in case.settled else _clues(heard, row, guess, TOLD if category else 1)
        source = next((clue.source for clue in clues if clue.source in _TELLING_SOURCES), "")
        named = is_named(phrase, guess, gathered[row])
        label = label_of(phrase, category, named, source == "camera")
        reading = Reading(
            tag,
            label,
            category,
            confidence,
            source=(source or (clues[0].source if clues else "pattern")) if category else "",
            reason=_reason(phrase.english, clues, category, guess),
            guess=None if category else guess,
            words=phrase.words if phrase.pieces is phrase.words else tuple(map(str.lower, phrase.pieces)),
            english=phrase.english,
            named=named,
            broader=phrase.broader,
            senses=tuple(other_senses(label, guess, case.candidates[row]))
            if category and row in case.candidates
            else (),
        )
        return in_its_language(reading, phrase, gathered[row], at_one_spot[row])

    return in_parts(read, len(tags))


def _choose(case: Case, model: TagClassifier) -> tuple[NDArray[Any], NDArray[Any]]:
    """Each tag's column, and the confidence in it."""
    chances = model.chances(case.evidence, len(case.phrases))
    chosen, place = chances.choice, COLUMN[Category.LOCATION]
    confidences = chances.right[np.arange(len(chosen)), chosen]
    for row, candidates in case.candidates.items():
        if sense := prevailing_sense(CATEGORIES[chosen[row]], candidates):
            chosen[row] = COLUMN[sense.homonym.category]
            confidences[row] = max(chances.right[row, chosen[row]], min(sense.support, sense.confidence))
        elif chances.right[row, place] >= LIKELY_PLACE and _is_first_a_place(case.phrases[row].name, candidates):
            chosen[row], confidences[row] = place, chances.right[row, place]
    for row, clue in case.settled.items():
        chosen[row], confidences[row] = COLUMN[clue.category], clue.weight
    return chosen, confidences


def _is_first_a_place(name: str, candidates: Sequence[Candidate]) -> bool:
    """Pasta beside `bologna` is no cue for the sausage, however much it is food."""
    first = [meaning.category for meaning in nouns(name)[:1]]
    return first == [Category.LOCATION] and not any(candidate.support for candidate in candidates)


def _strongest_signals(case: Case, model: TagClassifier, chosen: NDArray[Any]) -> NDArray[Any]:
    """For each tag, the few that moved the model most and voted clearly, as its columns; -1 where there are fewer."""
    found = []
    for votes, pulls in model.influence(case.evidence, chosen):
        columns = np.argsort(-pulls, axis=1, kind="stable")[:, :MOST_CLUES]
        votes, pulls = np.take_along_axis(votes, columns, axis=1), np.take_along_axis(pulls, columns, axis=1)
        found.append(np.where((pulls > (0.1 * pulls[:, :1]).clip(0)) & (votes >= CLEAR_VOTE), columns, -1))
    return np.concatenate(found, dtype=np.int8)


def _clues(signals: list[Signal], row: int, category: Category, wanted: int) -> list[Clue]:
    """One from each source, and beyond those wanted only the telling ones. The library's hearsay comes last."""
    clues: dict[str, Clue] = {}
    for signal in sorted(signals, key=lambda signal: signal.source == "library"):
        if signal.source not in clues and (len(clues) < wanted or signal.source in ("", *_TELLING_SOURCES)):
            clue = signal.explain(row, category)
            clues.setdefault(clue.source, clue)
    return list(clues.values())


def _reason(english: str, clues: list[Clue], category: Category | None, guess: Category) -> Reason:
    said, kind = [clue.reason for clue in clues[:TOLD]], described(guess)
    if category is None:
        said = [because("It may be {kind}, but the evidence is too weak or too divided.", kind=kind), *said[:1]]
    elif not said:
        said = [because("No reference work places it, and tags of its form and use are mostly {kind}.", kind=kind)]
    return sentences(because("It means “{word}”.", word=english), *said) if english else sentences(*said)
