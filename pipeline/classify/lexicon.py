"""General knowledge of words: how common they are, which are people's names, and the lists in `data/`."""

import gzip
import json
import tomllib
from functools import cache
from pathlib import Path
from typing import Any, Literal, get_args

from msgspec import Struct

from pipeline.classify.precomputed import precomputed
from pipeline.core.categories import Category
from pipeline.core.reasons import Reason
from pipeline.core.text import squash
from pipeline.knowledge.wordnet import wordnet
from pipeline.languages.grammar import ENGLISH
from pipeline.languages.word_lists import RAREST, read_costs, word_list

DATA = Path(__file__).parent / "data"
NAMES = DATA / "names.json.gz"
LANGUAGES = ("de", "fr", "es", "it", "pt", "nl")

Position = Literal["whole", "head", "opener", "anywhere"]


class WordTable(Struct, frozen=True):
    """One table of `kinds.toml` or `photography.toml`.

    Its words stand under the position in a tag at which they tell its kind; `_` joins the words of a phrase.
    """

    description: Reason
    category: Category
    source: str


@cache
def listed() -> dict[Position, dict[str, list[WordTable]]]:
    """For each position, the kinds that a squashed word there speaks for."""
    kinds: dict[Position, dict[str, list[WordTable]]] = {position: {} for position in get_args(Position)}
    for description, table in (_toml("photography") | _toml("kinds")).items():
        kind = WordTable(Reason(description), Category(table["category"]), table.get("source", "words"))
        for position, words in kinds.items():
            for word in table.get(position, "").split():
                words.setdefault(squash(word), []).append(kind)
    return kinds


@cache
def translations() -> dict[str, str]:
    """From a squashed foreign word to English."""
    english = {squash(word): meaning for meaning, words in _toml("translations").items() for word in words.split()}
    return {word: meaning for word, meaning in english.items() if word != meaning}


@cache
@precomputed
def english_costs() -> dict[str, float]:
    """A word's cost is minus the decimal logarithm of its frequency."""
    return word_list(ENGLISH).costs


@cache
@precomputed
def foreign_costs() -> dict[str, float]:
    """Each word's least cost in the other languages, with its accents and without."""
    costs: dict[str, float] = {}
    for language in LANGUAGES:
        for word, cost in read_costs(language, "small").items():
            for form in (word,) if word.isascii() else (word, squash(word)):
                if cost < costs.get(form, RAREST):
                    costs[form] = cost
    return costs


@cache
def genera() -> frozenset[str]:
    """Those of WordNet, which files each as `genus Pinus`."""
    return frozenset(name[5:] for name in wordnet().names() if name.startswith("genus") and len(name) > 8)


def first_names() -> frozenset[str]:
    return _names()["first names"]


def usual_first_names() -> frozenset[str]:
    return _names()["usual first names"]


def surnames() -> frozenset[str]:
    return _names()["surnames"]


@cache
def _names() -> dict[str, frozenset[str]]:
    """Squashed, as `training/names.py` packs them."""
    return {kind: frozenset(names) for kind, names in json.loads(gzip.decompress(NAMES.read_bytes())).items()}


def _toml(name: str) -> dict[str, Any]:
    return tomllib.loads((DATA / f"{name}.toml").read_text("utf-8"))
