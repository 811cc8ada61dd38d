"""The words of titles, category names and template names as features, hashed so that no word list is kept."""

from array import array
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import pairwise
from typing import TYPE_CHECKING
from zlib import crc32

import numpy as np
from scipy.sparse import csr_array

from pipeline.knowledge.wordnet import wordnet
from pipeline.wikipedia.heads import head_of, noun_votes, split_title, words_of
from pipeline.wikipedia.svm import unit_rows

if TYPE_CHECKING:
    from pipeline.wikipedia.tables import Article

_COLUMNS = 1 << 21
_CACHED = 100_000
_SHAPES = str.maketrans("0123456789", "9" * 10)


def hashed(rows: Iterable[Iterable[str]]) -> csr_array:
    columns, starts = array("i"), array("i", [0])
    for features in rows:
        columns.extend({crc32(feature.encode()) % _COLUMNS for feature in features})
        starts.append(len(columns))
    matrix = csr_array((np.ones(len(columns), np.float32), columns, starts), shape=(len(starts) - 1, _COLUMNS))
    return unit_rows(matrix)


def title_words(title: str) -> list[str]:
    name, qualifier = split_title(title)
    name, comma, region = name.partition(", ")
    words, shapes = words_of(name), list(map(_shape, name.split()))
    features = ["shape " + " ".join(shapes[:5]) + comma + bool(qualifier) * "()", *[f"word {word}" for word in words]]
    if words:
        proper, several = shapes[-1] != "a", len(words) > 1
        features += [f"first {words[0]}", f"first {_kinds(words[0])[0]} {several}", f"last {words[-1]} {proper}"]
        features += _head_words(head_of(name), proper, several)
    if qualifier:
        features += [f"qualifier {word}" for word in words_of(qualifier) + _kinds(head_of(qualifier))]
    if region:
        features += [f"region {kind}" for kind in _kinds(region)]
    return features


@lru_cache(_CACHED)
def _head_words(head: str, proper: bool, several: bool) -> list[str]:
    endings = [f"ending {head[-length:]} {proper}" for length in (2, 3, 4)]
    return [f"head {head}", *endings, *[f"head {kind} {proper} {several}" for kind in _kinds(head)]]


def article_words(article: Article) -> Iterator[str]:
    for name in article.categories:
        words = words_of(name)
        yield f"kind {head_of(name)}"
        yield from (f"category {word}" for word in words)
        yield from (f"category {first} {second}" for first, second in pairwise(words))
    for name in article.templates:
        yield from (f"template {word}" for word in words_of(name))


def lead_words(article: Article) -> Iterator[str]:
    return (f"lead {word}" for target in article.lead for word in words_of(target))


@lru_cache(_CACHED)
def _shape(word: str) -> str:
    if word[0].isdigit():
        return word[:6].translate(_SHAPES)
    return "a" if word.islower() else "A." if word.endswith(".") else "AA" if word.isupper() else "Aa"


@lru_cache(_CACHED)
def _kinds(noun: str) -> list[str]:
    """What WordNet makes of a word, so that `Tarn` profits from what was learned of `Lake`."""
    senses = wordnet().lookup(noun)
    if not senses:
        return ["=word" if noun in wordnet() else "=unknown"]
    synset, votes = senses[0].synset, noun_votes(noun)
    above = [f"={ancestor.id}" for ancestor in wordnet().ancestors(synset)[:-3]]
    return [f"={synset.lexname} {synset.instance}", f"={votes.argmax()} {votes.max():.0f}", *above[-2:]]
