"""What the tags on the same photos were taken for."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise, product

import numpy as np
from scipy.sparse import csr_array

from pipeline.classify.evidence import Clue, Signal, TagEvidence, collect_votes
from pipeline.classify.phrases import Phrase
from pipeline.classify.relatives import Beliefs, incidence, row_of
from pipeline.classify.splitting import PARTICLES
from pipeline.core.categories import Category
from pipeline.core.reasons import Reason, because
from pipeline.usage.shares import Usage


def companion_evidence(phrases: Sequence[Phrase], usage: Usage, beliefs: Beliefs) -> TagEvidence:
    shares = usage.shares.copy()
    shares.setdiag(0)
    shares.eliminate_zeros()
    # A companion says more the more of its own uses it spends with this tag.
    contributors = usage.contributors.clip(1).astype(np.float32)
    loyalty = (shares.data * contributors.repeat(np.diff(shares.indptr)) / contributors[shares.indices]).clip(max=1)
    signals = {}
    for name, weights in {"companions": shares.data, "close companions": shares.data * np.sqrt(loyalty)}.items():
        links = csr_array((weights, shares.indices, shares.indptr), shape=shares.shape)
        signals[name] = _company(links, beliefs, because("It is used beside tags such as “{tag}”, which is {kind}."))
    spelled_out = _company(
        _initials(phrases, shares), beliefs, because("It seems to stand for “{tag}”, which is {kind}.")
    )
    return TagEvidence(signals | {"initials": spelled_out, "fragment": _fragments(phrases, shares)})


def _initials(phrases: Sequence[Phrase], shares: csr_array) -> csr_array:
    """Links each short tag to the companions that it abbreviates."""
    short = _rows_by_key(phrases, lambda key: 2 <= len(key) <= 6)
    pairs = [
        (row, other)
        for other, phrase in enumerate(phrases)
        if len(phrase.words) > 1
        for key in _abbreviations(phrase)
        if key in short and key[0] == phrase.key[0]
        for row in short[key]
    ]
    return _shares_of(pairs, shares).sign()


def _abbreviations(phrase: Phrase) -> set[str]:
    """By each word's first letter, or by the first two of the first two words, as parks' codes do."""
    words = [word for word in phrase.words if word not in PARTICLES]
    return {"".join([word[:1] for word in words]), "".join([word[:2] for word in words[:2]])}


def _fragments(phrases: Sequence[Phrase], shares: csr_array) -> Signal:
    """A name typed without quotes falls into tags that are seldom seen apart: `santa` and `cruz`."""
    names = {pair: phrase.typed for phrase in phrases if phrase.written for pair in pairwise(phrase.words)}
    halves = _rows_by_key(phrases, {word for pair in names for word in pair}.__contains__)
    pairs = [pair for first, second in names for pair in product(halves[first], halves[second])]
    together = _shares_of([*pairs, *(pair[::-1] for pair in pairs)], shares)

    def clues_of(row: int) -> Iterator[Clue]:
        word = phrases[row].key
        for other, share in zip(*(part.tolist() for part in row_of(together, row)), strict=True):
            key, typed = phrases[other].key, phrases[other].typed
            name = names.get((word, key)) or names[key, word]
            reason = because("It mostly comes with “{tag}”, as a piece of “{name}”.", tag=typed, name=name)
            yield Clue(Category.NOISE, share, reason, "library")

    return collect_votes(range(len(phrases)), clues_of, np.flatnonzero(np.diff(together.indptr)).tolist())


def _shares_of(pairs: list[tuple[int, int]], shares: csr_array) -> csr_array:
    return shares.multiply(incidence(pairs, shares.shape) > 0)


def _rows_by_key(phrases: Sequence[Phrase], wanted: Callable[[str], bool]) -> dict[str, list[int]]:
    rows = defaultdict(list)
    for row, phrase in enumerate(phrases):
        if wanted(phrase.key):
            rows[phrase.key].append(row)
    return rows


def _company(links: csr_array, beliefs: Beliefs, wording: Reason) -> Signal:
    votes = links @ beliefs.shares / (links.sum(axis=1)[:, None] + 0.2)

    def explain(row: int, category: Category) -> Clue:
        others, weights = row_of(links, row)
        example = others.item((weights * beliefs.by_category[category].take(others) ** 2).argmax())
        return beliefs.clue(wording, example, category)

    return Signal.of(votes, explain, "library")
