"""Tells which languages a library's tags are in.

Each tag is taken to be drawn from one language's word list, and the languages' shares are fitted by
expectation-maximisation. So `chat` counts as French among `église` and `escalier`, and as English among `church`.
"""

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pipeline.core.folders import cached
from pipeline.knowledge.gazetteer import gazetteer
from pipeline.languages.grammar import ENGLISH, UNDETERMINED, language, languages
from pipeline.languages.word_lists import listed_form, read_costs

LEAST_SHARE = 0.03
LEAST_TAGS = 3
MOST_TAGS = 3000  # the most used are enough to tell
COMMONEST = 4.0  # no word is as common in tags as `the` and `war` are in prose
_LISTED, _UNLISTED = 6.0, 7.3  # the cost of the rarest word kept, and that of any other
_FAMOUS = 20_000  # people; the name of such a place is evidence of no language
_ROW = np.dtype([("word", "S24"), ("language", "u1"), ("cost", "f2")])


def library_languages(spellings: Sequence[str], weights: NDArray[Any]) -> dict[str, float]:
    """Each language's share of the tags, largest first. English is always among them, if only with 0."""
    used = [row for row in np.argsort(-weights, kind="stable")[:MOST_TAGS].tolist() if not _is_place(spellings[row])]
    costs = np.array([_costs(spellings[row]) for row in used]).reshape(-1, len(_codes()))
    telling = costs.any(axis=1)
    likelihood, weight = 10 ** -(costs - costs.min(axis=1, keepdims=True))[telling], weights[used][telling]
    if not weight.sum():
        return {ENGLISH: 1.0}
    shares = np.ones(len(_codes()))
    shares[0] = len(shares)  # where the words fit several languages equally well, it is English
    for _ in range(50):
        chances = likelihood * shares
        chances /= chances.sum(axis=1, keepdims=True)
        shares = weight @ chances / weight.sum()
    # Only words that English cannot account for show that a language is there at all.
    witnesses = ((chances > 0.5) & (likelihood > 20 * likelihood[:, :1])).sum(axis=0)
    kept = (shares >= LEAST_SHARE) & (witnesses >= LEAST_TAGS)
    kept[0] = True
    shares = shares / shares[kept].sum() if kept[1:].any() else np.ones(1)
    found = {_codes()[column]: round(float(shares[column]), 3) for column in np.flatnonzero(kept)}
    return dict(sorted(found.items(), key=lambda entry: -entry[1]))


def likeliest_language(tag: str) -> tuple[str, float]:
    """Of a tag by itself, with its cost there. Where no list has it whole, its first character tells."""
    for text in (tag, tag[:1]):
        if (costs := _costs(text)).any():
            return _codes()[1 + int(costs[1:].argmin())], float(costs.min()) if text == tag else _UNLISTED
    return UNDETERMINED, _UNLISTED


def language_among(words: Sequence[str], codes: Sequence[str]) -> str:
    """The likeliest for a few words. A joining word tells more than a name does; with nothing to go by, the first."""
    costs = sum((_costs(word) for word in words), np.zeros(len(_codes())))

    def cost(code: str) -> float:
        joining = sum(word.casefold() in language(code).joining_words for word in words)
        return costs[_codes().index(code)] - 2 * joining

    return min(codes, key=cost)


def is_listed(word: str, codes: Sequence[str]) -> bool:
    """Whether it is a common word in one of these languages other than English."""
    columns = [_codes().index(code) for code in codes if code != ENGLISH]
    return bool(columns) and any(0 < cost < _UNLISTED for cost in _costs(word)[columns])


def _is_place(tag: str) -> bool:
    return any(match.place.population >= _FAMOUS for match in gazetteer().find(tag)[:1])


def _costs(tag: str) -> NDArray[Any]:
    """In each language. Words that no list has count for nothing."""
    table, total = _table(), np.zeros(len(_codes()))
    for typed in tag.replace("'", " ").replace("-", " ").split()[:6]:
        if len(word := listed_form(typed.strip(",.:;()")).encode()) > 2:
            # For a longer key, NumPy would copy the whole table to its width.
            key = np.array(word, table.words.dtype)
            rows = table.rows[table.words.searchsorted(key) : table.words.searchsorted(key, "right")]
            if len(rows):
                costs = np.full(len(total), _UNLISTED)
                costs[rows["language"]] = rows["cost"].clip(COMMONEST)
                total += costs
    return total


@cache
def _codes() -> list[str]:
    return [ENGLISH, *languages()]


class _Table:
    def __init__(self, folder: Path) -> None:
        self.words, self.rows = (
            np.asarray(np.load(folder / f"{name}.npy", mmap_mode="r")) for name in ("words", "rows")
        )


@cache
def _table() -> _Table:
    return _Table(cached(f"word-lists-{len(_codes())}-1", _write_table))


def _write_table(folder: Path) -> None:
    table = np.concatenate(
        [
            np.array([(word.encode(), number, cost) for word, cost in costs.items()], _ROW)
            for number, code in enumerate(_codes())
            # Rarer English words too, or the names of birds and rocks would pass for foreign.
            for costs in [read_costs(code, "large", 7) if code == ENGLISH else read_costs(code, "small", _LISTED)]
        ]
    )
    table = table[table["word"].argsort(kind="stable")]
    folder.mkdir()
    np.save(folder / "words.npy", table["word"])
    np.save(folder / "rows.npy", table[["language", "cost"]].astype([("language", "u1"), ("cost", "f2")]))
