"""What a tag's relatives and companions in the library were taken for. This is also how decisions teach."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from pipeline.categories import Category
from pipeline.classify.evidence import COLUMN, Clue, Evidence, Witness, described
from pipeline.classify.phrases import Phrase
from pipeline.classify.spelling import near_forms
from pipeline.usage.shares import Usage

MOST_TYPED = 5000  # tags that others may be misspellings of

Keys = Callable[[int], Iterable[str]]


@dataclass(frozen=True)
class Beliefs:
    """A first reading of every tag."""

    tags: Sequence[str]
    shares: NDArray[Any]  # tags × categories; a row sums to at most 1
    weights: NDArray[Any]  # how much each tag's word counts with its relatives
    decided: NDArray[np.bool_]  # by a moderator


def relative_evidence(phrases: Sequence[Phrase], beliefs: Beliefs) -> Evidence:
    def last_word(row: int) -> Iterable[str]:
        return phrases[row].core[-1:]

    def head(row: int) -> Iterable[str]:
        return last_word(row) if phrases[row].head else ()

    def key(row: int) -> Iterable[str]:
        return [phrases[row].key] if len(phrases[row].key) > 3 else ()

    def beginnings(row: int) -> Iterable[str]:
        words = phrases[row].words
        return ["".join(words[:end]) for end in range(1, min(len(words), 6))]

    def first_word(row: int) -> Iterable[str]:
        return phrases[row].core[:1] if phrases[row].head else ()

    def plain_forms(row: int) -> Iterable[str]:
        phrase = phrases[row]
        words = [word for word in phrase.words if word != "the" and not word.isdigit()]
        return ["".join(words).removesuffix("s")] if any(words) else ()

    def if_decided(keys: Keys) -> Keys:
        return lambda row: keys(row) if beliefs.decided[row] else ()

    popular = set(np.argsort(-beliefs.weights, kind="stable")[:MOST_TYPED].tolist())
    pools: dict[str, tuple[Keys, Keys, str]] = {
        "same head": (head, last_word, "It ends like"),
        "same opener": (first_word, first_word, "It begins like"),
        "longer form": (key, beginnings, "It may be short for"),
        "same words": (plain_forms, plain_forms, "It is another form of"),
        "decided head": (head, if_decided(last_word), "It ends like the moderated tag"),
        "decided words": (plain_forms, if_decided(plain_forms), "It is another form of the moderated tag"),
        "misspelling": (
            lambda row: () if phrases[row].written else near_forms(phrases[row].key),
            lambda row: near_forms(phrases[row].key) if row in popular and phrases[row].sound else (),
            "It is spelled almost as",
        ),
    }
    witnesses = {name: _pool(beliefs, *pool) for name, pool in pools.items()}
    return Evidence(witnesses, {"second reading": np.ones(len(phrases))})


def companion_evidence(usage: Usage, beliefs: Beliefs) -> Evidence:
    shares = usage.shares.copy()
    shares.setdiag(0)
    shares.eliminate_zeros()
    # A companion says more the more of its own uses it spends with this tag.
    voices, tag = usage.voices.clip(1), np.repeat(np.arange(shares.shape[0]), np.diff(shares.indptr))
    loyalty = (shares.data * voices[tag] / voices[shares.indices]).clip(max=1)
    witnesses = {}
    for name, weights in {"companions": shares.data, "close companions": shares.data * np.sqrt(loyalty)}.items():
        links = csr_array((weights, shares.indices, shares.indptr), shape=shares.shape)
        witnesses[name] = _company(links, beliefs)
    return Evidence(witnesses)


def _pool(beliefs: Beliefs, asks: Keys, offers: Keys, lead: str) -> Witness:
    """Each tag hears the other tags that offer a key which it asks for."""
    size, numbers = len(beliefs.tags), dict[str, int]()
    offered = [(row, numbers.setdefault(key, len(numbers))) for row in range(size) for key in offers(row)]
    asked = [(row, numbers[key]) for row in range(size) for key in asks(row) if key in numbers]
    offering, asking = (_incidence(pairs, (size, len(numbers))) for pairs in (offered, asked))
    said = np.column_stack([beliefs.shares, np.ones(size)]) * beliefs.weights[:, None]
    heard = (asking @ (offering.T @ said) - asking.multiply(offering).sum(axis=1)[:, None] * said).clip(0)
    members = offering.T.tocsr()

    def explain(row: int, category: Category) -> Clue:
        others = np.concatenate([_columns(members, key) for key in _columns(asking, row)])
        example = others[np.argmax(said[others, COLUMN[category]] * (others != row))]
        return Clue(category, 1, f"{lead} “{beliefs.tags[example]}”, which is {described(category)}", "library")

    return Witness((heard[:, :-1] / (heard[:, -1:] + 0.5)).astype(np.float16), explain)


def _company(links: csr_array, beliefs: Beliefs) -> Witness:
    votes = links @ beliefs.shares / (links.sum(axis=1)[:, None] + 0.2)

    def explain(row: int, category: Category) -> Clue:
        others, weights = _columns(links, row), links.data[links.indptr[row] : links.indptr[row + 1]]
        example = others[np.argmax(weights * beliefs.shares[others, COLUMN[category]] ** 2)]
        reason = f"It is used beside tags such as “{beliefs.tags[example]}”, which is {described(category)}"
        return Clue(category, 1, reason, "library")

    return Witness(votes.astype(np.float16), explain)


def _incidence(pairs: list[tuple[int, int]], shape: tuple[int, int]) -> csr_array:
    rows, columns = np.array(pairs, np.int32).reshape(-1, 2).T
    return csr_array((np.ones(len(rows)), (rows, columns)), shape=shape)


def _columns(matrix: csr_array, row: int) -> NDArray[Any]:
    return matrix.indices[matrix.indptr[row] : matrix.indptr[row + 1]]
