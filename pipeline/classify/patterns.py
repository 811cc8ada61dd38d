"""What a tag's form says: dates, gear, Latin names, people's names, machine tags and listed words."""

import re
from collections.abc import Iterator, Sequence
from functools import partial

from pipeline.categories import Category
from pipeline.classify import lexicon
from pipeline.classify.dictionary import nouns
from pipeline.classify.evidence import Clue, Evidence, hear, note
from pipeline.classify.lexicon import Position
from pipeline.classify.phrases import Phrase
from pipeline.ontology.dates import named_date

_YEAR = r"(1[5-9]|20)\d\d"
_OTHER_DATES = re.compile(
    rf"{_YEAR}s?|\d0s|(circa|ca?){_YEAR}s?|(day|week)\d\d?|\d\d?(st|nd|rd|th)century|[0-3]\d[0-3]\d(19|20)\d\d"
    r"|(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)(uary|ruary|ch|il|e|y|ust|tember|ober|ember)?\d\d?(st|nd|rd|th)?"
    r"|(spring|summer|fall|autumn|winter)(of)?(19|20)?\d\d|(mon|tues|wednes|thurs|fri|satur|sun)day"
)
_LENS = re.compile(r"\dmm|\d\df\d\d|^(ef|efs|af|afs|fe|xf|rf|sel)\d{2}")
_CAMERA_MODEL = re.compile(r"[a-z]{1,5}\d{1,4}[a-z]{0,3}|\d{1,4}d(s|x|m(ar)?k\w{1,3})?")
_SETTING = re.compile(r"iso\d+|\d+iso|f\d{1,2}|focallength\d+mm|\d+(sec|s|xp|ev)")
_ADDRESS = re.compile(r"^(www|http)|[©@]|\w{6}(com|org)$")
_RANK = re.compile(r"[a-z]{3,}(aceae|ales|oideae|opsida|phyta|(?P<animal>idae|inae|iformes|optera|poda))")
_EPITHET = re.compile(r"[a-z]{2,}(us|a|um|is|ii|i|ae|ens|ans|or|es|ex|ox|ps|e)")
_LATIN = re.compile(r"[a-z]{3,}(us|a|um|is|on|ops|es|x)[a-z]{3,}(us|[^aeo]a|ea|um|is|ii|ae|ens|ans|oides)")
_LISTED = {"whole": "It is", "head": "“{}” makes it", "opener": "“{}” makes it", "anywhere": "“{}” marks it as"}


def pattern_evidence(phrases: Sequence[Phrase]) -> Evidence:
    witnesses = {
        "date": hear(phrases, _date),
        "gear": hear(phrases, _gear),
        "code": hear(phrases, _code),
        "machine tag": hear(phrases, _machine_tag),
        "species": hear(phrases, _species),
        "personal name": hear(phrases, _personal_name),
    }
    witnesses |= {f"listed {position}": hear(phrases, partial(_listed, position)) for position in lexicon.listed()}
    return Evidence(witnesses, note(phrases, _shape))


def genus(phrase: Phrase) -> str:
    """The genus that a Latin binomial begins with, if WordNet has it."""
    word = phrase.words[0] if len(phrase.words) > 1 else ""
    latin = len(word) > 3 and _EPITHET.fullmatch(phrase.key[len(word) :]) and nouns(f"genus{word}")
    return (
        word if latin and lexicon.english_costs().get(phrase.words[-1], 9) > 5.3 - 2 * (len(phrase.words) > 2) else ""
    )


def _date(phrase: Phrase) -> Iterator[Clue]:
    key = phrase.key
    if phrase.words and phrase.words[0] in lexicon.translations():
        key = lexicon.translations()[phrase.words[0]] + "".join(phrase.words[1:])
    if named_date(key) or _OTHER_DATES.fullmatch(key):
        yield Clue(Category.TIME, 1, "It is written as a date", "date")


def _gear(phrase: Phrase) -> Iterator[Clue]:
    if _SETTING.fullmatch(phrase.key):
        yield Clue(Category.OTHER, 1, "It is written as a camera setting", "pattern")
    elif _LENS.search(phrase.key):
        yield Clue(Category.ARTIFACT, 1, "It is written as a lens or a film size", "camera")
    elif _CAMERA_MODEL.fullmatch(phrase.key) and len(phrase.words) == 1:
        yield Clue(Category.ARTIFACT, 0.5, "It is written as a camera model", "camera")


def _code(phrase: Phrase) -> Iterator[Clue]:
    if _ADDRESS.search(phrase.typed.lower()):
        yield Clue(Category.NOISE, 1, "It looks like a web address or a signature", "pattern")
    elif phrase.key.isdigit():
        yield Clue(Category.NOISE, 0.7, "It is a bare number", "pattern")
    elif len(phrase.key) <= 2 and phrase.key.isascii() and not phrase.opaque:
        yield Clue(Category.NOISE, 0.4, "It is too short to be a word", "pattern")


def _machine_tag(phrase: Phrase) -> Iterator[Clue]:
    if phrase.opaque:
        yield Clue(Category.NOISE, 1, "It is a machine tag, written by a program for programs", "machine tag")
    elif phrase.machine.startswith("geo:"):
        yield Clue(Category.LOCATION, 1, "It is a machine tag that names a place", "machine tag")
    elif phrase.machine:
        for category in (Category.ANIMAL, Category.PLANT):
            yield Clue(category, 0.5, "It is a machine tag that names a living thing", "species")


def _species(phrase: Phrase) -> Iterator[Clue]:
    if name := genus(phrase):
        category = nouns(f"genus{name}")[0].category
        yield Clue(category, 1, f"It is a Latin name in the {category} genus {name.title()}", "species")
    elif rank := _RANK.fullmatch(phrase.key):
        category = Category.ANIMAL if rank["animal"] else Category.PLANT
        yield Clue(category, 0.8, f"It ends as the Latin names of {category} families and orders do", "species")
    elif not phrase.sound and _LATIN.fullmatch(phrase.key):
        for category in (Category.ANIMAL, Category.PLANT):
            yield Clue(category, 0.4, "It looks like the Latin name of a species", "species")


def _personal_name(phrase: Phrase) -> Iterator[Clue]:
    if not 0 < len(phrase.words) <= 3 or phrase.words[0] not in lexicon.first_names():
        return
    first, last = phrase.words[0], phrase.words[-1]
    weight = 1 if first in lexicon.usual_first_names() else 0.5
    if len(phrase.words) == 1:
        yield Clue(Category.PERSON, weight, "It is a first name", "names")
    elif last in lexicon.surnames() or all(meaning.proper for meaning in nouns(last)):
        yield Clue(
            Category.PERSON, weight, f"It reads as a person's name, with the first name {first.title()}", "names"
        )


def _listed(position: Position, phrase: Phrase) -> Iterator[Clue]:
    words, kinds = phrase.words, lexicon.listed()
    if position == "whole":
        name = phrase.name.replace(" ", "")
        found = [(name, kind) for place in ("whole", "head", "anywhere") for kind in kinds[place].get(name, ())]
    else:
        pairs = [*words, *map("".join, zip(words, words[1:], strict=False))]
        head = lexicon.translations().get(phrase.head, phrase.head)
        tried = {"head": [head], "opener": phrase.core[:1], "anywhere": pairs}[position] if len(words) > 1 else ()
        found = [(word, kind) for word in tried for kind in kinds[position].get(word, ())]
    for word, kind in found:
        yield Clue(kind.category, 1, f"{_LISTED[position].format(word)} {kind.description}", kind.source)


def _shape(phrase: Phrase) -> dict[str, float]:
    key, words = phrase.key, phrase.words
    english, foreign = lexicon.english_costs(), lexicon.foreign_costs()

    def familiarity(word: str, costs: dict[str, float]) -> float:
        return (8 - costs.get(word, 8)) / 5

    return {
        "length": min(len(key), 30) / 15,
        "short": len(key) <= 4,
        "one word": len(words) == 1,
        "many words": min(max(len(words) - 2, 0), 4) / 2,
        "sound": phrase.sound,
        "has digits": any(map(str.isdigit, key)),
        "ends in a year": len(words) > 1 and bool(re.fullmatch(_YEAR, words[-1])),
        "ends in ing": key.endswith("ing"),
        "ends in s": key.endswith("s"),
        "begins with the": words[:1] == ("the",),
        "has a preposition": len(phrase.core) < len(words) - (words[:1] == ("the",)),
        "other script": not key.isascii(),
        "translated": bool(phrase.english),
        "english": familiarity(key, english),
        "foreign": max((familiarity(word, foreign) - familiarity(word, english) for word in words), default=0),
        "rarest word": min((familiarity(word, english) for word in words), default=0),
        "surname": bool(words) and words[-1] in lexicon.surnames(),
        "opens with a name": len(words) > 1 and (words[0] in lexicon.surnames() or words[0] in lexicon.first_names()),
    }
