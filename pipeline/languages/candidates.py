"""The English senses that a foreign text may have, and the evidence for each."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from rapidfuzz.distance import Indel
from rapidfuzz.process import cpdist

from pipeline.core.text import squash
from pipeline.knowledge.wordnet import WordSense, wordnet
from pipeline.languages.grammar import ENGLISH
from pipeline.languages.word_lists import RAREST, word_list

WORDS = 16  # the nearest to a text
SENSES = 8  # of a word
SYNONYMS = 4
VISIBLE = {f"noun.{kind}" for kind in ("animal", "artifact", "food", "object", "phenomenon", "plant")}

type Array = NDArray[Any]


class EnglishCandidates(NamedTuple):
    word: Array  # texts × WORDS: index into the English words
    evidence: Array  # texts × WORDS × SENSES × features
    real: Array  # texts × WORDS × SENSES: the word has so many senses


class EnglishWords:
    """Everyday words and their senses, in tables padded to `SENSES`."""

    def __init__(self, words: Sequence[str]) -> None:
        self.words = list(words)
        self.senses = [_senses(word) for word in words]
        number = {word: at for at, word in enumerate(words)}
        costs = word_list(ENGLISH).costs
        self._costs = np.array([max(costs.get(part.lower(), RAREST) for part in word.split()) for word in words])
        self.squashed = np.array([squash(word) for word in words])
        shape = (len(words), SENSES)
        self._real = np.zeros(shape, bool)
        self._facts = np.zeros((*shape, 10), np.float32)
        self._synonyms, self._above = np.full((*shape, SYNONYMS), -1), np.full(shape, -1)
        for row, (word, senses) in enumerate(zip(words, self.senses, strict=True)):
            for rank, sense in enumerate(senses):
                synonyms = [number[one] for one in sense.synset.lemmas if one != word and one in number][:SYNONYMS]
                above = (one for kind in sense.synset.hypernyms for one in wordnet().synset(kind).lemmas)
                self._real[row, rank], self._facts[row, rank] = True, _facts(sense, rank)
                self._synonyms[row, rank, : len(synonyms)] = synonyms
                self._above[row, rank] = next((number[one] for one in above if one in number), -1)

    def candidates(self, texts: Sequence[str], costs: Array, nearness: Sequence[Array]) -> EnglishCandidates:
        """`costs` are the texts' own, and `nearness` has one table of texts × English words for each model."""
        near, rows = np.mean(nearness, axis=0), np.arange(len(texts))[:, None]
        word = np.argpartition(-near, WORDS, axis=1)[:, :WORDS]
        own = near[rows, word]
        keys = [squash(text) for text in texts for _ in range(WORDS)]
        spelt = cpdist(keys, self.squashed[word].ravel().tolist(), scorer=Indel.normalized_similarity).reshape(
            own.shape
        )
        cost, foreign_cost = self._costs[word] - 5, np.broadcast_to(costs[:, None] - 5, own.shape)
        by_word = [table[rows, word] for table in nearness]
        by_word += [table[rows, word] - table.max(axis=1, keepdims=True) for table in nearness]
        by_word += [own**2, own - np.sort(own, axis=1)[:, -5:].mean(axis=1, keepdims=True)]
        by_word += [spelt, spelt**3, spelt == 1, cost, foreign_cost, np.abs(cost - foreign_cost), cost.clip(max=-1)]

        def beside(others: Array) -> Array:
            """How near these words are, from 0 to about 1 for as near as the candidate's own."""
            found = near[rows.reshape(-1, *[1] * (others.ndim - 1)), others] * (others >= 0)
            return (found / own.clip(0.1).reshape(*own.shape, *[1] * (others.ndim - 2))).clip(0, 1.2)

        synonyms, above = self._synonyms[word], self._above[word]
        listed, support = (synonyms >= 0).sum(axis=-1), beside(synonyms)
        by_sense = [listed > 0, support.max(axis=-1), support.max(axis=-1) ** 2, support.sum(axis=-1) / listed.clip(1)]
        by_sense += [above >= 0, beside(above)]
        evidence = np.stack(np.broadcast_arrays(*(each[..., None] for each in by_word), *by_sense), axis=-1)
        return EnglishCandidates(
            word, np.concatenate([evidence, self._facts[word]], axis=-1, dtype="f4"), self._real[word]
        )


def _senses(word: str) -> list[WordSense]:
    def written_so(senses: list[WordSense]) -> list[WordSense]:
        return [sense for sense in senses if sense.lemma.islower() == word.islower() and not sense.synset.instance]

    adjective, nouns = written_so(wordnet().senses(word, "a"))[:1], written_so(wordnet().senses(word))
    if adjective and (not nouns or adjective[0].count > nouns[0].count):
        return [*adjective, *nouns][:SENSES]
    return [*nouns[: SENSES - 1], *adjective]


def _facts(sense: WordSense, rank: int) -> list[float]:
    synset = sense.synset
    return [
        1,
        np.log1p(rank),
        np.log1p(sense.count),
        np.log1p(len(synset.hyponyms)),
        synset.lemmas[0] == sense.lemma,
        synset.lexname in VISIBLE,
        synset.lexname == "noun.person",
        synset.id[0] == "a",
        " " in sense.lemma,
        sense.lemma.endswith("ing"),
    ]
