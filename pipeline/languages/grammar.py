"""What `data/languages.toml` says of each language, and the names of its months."""

import gettext
import re
import tomllib
from collections.abc import Iterator
from functools import cache, cached_property, lru_cache
from importlib.metadata import distribution
from pathlib import Path
from typing import Literal

import msgspec
import snowballstemmer

from pipeline.core.text import squash

ENGLISH, UNDETERMINED = "en", "und"
DATA = Path(__file__).parent / "data"
MONTHS = "January February March April May June July August September October November December"
_ENGLISH_JOINING = "a and at by in no not of on or our the to with"
_DJANGO_CODES = {"zh": "zh_Hans", "sh": "hr"}


class Language(msgspec.Struct, dict=True, forbid_unknown_fields=True):
    """The data file explains the fields."""

    code: str
    photo: str = "photo of {}"
    head: Literal["first", "last"] = "last"
    adjective: str = ""
    compounds: bool = False
    stemmer: str = ""
    plurals: str = ""
    joining: str = ""
    grammar: dict[str, str] = {}
    homographs: dict[str, str] = {}

    @cached_property
    def operators(self) -> dict[str, str]:
        """From its `or`, `without`, `since` and so on to the English word."""
        return {word: english for english, words in self.grammar.items() for word in words.casefold().split()}

    @cached_property
    def joining_words(self) -> frozenset[str]:
        return frozenset(self.joining.casefold().split()).union(self.operators)

    @cached_property
    def _months(self) -> dict[str, str]:
        """From squashed names to English, also in the case that dates take."""
        catalogue = self._django_catalogue
        return {
            squash(name): month.lower()
            for month in MONTHS.split()
            for name in (catalogue.gettext(month), catalogue.pgettext("alt. month", month))
            if name != month
        }

    @cached_property
    def _django_catalogue(self) -> gettext.NullTranslations:
        folder = str(distribution("django").locate_file("django/conf/locale"))
        return gettext.translation("django", folder, [_DJANGO_CODES.get(self.code, self.code)], fallback=True)

    def month_name(self, english: str) -> str:
        return self._django_catalogue.gettext(english)

    def month(self, word: str) -> str:
        """In English; empty if the word is none."""
        return self._months.get(squash(word), "")

    def singulars(self, word: str) -> Iterator[str]:
        """What a lower-case word may be the plural of."""
        for rule in self.plurals.split():
            pattern, _, replacement = rule.rpartition(">")
            if (singular := re.sub(pattern, replacement, word)) != word and len(singular) > 2:
                yield singular

    def stem(self, word: str) -> str:
        return _stem(self.stemmer, word) if self.stemmer else word


@cache
def languages() -> dict[str, Language]:
    """All but English, for which there is WordNet."""
    tables = tomllib.loads((DATA / "languages.toml").read_text("utf-8"))
    return {code: msgspec.convert(table | {"code": code}, Language) for code, table in tables.items()}


def language(code: str) -> Language:
    return languages().get(code) or Language(code, joining=_ENGLISH_JOINING if code == ENGLISH else "")


@lru_cache(1 << 14)
def _stem(stemmer: str, word: str) -> str:
    # A stemmer keeps its place in the word, so threads cannot share one.
    return str(snowballstemmer.stemmer(stemmer).stemWord(word))
