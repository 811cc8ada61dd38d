"""Words whose English needs no model: those of `data/glossary.txt`, and the labels in the site's catalogues."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

import polib
import regex

from pipeline.core.locales import CATALOGUES, SITE_LANGUAGES
from pipeline.core.reasons import HEADING
from pipeline.core.text import squash
from pipeline.knowledge.wordnet import Synset, wordnet
from pipeline.languages.grammar import DATA, ENGLISH, language
from pipeline.languages.word_lists import listed_form

WORD = regex.compile(r"[\p{L}\p{M}]+|\d+")


class GlossaryEntry(NamedTuple):
    english: str
    kind: str = ""  # what the sense that is meant is a kind of
    narrower: bool = False  # the foreign word is only a kind or a part of this
    synonyms: tuple[str, ...] = ()  # other English that finds it

    @property
    def senses(self) -> list[str]:
        """The one that is meant, or else all; none if WordNet lacks the phrase."""
        senses = [sense.synset for sense in wordnet().lookup(self.english) if not sense.synset.instance]
        if not self.kind:
            return [sense.id for sense in senses]
        return [sense.id for sense in senses if any(map(self._names_the_kind, wordnet().ancestors(sense)))][:1]

    def _names_the_kind(self, above: Synset) -> bool:
        return any(f" {lemma}".endswith(f" {self.kind}") for lemma in above.lemmas)


def entries(code: str, text: str) -> list[GlossaryEntry]:
    """Those of the text, or else of its singular."""
    words, known = _words(text), _glossary(code)
    forms = [words]
    if words:
        head = 0 if language(code).head == "first" else len(words) - 1
        forms += ([*words[:head], one, *words[head + 1 :]] for one in language(code).singulars(words[head]))
    return next((known[key] for form in forms if (key := _key(form)) in known), [])


def lines() -> Iterator[dict[str, str]]:
    """Each as its cells, by language."""
    text = (DATA / "glossary.txt").read_text("utf-8")
    codes, *rows = ([cell.strip() for cell in line.split("|")] for line in text.splitlines() if line[:1].isalpha())
    return (dict(zip(codes, row, strict=True)) for row in rows)


def _words(text: str) -> list[str]:
    return WORD.findall(listed_form(text))


def _key(words: list[str]) -> str:
    """Accents tell single words apart, but a phrase is known however it is typed."""
    return squash("".join(words)) if len(words) > 1 else "".join(words)


@cache
def _glossary(code: str) -> dict[str, list[GlossaryEntry]]:
    found = defaultdict(list)
    for line in lines():
        for text in filter(None, line.get(code, "").split(", ")):
            first, *synonyms = line[ENGLISH].split(", ")
            english, _, kind = first.partition("/")
            found[_key(_words(text))].append(GlossaryEntry(english, kind, text.startswith("<"), tuple(synonyms)))
    return {_key(_words(text)): [GlossaryEntry(english)] for text, english in _labels(code)} | found


def _labels(code: str) -> Iterator[tuple[str, str]]:
    """Only those that are one of WordNet's nouns in English; the headings' plurals are left to the models."""
    for entry in polib.pofile(str(CATALOGUES / f"{code}.po")) if code in SITE_LANGUAGES.keys() - {ENGLISH} else ():
        if entry.msgctxt == HEADING and any(not sense.synset.instance for sense in wordnet().senses(entry.msgid)):
            yield entry.msgstr, entry.msgid.lower()
