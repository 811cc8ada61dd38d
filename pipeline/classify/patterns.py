"""What a tag's form says: dates, gear, Latin names, people's names, machine tags and listed words."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import pairwise

from pipeline.classify import lexicon
from pipeline.classify.evidence import Clue, TagEvidence, collect_votes, note
from pipeline.classify.gear import has_make_and_model
from pipeline.classify.lexicon import Position
from pipeline.classify.meanings import nouns
from pipeline.classify.phrases import Phrase
from pipeline.classify.species import species_clues
from pipeline.core.categories import Category
from pipeline.core.reasons import because
from pipeline.knowledge.calendar import written_date

UNFAMILIAR = 8  # the cost of a word that has no frequency

_YEAR = r"(1[5-9]|20)\d\d"
_OTHER_DATES = re.compile(
    rf"{_YEAR}s?|\d0s|(circa|ca?){_YEAR}s?|\d\d?(st|nd|rd|th)century|[0-3]\d[0-3]\d(19|20)\d\d"
    r"|(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)(uary|ruary|ch|il|e|y|ust|tember|ober|ember)?\d\d?(st|nd|rd|th)?"
    r"|(spring|summer|fall|autumn|winter)(of)?(19|20)?\d\d|(mon|tues|wednes|thurs|fri|satur|sun)day"
)
_LENS = re.compile(r"\dmm|\d\df\d\d|^(ef|efs|af|afs|fe|xf|rf|sel)\d{2}")
_CAMERA_MODEL = re.compile(
    r"(?!top|day|week|part|roll|set|img)[a-z]{1,5}\d{1,4}[a-z]{0,3}|\d{1,4}d(s|x|m(ar)?k\w{1,3})?"
)
_SETTING = re.compile(r"iso\d+|\d+iso|f\d{1,2}|focallength\d+mm|\d+(sec|s|xp|ev)")
_COUNTER = re.compile(r"(day|week|part|roll|set|img|dsc)\d{1,5}")
_ADDRESS = re.compile(r"^(www|http)|[©@]|\w{6}(com|org)$")


def pattern_evidence(phrases: Sequence[Phrase]) -> TagEvidence:
    def rows(possible: Callable[[Phrase], object]) -> list[int]:
        return [row for row, phrase in enumerate(phrases) if possible(phrase)]

    first_names, listed = lexicon.first_names(), {word for words in lexicon.listed().values() for word in words}
    alone, several = rows(lambda one: one.name.replace(" ", "") in listed), rows(lambda one: len(one.words) > 1)
    numbered = rows(lambda one: not one.key.isalpha())
    signals = {
        "date": collect_votes(phrases, _date, rows(lambda one: len(one.words) < 2 or not one.key.isalpha())),
        "gear": collect_votes(phrases, _gear, numbered),
        "code": collect_votes(phrases, _code),
        "machine tag": collect_votes(phrases, _machine_tag, rows(lambda one: one.machine)),
        "species": collect_votes(phrases, species_clues),
        "personal name": collect_votes(phrases, _personal_name, rows(lambda one: first_names.intersection(one.words))),
        "listed": collect_votes(phrases, partial(_listed_alone, ["whole", "anywhere"]), alone),
        "listed generic": collect_votes(phrases, partial(_listed_alone, ["head"]), alone),
        "listed head": collect_votes(phrases, partial(_listed, "head"), several),
        "listed opener": collect_votes(phrases, partial(_listed, "opener"), several),
        "listed anywhere": collect_votes(phrases, partial(_listed, "anywhere"), several),
    }
    return TagEvidence(signals)


def shape_evidence(phrases: Sequence[Phrase]) -> TagEvidence:
    return TagEvidence(facts=note(phrases, _shape))


def _date(phrase: Phrase) -> Iterator[Clue]:
    key = phrase.key
    if phrase.words and phrase.words[0] in lexicon.translations():
        key = lexicon.translations()[phrase.words[0]] + "".join(phrase.words[1:])
    if written_date(key) or _OTHER_DATES.fullmatch(key):
        yield Clue(Category.TIME, 1, because("It is written as a date."), "date")


def _gear(phrase: Phrase) -> Iterator[Clue]:
    if _SETTING.fullmatch(phrase.key):
        yield Clue(Category.OTHER, 1, because("It is written as a camera setting."), "pattern")
    elif has_make_and_model(phrase.key):
        yield Clue(
            Category.ARTIFACT, 1, because("It is written as the make and model of a camera or a lens."), "camera"
        )
    elif _LENS.search(phrase.key):
        yield Clue(Category.ARTIFACT, 1, because("It is written as a lens or a film size."), "camera")
    elif _CAMERA_MODEL.fullmatch(phrase.key) and not (phrase.words[0].isalpha() and nouns(phrase.words[0])):
        yield Clue(Category.ARTIFACT, 0.5, because("It is written as a camera model."), "camera")


def _code(phrase: Phrase) -> Iterator[Clue]:
    if _ADDRESS.search(phrase.typed.lower()):
        yield Clue(Category.NOISE, 1, because("It looks like a web address or a signature."), "pattern")
    elif _COUNTER.fullmatch(phrase.key):
        yield Clue(Category.NOISE, 1, because("It numbers one person's days or pictures."), "pattern")
    elif phrase.key.isdigit():
        yield Clue(Category.NOISE, 0.7, because("It is a bare number."), "pattern")
    elif len(phrase.key) <= 2 and phrase.key.isascii() and not phrase.opaque:
        yield Clue(Category.NOISE, 0.4, because("It is too short to be a word."), "pattern")


def _machine_tag(phrase: Phrase) -> Iterator[Clue]:
    if phrase.opaque:
        yield Clue(Category.NOISE, 1, because("It is a machine tag, written by a program for programs."), "machine tag")
    elif phrase.machine.startswith("geo:"):
        yield Clue(Category.LOCATION, 1, because("It is a machine tag that names a place."), "machine tag")
    elif phrase.machine:
        for category in (Category.ANIMAL, Category.PLANT):
            yield Clue(category, 0.5, because("It is a machine tag that names a living thing."), "species")


def _personal_name(phrase: Phrase) -> Iterator[Clue]:
    if not 0 < len(phrase.words) <= 3 or phrase.words[0] not in lexicon.first_names():
        return
    first, last = phrase.words[0], phrase.words[-1]
    weight = 1 if first in lexicon.usual_first_names() else 0.5
    if len(phrase.words) == 1:
        yield Clue(Category.PERSON, weight, because("It is a first name."), "names")
    elif last in lexicon.surnames() or all(meaning.proper for meaning in nouns(last)):
        reason = because("It reads as a person's name, with the first name {name}.", name=first.title())
        yield Clue(Category.PERSON, weight, reason, "names")


def _listed(position: Position, phrase: Phrase) -> Iterator[Clue]:
    """A listed word within a longer tag."""
    words, kinds = phrase.words, lexicon.listed()[position]
    if position == "head":
        compound = "".join(phrase.core[-2:])
        tried = [compound if compound in kinds else lexicon.translations().get(phrase.head, phrase.head)]
    elif position == "opener":
        tried = list(phrase.core[:1])
    else:
        tried = [*words, *map("".join, pairwise(words))]
    for word in tried:
        for kind in kinds.get(word, ()):
            reason = because("“{word}” marks it as {kind}.", word=word, kind=kind.description)
            yield Clue(kind.category, 1, reason, kind.source)


def _listed_alone(positions: Sequence[Position], phrase: Phrase) -> Iterator[Clue]:
    for position in positions:
        for kind in lexicon.listed()[position].get(phrase.name.replace(" ", ""), ()):
            yield Clue(kind.category, 1, because("It commonly names {kind}.", kind=kind.description), kind.source)


def _shape(phrase: Phrase) -> dict[str, float]:
    key, words = phrase.key, phrase.words
    english, foreign = lexicon.english_costs(), lexicon.foreign_costs()
    costs = [english.get(word, UNFAMILIAR) for word in words]
    gains = [cost - foreign.get(word, UNFAMILIAR) for word, cost in zip(words, costs, strict=True)]
    return {
        "length": min(len(key), 30) / 15,
        "short": len(key) <= 4,
        "one word": len(words) == 1,
        "many words": min(max(len(words) - 2, 0), 4) / 2,
        "sound": phrase.sound,
        "has digits": not key.isalpha() and any(map(str.isdigit, key)),
        "ends in a year": len(words) > 1 and words[-1].isdigit() and bool(re.fullmatch(_YEAR, words[-1])),
        "ends in ing": key.endswith("ing"),
        "ends in s": key.endswith("s"),
        "begins with the": words[:1] == ("the",),
        "has a preposition": len(phrase.core) < len(words) - (words[:1] == ("the",)),
        "other script": not key.isascii(),
        "translated": bool(phrase.english),
        "english": (UNFAMILIAR - english.get(key, UNFAMILIAR)) / 5,
        "foreign": max(gains, default=0) / 5,
        "rarest word": (UNFAMILIAR - max(costs, default=UNFAMILIAR)) / 5,
        "surname": bool(words) and words[-1] in lexicon.surnames(),
        "opens with a name": len(words) > 1 and (words[0] in lexicon.surnames() or words[0] in lexicon.first_names()),
    }
