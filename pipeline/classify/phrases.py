"""A tag read as a phrase: its words, its head noun, and how reference works spell it."""

import re
from collections.abc import Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from pipeline.classify import lexicon
from pipeline.classify.catalogue import subject_term
from pipeline.classify.spelling import corrected
from pipeline.classify.splitting import Splitter, cut_like
from pipeline.core.progress import Progress, silent
from pipeline.core.text import squash, words
from pipeline.knowledge.gazetteer import Match, gazetteer
from pipeline.knowledge.wordnet import wordnet
from pipeline.wikipedia.model import TagModel
from pipeline.wikipedia.names import Name

KNOWN_NAME = 3.0  # how much cheaper a split is for being a name that a reference work has
MISSPELLING = 7.0  # the least cost of a tag that may be one
SLIP = 7.5  # what a slip of the keyboard costs
NAMESAKES = 12

_MACHINE_TAG = re.compile(r"(?P<namespace>[a-z]\w*):(?P<predicate>[a-z]\w*)=(?P<value>.*)", re.IGNORECASE)
_TELLING = re.compile(
    r"taxonomy:.*|geo:(city|town|locality|location|county|region|state|country|continent|place(name)?)"
)
_SEPARATORS = re.compile(r"(?:[^\w'’]|_)+|(?<=[a-z]{2})(?=[A-Z][a-z])")
_PREPOSITIONS = frozenset({"of", "in", "at", "on", "from", "with", "by", "for"})


class Phrase(Struct, frozen=True, gc=False):
    typed: str  # of a machine tag that tells something, its value
    key: str  # `typed`, squashed
    pieces: tuple[str, ...]  # its words as typed
    words: tuple[str, ...]  # and squashed
    sound: bool  # the words are real ones
    written: str  # the whole as a reference work spells it, if one has it
    english: str  # the translation of a foreign word
    meant: str  # the word that it seems to be a misspelling of
    machine: str  # a machine tag's `namespace:predicate`
    article: Name | None
    places: tuple[Match, ...]
    broader: str = ""  # see `SubjectTerm`

    @property
    def name(self) -> str:
        """What to look up in an English dictionary."""
        return self.english or self.key

    @property
    def opaque(self) -> bool:
        """A machine tag that means nothing to a visitor."""
        return bool(self.machine) and not _TELLING.fullmatch(self.machine)

    @property
    def core(self) -> tuple[str, ...]:
        """The words that end in the head: `great wall` of `the great wall of china 2015`."""
        words = self.words[self.words[:1] == ("the",) :]
        while words and words[-1].isdigit():
            words = words[:-1]
        if "".join(words[-2:]) in lexicon.listed()["head"]:  # `lake of the woods national park`
            return words
        return next((words[:at] for at, word in enumerate(words) if at and word in _PREPOSITIONS), words)

    @property
    def head(self) -> str:
        """Empty for a tag of one word."""
        return "".join(self.core[-1:]) if len(self.words) > 1 else ""


def read_phrases(spellings: Sequence[str], model: TagModel, progress: Progress = silent) -> list[Phrase]:
    splitter, phrases = Splitter(map(str.lower, spellings)), []
    for number, typed in enumerate(spellings):
        if term := subject_term(typed):
            phrases.append(replace(_read(term.spoken, splitter, model), typed=term.label, broader=term.broader))
        else:
            phrases.append(_read(typed, splitter, model))
        if number % 5000 == 0:
            progress(number / len(spellings))
    return phrases


def _read(typed: str, splitter: Splitter, model: TagModel) -> Phrase:
    machine = ""
    if match := _MACHINE_TAG.fullmatch(typed):
        machine = f"{match['namespace']}:{match['predicate']}".lower()
        if not (_TELLING.fullmatch(machine) and words(match["value"])):
            return Phrase(typed, "", (), (), False, "", "", "", machine, None, ())
        typed = match["value"].strip('"')
    key = "".join(words(typed))
    article, places = model.lookup(key), tuple(gazetteer().find(key)[:NAMESAKES])
    spellings = [text for text in _spellings(key, article, places) if squash(text) == key]
    english = lexicon.translations().get(key) or _translated_title(key, article, places)
    # `YouTube` is one word, whatever its capitals suggest.
    pieces, meant = [typed] if typed.isalpha() and splitter.knows(key) else _pieces(typed), ""
    if len(pieces) == 1:
        whole, pieces = pieces, _split(pieces[0], spellings, splitter)
        if not english and splitter.cost(pieces) >= MISSPELLING and not wordnet().lookup(key):
            meant = corrected(key)
        if meant and not spellings and splitter.cost([meant]) + SLIP <= splitter.cost(pieces):
            pieces = whole
        elif len(pieces) > 1:
            meant = ""
    parts = tuple(map(squash, pieces))
    written = next((text for text in spellings if tuple(cut_like(key, text)) == parts), "")
    sound = bool(written) or splitter.sound(parts) or splitter.knows(key)
    return Phrase(typed, key, tuple(pieces), parts, sound, written, english, meant, machine, article, places)


def _translated_title(key: str, article: Name | None, places: Sequence[Match]) -> str:
    """Wikipedia's links between languages translate the common nouns that our own list lacks."""
    if article is None or article.language == "en" or places or wordnet().lookup(key):
        return ""
    title = article.title.lower()
    common = any(sense.lemma == title for sense in wordnet().senses(title)[:1])
    return title if common and lexicon.english_costs().get(key, 9) > 6 and len(key) > 4 else ""


def _spellings(key: str, article: Name | None, places: Sequence[Match]) -> Iterator[str]:
    yield from (sense.lemma for sense in wordnet().senses(key)[:1])
    if key.endswith("s") and len(key) > 4:
        yield from (f"{sense.lemma}s" for sense in wordnet().senses(key[:-1])[:1])
    yield from (match.place.name for match in places[:1] if match.primary)
    if article:
        yield from (article.title, article.text)


def _pieces(text: str) -> list[str]:
    return [piece for piece in _SEPARATORS.split(text) if words(piece)]


def _split(text: str, spellings: Sequence[str], splitter: Splitter) -> list[str]:
    """The likeliest of the free split and the splits that reference works suggest."""
    free = splitter.split(text)
    choices = [(splitter.cost(free), free)]
    for spelling in spellings if len(squash(text)) == len(text) else ():
        words = cut_like(text, spelling)
        trusted = bool(wordnet().lookup(text)) or not splitter.sound(free) or len(words) > 1
        choices.append((-1 if trusted and len(free) > 1 else splitter.cost(words) - KNOWN_NAME, words))
    return min(choices, key=lambda choice: choice[0])[1]
