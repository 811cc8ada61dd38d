"""Finding things by what people type: the whole name, its start, a word inside it, or a near miss."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, fields
from typing import Self

import numpy as np
from rapidfuzz.distance import OSA
from rapidfuzz.process import cdist

from pipeline.core.terms import normalise
from pipeline.core.text import squash, words
from pipeline.index.storage import Array, Reader, Writer
from pipeline.languages.grammar import Language

_WIDTH = 48  # bytes of a name that are kept
_KEY = np.dtype(f"S{_WIDTH}")
_INNER_WORDS = 5
_ENDING = 6  # bytes by which another form of a word may be longer
_MOST_STEMMED = 300


def _key(text: str) -> bytes:
    return text.encode(errors="replace")[:_WIDTH]


def _letters(keys: Array) -> Array:
    """A bit for each letter that a key holds."""
    bits = np.zeros(len(keys), np.uint32)
    for column in keys.view(np.uint8).reshape(-1, _WIDTH).T:
        bits |= np.uint32(1) << (column & 31)
    return bits


def _other_numbers(name: str) -> Iterator[str]:
    """What may be the singular or the plural of an English name."""
    for plural, singular in (("s", ""), ("es", ""), ("ies", "y"), ("ves", "f")):
        if len(name) > len(plural) + 2 and name.endswith(plural):
            yield name.removesuffix(plural) + singular
    if len(name) > 2:
        yield name + ("es" if name.endswith(("s", "x", "ch", "sh")) else "s")
    if name.endswith("y"):
        yield name[:-1] + "ies"


@dataclass(frozen=True)
class Names:
    """Sorted names, each leading to a number. Every search answers with such numbers."""

    keys: Array
    targets: Array
    whole: Array  # False where the key starts at a later word of the name
    letters: Array
    lengths: Array

    @classmethod
    def of(cls, named: Iterable[tuple[str, int]]) -> Self:
        entries: dict[tuple[str, int, bool], None] = {}
        for name, target in named:
            parts = words(name) or [normalise(name)]
            entries["".join(parts), target, True] = None
            for start in range(1, min(len(parts), _INNER_WORDS)):
                entries["".join(parts[start:]), target, False] = None
        keys = np.array([_key(text) for text, _, _ in entries], _KEY)
        targets = np.array([target for _, target, _ in entries], np.int32)
        whole = np.array([whole for _, _, whole in entries], np.bool_)
        order = keys.argsort(kind="stable")
        keys, targets, whole = keys[order], targets[order], whole[order]
        return cls(keys, targets, whole, _letters(keys), np.strings.str_len(keys).astype(np.int8))

    @classmethod
    def read(cls, reader: Reader, name: str) -> Self:
        return cls(*(reader.array(f"{name}.{field.name}") for field in fields(cls)))

    def write(self, writer: Writer, name: str) -> None:
        for field in fields(self):
            writer.add(f"{name}.{field.name}", getattr(self, field.name))

    def _between(self, first: bytes, last: bytes) -> slice:
        bounds = np.array([first, last], _KEY)
        return slice(self.keys.searchsorted(bounds[0:1])[0], self.keys.searchsorted(bounds[1:], "right")[0])

    def _starting(self, key: bytes) -> slice:
        return self._between(key, key + b"\xff") if key else slice(0, 0)

    def exact(self, text: str) -> Array:
        key = _key(squash(text))
        found = self._between(key, key) if 0 < len(key) < _WIDTH else slice(0, 0)
        return self.targets[found][self.whole[found]]

    def inflected(self, text: str) -> Array:
        return np.concatenate([self.targets[:0], *map(self.exact, _other_numbers(squash(text)))])

    def of_same_stem(self, text: str, spoken: Language) -> Array:
        """The names that are the most like the text, of those that are forms of the same word in that language."""
        key = squash(text)
        stem = spoken.stem(key)
        found = self._starting(_key(squash(stem)[:-1])) if spoken.stemmer and len(stem) > 2 else slice(0, 0)
        rows = (self.whole[found] & (self.lengths[found] <= len(_key(key)) + _ENDING)).nonzero()[0] + found.start
        names = {row: self.keys[row].decode(errors="ignore") for row in rows[:_MOST_STEMMED].tolist()}
        apart = {row: OSA.distance(key, name) for row, name in names.items() if spoken.stem(name) == stem}
        return self.targets[[row for row, distance in apart.items() if distance == min(apart.values())]]

    def starting(self, text: str) -> Array:
        """The name, or one of its words, starts so."""
        return self.targets[self._starting(_key(squash(text)))]

    def near(self, text: str, typos: int) -> Array:
        """The name is this many typos away; or, if its first letter is right, its start is."""
        key = _key(squash(text))
        if len(key) < 4 * typos:
            return self.targets[:0]
        letters = _letters(np.array([key], _KEY))[0]
        possible = np.bitwise_count(letters & ~self.letters) <= typos
        alike = possible & (np.abs(self.lengths - len(key)) <= typos)
        alike &= np.bitwise_count(self.letters & ~letters) <= typos
        same_initial = self._starting(key[:1])
        whole, longer = alike.nonzero()[0], possible[same_initial].nonzero()[0] + same_initial.start
        candidates = self.keys[whole].tolist() + self.keys[longer].astype(f"S{len(key)}").tolist()
        distances = cdist([key], candidates, scorer=OSA.distance, score_cutoff=typos)[0]
        return self.targets[np.concatenate([whole, longer])[distances <= typos]]
