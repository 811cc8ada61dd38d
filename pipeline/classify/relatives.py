"""What the library's tags of like wording were taken for. This is also how decisions teach."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property, lru_cache
from itertools import accumulate, chain
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from pipeline.classify.evidence import CATEGORIES, COLUMN, Clue, Signal, TagEvidence, described
from pipeline.classify.phrases import Phrase
from pipeline.classify.spelling import near_forms
from pipeline.core.categories import Category
from pipeline.core.reasons import Reason, because

MOST_TYPED = 5000  # tags that others may be misspellings of

Keys = Callable[[int], Iterable[str]]


@dataclass(frozen=True)
class Beliefs:
    """A first reading of every tag."""

    tags: Sequence[str]
    shares: NDArray[Any]  # tags × categories; a row sums to at most 1
    weights: NDArray[Any]  # how much each tag's word counts with its relatives
    decided: NDArray[np.bool_]  # by a moderator

    @cached_property
    def said(self) -> NDArray[Any]:
        """The shares times the weights, and in a last column the weights."""
        return np.column_stack([self.shares, np.ones(len(self.tags))]) * self.weights[:, None]

    @cached_property
    def by_category(self) -> dict[Category, NDArray[Any]]:
        return dict(zip(CATEGORIES, self.shares.T.copy(), strict=True))

    def clue(self, wording: Reason, example: int, category: Category) -> Clue:
        """`wording` has gaps for the example's `tag` and its `kind`."""
        return _clue(wording.sentence, self.tags[example], category)


@lru_cache(1 << 14)  # the readings that give the same reason then share it
def _clue(sentence: str, tag: str, category: Category) -> Clue:
    return Clue(category, 1, Reason(sentence, (("tag", tag), ("kind", described(category)))), "library")


def relative_evidence(phrases: Sequence[Phrase], beliefs: Beliefs) -> TagEvidence:
    cores, several = [phrase.core for phrase in phrases], [len(phrase.words) > 1 for phrase in phrases]
    plain = ["".join([word for word in one.words if word != "the" and not word.isdigit()]) for one in phrases]

    def last_word(row: int) -> Iterable[str]:
        return cores[row][-1:]

    def head(row: int) -> Iterable[str]:
        return cores[row][-1:] if several[row] else ()

    def key(row: int) -> Iterable[str]:
        return [phrases[row].key] if len(phrases[row].key) > 3 else ()

    def beginnings(row: int) -> Iterable[str]:
        return accumulate(phrases[row].words[:-1][:5])

    def first_word(row: int) -> Iterable[str]:
        return cores[row][:1] if several[row] else ()

    def plain_forms(row: int) -> Iterable[str]:
        return [plain[row].removesuffix("s")] if plain[row] else ()

    def slips(row: int) -> Iterable[str]:
        key = phrases[row].key
        return near_forms(key) if not phrases[row].written and (key[0:1], len(key)) in within_a_slip else ()

    popular = set(np.argsort(-beliefs.weights, kind="stable")[:MOST_TYPED].tolist())
    within_a_slip = {(phrases[row].key[:1], len(phrases[row].key) + more) for row in popular for more in (-1, 0, 1)}
    pools: dict[str, tuple[Keys, Keys, Reason]] = {
        "same head": (head, last_word, because("It ends like “{tag}”, which is {kind}.")),
        "same opener": (first_word, first_word, because("It begins like “{tag}”, which is {kind}.")),
        "longer form": (key, beginnings, because("It may be short for “{tag}”, which is {kind}.")),
        "same words": (plain_forms, plain_forms, because("It is another form of “{tag}”, which is {kind}.")),
        "misspelling": (
            slips,
            lambda row: near_forms(phrases[row].key) if row in popular and phrases[row].sound else (),
            because("It is spelled almost as “{tag}”, which is {kind}."),
        ),
    }
    signals = {name: _pool(beliefs, *pool) for name, pool in pools.items()}
    decisions = replace(beliefs, weights=beliefs.decided / 2)
    signals["decided head"] = _pool(
        decisions, head, last_word, because("Moderators have decided on tags that end like “{tag}”, which is {kind}.")
    )
    signals["decided words"] = _pool(
        decisions, plain_forms, plain_forms, because("Moderators have decided on “{tag}”, which is {kind}.")
    )
    return TagEvidence(signals, {"second reading": np.ones(len(phrases))})


def _pool(beliefs: Beliefs, asks: Keys, offers: Keys, wording: Reason) -> Signal:
    """Each tag hears the other tags that offer a key which it asks for."""
    size, numbers = len(beliefs.tags), dict[str, int]()
    offered = [
        (row, numbers.setdefault(key, len(numbers)))
        for row in np.flatnonzero(beliefs.weights).tolist()
        for key in offers(row)
    ]
    offering = asking = incidence(offered, (size, len(numbers)))
    if asks is not offers or not beliefs.weights.all():
        asked = [(row, numbers[key]) for row in range(size if numbers else 0) for key in asks(row) if key in numbers]
        asking = incidence(asked, offering.shape)
    rows, members = np.flatnonzero(np.diff(asking.indptr)), offering.T.tocsr()
    own = asking.multiply(offering).sum(axis=1)[rows, None] * beliefs.said[rows]
    heard = (asking[rows] @ (members @ beliefs.said) - own).clip(0)
    votes = np.zeros(beliefs.shares.shape, np.float16)
    votes[rows] = heard[:, :-1] / (heard[:, -1:] + 0.5)

    @cache
    def loudest(key: int, column: int) -> list[tuple[float, int]]:
        """Two, as one may be the tag that asks. Thousands of tags can share a key."""
        rows, _ = row_of(members, key)
        said = beliefs.said[:, column][rows]
        return [(said.item(at), rows.item(at)) for at in (-said).argsort(kind="stable")[:2].tolist()]

    def explain(row: int, category: Category) -> Clue:
        others = [other for key in row_of(asking, row)[0].tolist() for other in loudest(key, COLUMN[category])]
        _, example = max(others, key=lambda other: other[0] * (other[1] != row))
        return beliefs.clue(wording, example, category)

    return Signal.of(votes, explain, "library")


def incidence(pairs: list[tuple[int, int]], shape: tuple[int, int]) -> csr_array:
    rows, columns = np.fromiter(chain.from_iterable(pairs), np.int32).reshape(-1, 2).T
    return csr_array((np.ones(len(rows)), (rows, columns)), shape=shape)


def row_of(matrix: csr_array, row: int) -> tuple[NDArray[Any], NDArray[Any]]:
    """Its columns and their values."""
    span = slice(matrix.indptr.item(row), matrix.indptr.item(row + 1))
    return matrix.indices[span], matrix.data[span]
