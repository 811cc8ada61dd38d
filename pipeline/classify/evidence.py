"""The form in which every kind of evidence reaches the model."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from pipeline.core.categories import Category

CATEGORIES = tuple(Category)
COLUMN = {category: column for column, category in enumerate(CATEGORIES)}

_T = TypeVar("_T")


class Clue(NamedTuple):
    category: Category
    weight: float  # from 0 to 1
    reason: str
    source: str


@dataclass(frozen=True)
class Signal:
    """One kind of evidence. How far to believe it is the model's business."""

    votes: NDArray[Any]  # tags × categories
    explain: Callable[[int, Category], Clue]  # only asked of a tag and a category that it voted for


@dataclass(frozen=True)
class TagEvidence:
    """Whatever is missing counts as zero."""

    signals: dict[str, Signal] = field(default_factory=dict)
    facts: dict[str, NDArray[Any]] = field(default_factory=dict)  # a number a tag, which favours no category by itself

    def __or__(self, other: "TagEvidence") -> "TagEvidence":
        return TagEvidence(self.signals | other.signals, self.facts | other.facts)


def collect_votes(subjects: Sequence[_T], clues_of: Callable[[_T], Iterable[Clue]]) -> Signal:
    """Only the votes are kept: the few reasons that get shown are worked out again."""
    votes = np.zeros((len(subjects), len(CATEGORIES)), np.float16)
    for row, subject in enumerate(subjects):
        for clue in clues_of(subject):
            votes[row, COLUMN[clue.category]] += clue.weight

    def explain(row: int, category: Category) -> Clue:
        return max((clue for clue in clues_of(subjects[row]) if clue.category == category), key=lambda c: c.weight)

    return Signal(votes.clip(max=1), explain)


def note(subjects: Sequence[_T], observe: Callable[[_T], dict[str, float]]) -> dict[str, NDArray[Any]]:
    facts: dict[str, NDArray[Any]] = {}
    for row, subject in enumerate(subjects):
        for name, value in observe(subject).items():
            if value:
                if name not in facts:
                    facts[name] = np.zeros(len(subjects), np.float16)
                facts[name][row] = value
    return facts


def described(category: Category) -> str:
    """For use in a sentence: `which is …`."""
    return {
        Category.ACT: "an activity",
        Category.ANIMAL: "an animal",
        Category.ARTIFACT: "a made thing",
        Category.FOOD: "food",
        Category.LOCATION: "a place",
        Category.OBJECT: "a natural object",
        Category.PHENOMENON: "a natural phenomenon",
        Category.OTHER: "a quality or an idea",
        Category.NOISE: "noise",
    }.get(category, f"a {category}")
