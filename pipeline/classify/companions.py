"""What the tags on the same photos were taken for."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

import numpy as np
from scipy.sparse import csr_array

from pipeline.classify.evidence import COLUMN, Clue, Signal, TagEvidence, collect_votes
from pipeline.classify.phrases import Phrase
from pipeline.classify.relatives import Beliefs, columns_of, incidence
from pipeline.classify.splitting import PARTICLES
from pipeline.core.categories import Category
from pipeline.core.reasons import Reason, because
from pipeline.usage.shares import Usage


def companion_evidence(phrases: Sequence[Phrase], usage: Usage, beliefs: Beliefs) -> TagEvidence:
    shares = usage.shares.copy()
    shares.setdiag(0)
    shares.eliminate_zeros()
    # A companion says more the more of its own uses it spends with this tag.
    contributors, tag = usage.contributors.clip(1), np.repeat(np.arange(shares.shape[0]), np.diff(shares.indptr))
    loyalty = (shares.data * contributors[tag] / contributors[shares.indices]).clip(max=1)
    signals = {}
    for name, weights in {"companions": shares.data, "close companions": shares.data * np.sqrt(loyalty)}.items():
        links = csr_array((weights, shares.indices, shares.indptr), shape=shares.shape)
        signals[name] = _company(links, beliefs, because("It is used beside tags such as “{tag}”, which is {kind}."))
    short = [row for row, phrase in enumerate(phrases) if 2 <= len(phrase.key) <= 6]
    spelled_out = [
        (row, other)
        for row in short
        for other in columns_of(shares, row).tolist()
        if _abbreviates(phrases[row].key, phrases[other])
    ]
    signals["initials"] = _company(
        incidence(spelled_out, shares.shape), beliefs, because("It seems to stand for “{tag}”, which is {kind}.")
    )
    return TagEvidence(signals | {"fragment": _fragments(phrases, shares)})


def _fragments(phrases: Sequence[Phrase], shares: csr_array) -> Signal:
    """A name typed without quotes falls into tags that are seldom seen apart: `santa` and `cruz`."""
    names = {pair: phrase.typed for phrase in phrases if phrase.written for pair in pairwise(phrase.words)}
    halves = {word for pair in names for word in pair}

    def clues_of(row: int) -> Iterator[Clue]:
        word = phrases[row].key
        for other in columns_of(shares, row).tolist():
            key = phrases[other].key
            if name := names.get((word, key)) or names.get((key, word)):
                reason = because(
                    "It mostly comes with “{tag}”, as a piece of “{name}”.", tag=phrases[other].typed, name=name
                )
                yield Clue(Category.NOISE, shares[row, other], reason, "library")

    return collect_votes(range(len(phrases)), clues_of, (row for row, one in enumerate(phrases) if one.key in halves))


def _abbreviates(key: str, phrase: Phrase) -> bool:
    """By each word's first letter, or by the first two of the first two words, as parks' codes do."""
    if len(phrase.words) < 2 or phrase.key[0] != key[0]:
        return False
    words = [word for word in phrase.words if word not in PARTICLES]
    return key in ("".join(word[:1] for word in words), "".join(word[:2] for word in words[:2]))


def _company(links: csr_array, beliefs: Beliefs, wording: Reason) -> Signal:
    votes = links @ beliefs.shares / (links.sum(axis=1)[:, None] + 0.2)

    def explain(row: int, category: Category) -> Clue:
        others, weights = columns_of(links, row), links.data[links.indptr[row] : links.indptr[row + 1]]
        example = others[np.argmax(weights * beliefs.shares[others, COLUMN[category]] ** 2)]
        return beliefs.clue(wording, example, category)

    return Signal(votes.astype(np.float16), explain)
