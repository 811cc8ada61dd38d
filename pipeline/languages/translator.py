"""Finds the English word and the WordNet sense of a foreign text, with the chance that they are right.

Two pretrained models say how near the text is to each English word. LaBSE knows more words and is ten times faster;
SigLIP learned from captions, so it prefers the senses that can be photographed. Their errors differ, and a fitted
scorer weighs both with what WordNet says of each sense.
"""

from collections import defaultdict
from collections.abc import Container, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from typing import NamedTuple

import numpy as np
from msgspec import Struct
from scipy.special import softmax

from pipeline.core.progress import Progress, part, silent
from pipeline.core.stored_arrays import StoredArrays
from pipeline.knowledge.labse import LABSE, PhraseEncoder
from pipeline.knowledge.siglip import SIGLIP, TextEncoder, Vectors, unit
from pipeline.knowledge.wordnet import wordnet
from pipeline.languages.candidates import VISIBLE, Array, EnglishCandidates, EnglishWords
from pipeline.languages.grammar import DATA, ENGLISH, language
from pipeline.languages.text_vectors import TextVectors
from pipeline.languages.word_lists import word_list

MODELS = (LABSE, SIGLIP)
WEIGHTS = DATA / "translator.npz"
SECOND_OPINIONS = 400  # texts that SigLIP reads too
SURE_ALONE = 0.85  # the chance of a word from which LaBSE needs no second opinion
POSSIBLE = 0.025  # the least chance of a word that is kept for searches
HINT = 30  # how many times likelier an English word is for always being used with the text
KIND = 0.35  # the least chance, over all its senses, that a word is a kind of something
SYNONYM = 0.5  # how far a search for another name of a sense is taken to mean it
_LEAST_DEPTH = 6  # in WordNet; `structure` and `device` say too little
_BATCH = 500


class Text(NamedTuple):
    language: str
    text: str


class Translation(Struct, frozen=True):
    english: str
    chance: float
    sense: str = ""  # a synset's id
    possible: tuple[tuple[str, float], ...] = ()  # the words that it may mean, with their chances
    near: frozenset[str] = frozenset()  # all the English words that were weighed
    kind: Translation | None = None  # what it is surely a kind of, though the word is in doubt
    listed: bool = False  # the glossary has it
    rivals: tuple[str, ...] = ()  # the other senses of `english` that the glossary allows


@dataclass(frozen=True)
class TranslatorWeights(StoredArrays):
    """Made by `training/translation.py`."""

    words: Array
    labse_words: Array  # their vectors, in int8; embedding them would take minutes
    siglip_axes: Array  # the directions in which SigLIP's vectors of the words differ most
    siglip_words: Array  # the words along those
    hubs: Array  # models × words: how near each word tends to be to any foreign text
    alone: Array  # the scorer's weights with LaBSE only
    together: Array


class Translator:
    def __init__(self, folder: Path, weights: TranslatorWeights | None = None) -> None:
        """The vectors of a library's texts are kept in `folder`."""
        self.weights = weights or TranslatorWeights.load(WEIGHTS)
        self.labse = TextVectors(folder / f"{LABSE.name}.msgpack", cache(PhraseEncoder))
        self.siglip = TextVectors(folder / f"{SIGLIP.name}.msgpack", cache(TextEncoder))

    @cached_property
    def english(self) -> EnglishWords:
        return EnglishWords(self.weights.words.tolist())

    def translate(
        self,
        texts: Sequence[Text],
        hints: Mapping[Text, Mapping[str, float]],
        progress: Progress = silent,
        settled: Container[Text] = (),
    ) -> list[Translation]:
        """The most used come first: SigLIP reads the first of those that LaBSE is unsure of and that are not `settled`.

        A text's hints are the squashed English tags that it is used with, each with how closely, from 0 to 1.
        """
        found: dict[Text, Translation] = {}
        unhinted: dict[Text, float] = {}

        def read(some: Sequence[Text], both: bool, progress: Progress) -> None:
            for batch, candidates in self.candidates(some, both, progress):
                shares = chances(candidates, self.weights.together if both else self.weights.alone)
                words = zip(batch, self.english.squashed[candidates.word].tolist(), strict=True)
                closeness = np.array([[hints.get(text, {}).get(word, 0) for word in near] for text, near in words])
                best = map(self.likeliest, candidates.word, _with_hints(shares, closeness), strict=True)
                found.update(zip(batch, best, strict=True))
                unhinted.update(zip(batch, shares.sum(axis=2).max(axis=1).tolist(), strict=True))

        read(texts, False, part(progress, 0, 0.6))
        unsure = [text for text in texts if unhinted[text] < SURE_ALONE and text not in settled]
        read(unsure[:SECOND_OPINIONS], True, part(progress, 0.6, 1))
        return [found[text] for text in texts]

    def candidates(
        self, texts: Sequence[Text], both: bool, progress: Progress
    ) -> Iterator[tuple[Sequence[Text], EnglishCandidates]]:
        """In batches, by LaBSE or by `both` models."""
        for batch, tables in self.nearness(texts, both, progress):
            costs = np.array([word_list(code).cost(text) for code, text in batch])
            tables = [table - hubs for table, hubs in zip(tables, self.weights.hubs, strict=False)]
            yield batch, self.english.candidates([text for _, text in batch], costs, tables)

    def nearness(
        self, texts: Sequence[Text], both: bool, progress: Progress
    ) -> Iterator[tuple[Sequence[Text], list[Array]]]:
        """For each model, a table of the batch's texts × the English words."""
        pairs = [(_centred(self.labse, texts, silent if both else progress), unit(self.weights.labse_words))]
        if both:
            seen = unit(_centred(self.siglip, texts, progress) @ self.weights.siglip_axes)
            pairs.append((seen, unit(self.weights.siglip_words)))
        for start in range(0, len(texts), _BATCH):
            rows = slice(start, start + _BATCH)
            yield texts[rows], [foreign[rows] @ english.T for foreign, english in pairs]

    def likeliest(self, words: Array, shares: Array) -> Translation:
        """A word is as right as all the senses that it has, by whichever of their names they were found."""
        totals: dict[str, float] = defaultdict(float)
        for at, rank in np.argwhere(shares >= shares.max() / 100).tolist():
            totals[self.english.senses[words[at]][rank].synset.id] += shares.item(at, rank)
        lemmas = {sense: wordnet().synset(sense).lemmas for sense in totals}

        near = dict(zip((self.english.words[number] for number in words), shares.sum(axis=1).tolist(), strict=True))

        def name_of(sense: str) -> str:
            return max(lemmas[sense], key=lambda name: near.get(name, 0))

        word = name_of(sense := max(totals, key=totals.__getitem__))
        chance = sum(total for other, total in totals.items() if word in lemmas[other])
        meanings: dict[str, float] = defaultdict(float)
        for other, total in totals.items():
            for name in lemmas[other] if other == sense else (name_of(other),):
                meanings[name] += total if name == name_of(other) else total * SYNONYM
        for above in wordnet().synset(sense).hypernyms[:1]:  # a plaza is a square
            meanings |= {name: POSSIBLE for name in wordnet().synset(above).lemmas if name not in meanings}
        possible = tuple((other, round(share, 3)) for other, share in meanings.items() if share >= POSSIBLE)
        kind = _common_kind(totals) if chance < KIND else None
        return Translation(word, round(chance, 3), sense, possible, frozenset(near), kind)


def _common_kind(senses: Mapping[str, float]) -> Translation | None:
    """Whether a `péniche` is a barge, a ferry or a tug, it is a boat."""
    totals: dict[str, float] = defaultdict(float)
    for sense, chance in senses.items():
        for above in {sense, *(one.id for one in wordnet().ancestors(wordnet().synset(sense)))}:
            totals[above] += chance
    likely = [wordnet().synset(sense) for sense, total in totals.items() if total >= KIND]
    depths = {one.id: len(list(wordnet().ancestors(one))) for one in likely if one.lexname in VISIBLE}
    if not depths or depths[deepest := max(sorted(depths), key=depths.__getitem__)] < _LEAST_DEPTH:
        return None
    return Translation(min(wordnet().synset(deepest).lemmas[:2], key=len), round(totals[deepest], 3), deepest)


def chances(candidates: EnglishCandidates, weights: Array) -> Array:
    """Texts × words × senses. What a text's chances lack of 1 is the chance that it is none of them, such as a name."""
    scores = np.where(candidates.real, candidates.evidence @ weights, -np.inf)
    with_none = np.pad(scores.reshape(len(scores), -1), ((0, 0), (0, 1)))
    return softmax(with_none, axis=1)[:, :-1].reshape(scores.shape)


def _with_hints(shares: Array, closeness: Array) -> Array:
    """Hints choose among the candidates, but hardly make a word of a name: `Elbe` is always used with `river`."""
    hinted = shares * (1 + HINT * closeness)[..., None]
    before, after = (each.sum(axis=(1, 2), keepdims=True).clip(1e-9) for each in (shares, hinted))
    odds = np.minimum(after, 2 * before)
    return hinted / after * odds / (odds + 1 - before)


def prompt(text: Text) -> str:
    # German writes its nouns with a capital, and LaBSE can tell.
    return language(text.language).photo.format(text.text.title() if text.language == "de" else text.text)


def _centred(vectors: TextVectors, texts: Sequence[Text], progress: Progress) -> Vectors:
    """Less the mean of some ordinary words of their language, which is all that its prompt and its spelling add."""
    codes = list(dict.fromkeys(code for code, _ in texts))
    usual = [
        Text(code, word)
        for code in codes
        for word in list(word_list(code).costs or word_list(ENGLISH).costs)[2000:8000:125]
    ]
    found = vectors.of([prompt(text) for text in (*texts, *usual)], progress)
    means = found[len(texts) :].reshape(len(codes), -1, found.shape[1]).mean(axis=1) if codes else found
    return unit(found[: len(texts)] - means[[codes.index(code) for code, _ in texts]])
