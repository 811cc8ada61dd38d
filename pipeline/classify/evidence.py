"""The form in which every kind of evidence reaches the model."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from itertools import chain
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from pipeline.core.categories import Category
from pipeline.core.reasons import Reason, because

CATEGORIES = tuple(Category)
COLUMN = {category: column for column, category in enumerate(CATEGORIES)}

_DESCRIBED = {
    Category.ACT: because("an activity"),
    Category.ANIMAL: because("an animal"),
    Category.ARTIFACT: because("a made thing"),
    Category.FOOD: because("food"),
    Category.GROUP: because("a group"),
    Category.LOCATION: because("a place"),
    Category.OBJECT: because("a natural object"),
    Category.PERSON: because("a person"),
    Category.PLANT: because("a plant"),
    Category.SUBSTANCE: because("a substance"),
    Category.TIME: because("a time"),
    Category.PHENOMENON: because("a natural phenomenon"),
    Category.OTHER: because("a quality or an idea"),
    Category.NOISE: because("noise"),
}


class Clue(NamedTuple):
    category: Category
    weight: float  # from 0 to 1
    reason: Reason
    source: str


@dataclass(frozen=True)
class Signal:
    """One kind of evidence. How far to believe it is the model's business."""

    table: NDArray[np.float16]  # rows of votes, a column for each category
    row_of: NDArray[np.int32]  # for each tag; those with no vote share a row, which saves most of the memory
    explain: Callable[[int, Category], Clue]  # only asked of a tag and a category that it voted for
    source: str = ""  # of its clues, if they all have the same

    @classmethod
    def of(cls, votes: NDArray[Any], explain: Callable[[int, Category], Clue], source: str = "") -> Self:
        """`votes` is tags × categories."""
        voted = votes.any(axis=1)
        table = np.pad(votes[voted].astype(np.float16), ((1, 0), (0, 0)))
        return cls(table, voted.cumsum(dtype=np.int32) * voted, explain, source)

    @property
    def votes(self) -> NDArray[np.float16]:
        return self.votes_of(slice(None))

    def votes_of(self, tags: NDArray[Any] | slice) -> NDArray[np.float16]:
        return self.table.take(self.row_of[tags], axis=0)


@dataclass(frozen=True)
class TagEvidence:
    """Whatever is missing counts as zero."""

    signals: dict[str, Signal] = field(default_factory=dict)
    facts: dict[str, NDArray[Any]] = field(default_factory=dict)  # a number a tag, which favours no category by itself

    def __or__(self, other: TagEvidence) -> TagEvidence:
        return TagEvidence(self.signals | other.signals, self.facts | other.facts)


def collect_votes[T](
    subjects: Sequence[T], clues_of: Callable[[T], Iterable[Clue]], rows: Iterable[int] | None = None
) -> Signal:
    """Only the votes are kept: the few reasons that get shown are worked out again.

    `rows` are the only ones that may have clues, if that is known.
    """
    voters, columns, weights, sources = [], [], [], set()
    for row in range(len(subjects)) if rows is None else rows:
        for clue in clues_of(subjects[row]):
            voters.append(row)
            columns.append(COLUMN[clue.category])
            weights.append(clue.weight)
            sources.add(clue.source)
    voted, voter = np.unique(np.array(voters, np.intp), return_inverse=True)
    table = np.zeros((len(voted) + 1, len(CATEGORIES)))
    np.add.at(table, (voter, np.array(columns, np.intp)), weights)
    row_of = np.full(len(subjects), len(voted), np.int32)
    row_of[voted] = np.arange(len(voted))

    def explain(row: int, category: Category) -> Clue:
        return max([clue for clue in clues_of(subjects[row]) if clue.category == category], key=lambda c: c.weight)

    return Signal(table.clip(max=1).astype(np.float16), row_of, explain, sources.pop() if len(sources) == 1 else "")


def note[T](subjects: Sequence[T], observe: Callable[[T], dict[str, float]]) -> dict[str, NDArray[Any]]:
    """`observe` gives the same facts of every subject, in the same order."""
    names = list(observe(subjects[0])) if subjects else []
    values = chain.from_iterable(observe(subject).values() for subject in subjects)
    table = np.fromiter(values, np.float32, len(subjects) * len(names)).astype(np.float16)
    return dict(zip(names, table.reshape(len(subjects), len(names)).T.copy(), strict=True))


class Distinct[T]:
    """Subjects that many tags share, such as head nouns, so that each is looked at once."""

    def __init__(self, subjects: Iterable[T]) -> None:
        numbers: dict[T, int] = {}
        self._number = np.array([numbers.setdefault(subject, len(numbers)) for subject in subjects], np.intp)
        self._subjects = list(numbers)

    def votes(self, clues_of: Callable[[T], Iterable[Clue]]) -> Signal:
        signal, number = collect_votes(self._subjects, clues_of), self._number
        explain = cache(signal.explain)
        return replace(signal, row_of=signal.row_of[number], explain=lambda row, kind: explain(number.item(row), kind))

    def facts(self, observe: Callable[[T], dict[str, float]]) -> dict[str, NDArray[Any]]:
        return {name: values[self._number] for name, values in note(self._subjects, observe).items()}


def described(category: Category) -> Reason:
    """For use in a sentence: `which is …`."""
    return _DESCRIBED[category]
