"""A tag read as a phrase: its words, its head noun, and how reference works spell it."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from pipeline.classify import lexicon
from pipeline.classify.catalogue import subject_term
from pipeline.classify.library_text import LibraryText
from pipeline.classify.spelling import corrected
from pipeline.classify.splitting import Splitter, cut_like, release_tables
from pipeline.core.forks import in_parts
from pipeline.core.progress import Progress, silent
from pipeline.core.text import squash, words
from pipeline.knowledge.gazetteer import Match, gazetteer
from pipeline.knowledge.wordnet import wordnet
from pipeline.languages.foreign_tags import ForeignTag
from pipeline.languages.grammar import language
from pipeline.languages.translations import CERTAIN, SURE, EnglishReading, overrules
from pipeline.languages.translator import Translation
from pipeline.languages.word_lists import word_list
from pipeline.wikipedia.model import TagModel
from pipeline.wikipedia.names import Name

KNOWN_NAME = 3.0  # how much cheaper a split is for being a name that a reference work has
MISSPELLING = 7.0  # the least cost of a tag that may be one
SLIP = 7.5  # what a slip of the keyboard costs
NAMESAKES = 12
MANY_TAGS = 10_000  # from which the later stages need the memory of the word tables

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
    core: tuple[str, ...]  # those that end in the head: `great wall` of `the great wall of china 2015`
    sound: bool  # the words are real ones
    written: str  # the whole as a reference work spells it, if one has it
    english: str  # the translation of a foreign word
    meant: str  # the word that it seems to be a misspelling of
    machine: str  # a machine tag's `namespace:predicate`
    article: Name | None
    places: tuple[Match, ...]
    broader: str = ""  # see `SubjectTerm`
    sure: bool = True  # the pieces may be shown apart
    spaced: str = ""  # as the library's titles write it
    foreign: ForeignTag | None = None
    translation: EnglishReading | None = None

    @property
    def name(self) -> str:
        """What to look up in an English dictionary."""
        return self.english or self.key

    @property
    def opaque(self) -> bool:
        """A machine tag that means nothing to a visitor."""
        return bool(self.machine) and not _TELLING.fullmatch(self.machine)

    @property
    def head(self) -> str:
        """Empty for a tag of one word."""
        return "".join(self.core[-1:]) if len(self.words) > 1 else ""


def read_phrases(
    spellings: Sequence[str], model: TagModel, progress: Progress = silent, library: LibraryText | None = None
) -> list[Phrase]:
    library = library or LibraryText(dict.fromkeys(spellings, 1))
    own = {typed.lower(): photos for typed, photos in library.photos.items() if typed not in library.foreign}
    splitter = Splitter(own, library.words)

    def read(number: int) -> Phrase:
        if term := subject_term(typed := spellings[number]):
            phrase = replace(_read(term.spoken, splitter, model), typed=term.label, broader=term.broader)
        else:
            phrase = _read(typed, splitter, model, library.spaced.get(typed.lower(), ""))
        if foreign := library.foreign.get(typed):
            phrase = _read_foreign(phrase, foreign, library.english.get(typed), splitter, model)
        return phrase

    phrases = in_parts(read, len(spellings), progress)
    model.names.clear_cache()
    if len(phrases) >= MANY_TAGS:
        release_tables()
    return phrases


def _read_foreign(
    as_english: Phrase, tag: ForeignTag, translation: EnglishReading | None, splitter: Splitter, model: TagModel
) -> Phrase:
    """What has a translation is read as those English words would be, so the classifier needs no other language."""
    whole = translation.whole if translation else None
    listed = "" if whole and (whole.listed or overrules(whole, as_english.english)) else as_english.english
    if listed and not (whole and whole.english == listed):
        whole = Translation(listed, 1.0)
    if whole and squash(whole.english) == as_english.key and _is_proper_name(whole.english):
        return as_english
    if tag.shared and (not whole or whole.chance < SURE or _is_camera(as_english.key)):
        return as_english
    possible = translation.possible if translation else ()
    name = any(match.primary for match in tag.places) or (whole is not None and whole.chance < CERTAIN and tag.places)
    pieces = tuple(as_english.spaced.split()) or tag.pieces
    own: dict[str, Any] = {"typed": as_english.typed, "foreign": tag, "spaced": as_english.spaced, "places": tag.places}
    if whole and whole.chance >= SURE and (not name or whole.chance >= CERTAIN):
        phrase = _read(whole.english, splitter, model)
        own["places"] = tag.places or (phrase.places if listed else ())
        return replace(
            phrase, **own, pieces=pieces, english=whole.english, translation=EnglishReading(whole, possible=possible)
        )
    if translation and translation.head and not tag.places and not _is_personal_name(as_english.typed, tag):
        phrase = _read(" ".join((*translation.modifiers, translation.head.english)), splitter, model)
        return replace(phrase, **own, pieces=pieces, translation=translation)
    if not tag.main:
        return as_english
    doubtful = None if tag.places else EnglishReading(whole, possible=possible)
    parts = tuple(map(squash, pieces))
    own |= {"pieces": pieces, "words": parts, "core": _core(parts), "meant": "", "sure": True}
    return replace(as_english, **own, translation=doubtful)


def _is_camera(key: str) -> bool:
    """On a French photo too, `canon` is seldom a cannon."""
    return any(kind.source == "camera" for kind in lexicon.listed()["anywhere"].get(key, ()))


def _is_proper_name(word: str) -> bool:
    """The Seine is no fishing net."""
    return any(sense.synset.instance for sense in wordnet().senses(word))


def _is_personal_name(typed: str, tag: ForeignTag) -> bool:
    """Jean Moulin is no mill."""
    first = tag.pieces[0]
    apart = len(tag.pieces) > 1 and (" " in typed or not language(tag.language).compounds)
    usual = squash(first) in lexicon.usual_first_names() and all(piece[:1].isupper() for piece in tag.pieces)
    return apart and (usual or (squash(first) in lexicon.first_names() and word_list(tag.language).cost(first) > 3.6))


def _read(typed: str, splitter: Splitter, model: TagModel, spaced: str = "") -> Phrase:
    machine = ""
    if match := _MACHINE_TAG.fullmatch(typed):
        machine = f"{match['namespace']}:{match['predicate']}".lower()
        if not (_TELLING.fullmatch(machine) and words(match["value"])):
            return Phrase(typed, "", (), (), (), False, "", "", "", machine, None, ())
        typed = match["value"].strip('"')
    key = "".join(words(typed))
    article, places = model.lookup(key), tuple(gazetteer().find(key)[:NAMESAKES])
    spellings = [text for text in _spellings(key, article, places) if squash(text) == key]
    english = lexicon.translations().get(key) or _translated_title(key, article, places)
    # `YouTube` is one word, whatever its capitals suggest.
    apart = _pieces(typed)
    pieces, meant = [typed] if typed.isalpha() and splitter.knows(key) else apart, ""
    if len(pieces) == 1:
        whole, pieces = pieces, _split(pieces[0], spellings, splitter)
        if spaced and key.isalpha() and not splitter.is_word(key) and not spellings:
            pieces = cut_like(whole[0], spaced)
        if not english and splitter.cost(pieces) >= MISSPELLING and not wordnet().lookup(key):
            meant = corrected(key)
        if meant and not spellings and splitter.cost([meant]) + SLIP <= splitter.cost(pieces):
            pieces = whole
        elif len(pieces) > 1:
            meant = ""
    parts = tuple(map(squash, pieces))
    shown = parts if list(parts) == pieces else tuple(pieces)  # one copy of the words saves memory
    written = next((text for text in spellings if tuple(cut_like(key, text)) == parts), "")
    sound = bool(written) or splitter.sound(parts) or splitter.knows(key)
    spaced = spaced if spaced and tuple(map(squash, spaced.split())) == parts else ""
    sure = bool(written or spaced) or len(pieces) == len(apart) or (not places and splitter.sure(pieces))
    found = (sound, written, english, meant, machine, article, places)
    return Phrase(typed, key, shown, parts, _core(parts), *found, "", sure, spaced)


def _core(words: tuple[str, ...]) -> tuple[str, ...]:
    words = words[words[:1] == ("the",) :]
    while words and words[-1].isdigit():
        words = words[:-1]
    # `lake of the woods national park`
    if _PREPOSITIONS.isdisjoint(words[1:]) or "".join(words[-2:]) in lexicon.listed()["head"]:
        return words
    return next(words[:at] for at, word in enumerate(words) if at and word in _PREPOSITIONS)


def _translated_title(key: str, article: Name | None, places: Sequence[Match]) -> str:
    """Wikipedia's links between languages translate the common nouns that our own list lacks."""
    if article is None or article.language == "en" or places or wordnet().lookup(key):
        return ""
    title = article.title.lower()
    common = any(sense.lemma == title for sense in wordnet().senses(title)[:1])
    return title if common and lexicon.english_costs().get(key, 9) > 6 and len(key) > 4 else ""


def _spellings(key: str, article: Name | None, places: Sequence[Match]) -> Iterator[str]:
    if senses := wordnet().senses(key):
        yield senses[0].lemma
    if key.endswith("s") and len(key) > 4 and (senses := wordnet().senses(key[:-1])):
        yield f"{senses[0].lemma}s"
    if places and places[0].primary:
        yield places[0].place.name
    if article:
        yield from (article.title, article.text)


def _pieces(text: str) -> list[str]:
    if text.isascii() and text.isalnum() and text.islower():
        return [text]
    return [piece for piece in _SEPARATORS.split(text) if words(piece)]


def _split(text: str, spellings: Sequence[str], splitter: Splitter) -> list[str]:
    """The likeliest of the free split and the splits that reference works suggest."""
    free = splitter.split(text)
    if not spellings or len(squash(text)) != len(text):
        return free
    choices = [(splitter.cost(free), free)]
    for spelling in dict.fromkeys(spellings):
        words = cut_like(text, spelling)
        trusted = bool(wordnet().lookup(text)) or not splitter.sound(free) or len(words) > 1
        choices.append((-1 if trusted and len(free) > 1 else splitter.cost(words) - KNOWN_NAME, words))
    return min(choices, key=lambda choice: choice[0])[1]
