"""Readable labels: `zumwaltmeadow` is *Zumwalt Meadow*, and `blacksand` is *Black sand*."""

import re
from functools import lru_cache

from pipeline.classify import lexicon
from pipeline.classify.gear import gear_label
from pipeline.classify.meanings import meanings, nouns
from pipeline.classify.phrases import Phrase
from pipeline.classify.species import LIVING, known_genus
from pipeline.classify.splitting import PARTICLES
from pipeline.core.categories import Category
from pipeline.core.text import capitalised, squash
from pipeline.languages.foreign_tags import ForeignTag
from pipeline.languages.grammar import language

_NAMEABLE = {Category.LOCATION, Category.PERSON, Category.GROUP, Category.OBJECT, Category.ARTIFACT}
_EVERYDAY = 4.0  # the cost of a word that is surely no initials
_INITIALS = re.compile(r"[bcdfghjklmnpqrstvwxz]{1,5}|[ivx]{2,4}|us[as]?|uk|nyc|iso|dof|[23]d")
_ABBREVIATIONS = frozenset({"mt", "mtn", "mts", "mtns", "st", "ft", "rd", "dr", "mr", "mrs", "blvd", "pt", "mm", "vs"})


def is_named(phrase: Phrase, category: Category | None, gathered: bool) -> bool:
    """Whether it names one thing, not a kind. `gathered` says that several contributors' photos lie close together."""
    if category not in _NAMEABLE or not phrase.words or (phrase.broader and phrase.typed.islower()):
        return False
    known = nouns(phrase.name)
    if found := [meaning for meaning in known if meaning.category == category]:
        famous = category == Category.LOCATION and any(match.primary for match in phrase.places)
        return (found[0].proper and known[0].proper) or (famous and (gathered or found[0].proper))
    if len(phrase.words) == 1 or phrase.english:
        common = any(not meaning.proper for meaning in meanings(phrase.name))
        return not common or category == Category.PERSON or (category == Category.LOCATION and gathered)
    titled = phrase.written.split()[-1:] != phrase.written.lower().split()[-1:]
    return titled or gathered or any(map(_is_name, phrase.words)) or _has_title(phrase, category)


def label_of(phrase: Phrase, category: Category | None, named: bool, gear: bool) -> str:
    """Capitals, accents and spaces that the user typed are kept."""
    typed, squashed = phrase.typed, phrase.typed.isalnum() and not phrase.broader
    if phrase.opaque or not phrase.words or category == Category.NOISE:
        return typed
    if phrase.foreign:
        return _foreign_label(phrase, phrase.foreign, named)
    if typed != typed.lower():
        return " ".join(phrase.pieces) if squashed and phrase.sure and not gear else typed
    if (
        gear
        and typed.isascii()
        and (any(map(str.isdigit, typed)) or len(phrase.words) <= 2)
        and all(meaning.proper for meaning in meanings(typed) if " " not in typed)
    ):
        return capitalised(" ".join(gear_label(word) for word in typed.split()))
    if len(typed) > 2 and (written := _written(phrase, category, named)):
        return capitalised(written)
    if category in LIVING and squashed and not phrase.written and (genus := known_genus(phrase)):
        return f"{genus.title()} {phrase.key[len(genus) :]}"
    if phrase.spaced and named and phrase.spaced[0].isupper() and not phrase.spaced.isupper():
        return phrase.spaced
    if len(typed) == 2 and named and typed.isascii():
        return typed.upper()
    text = " ".join(phrase.pieces) if squashed and phrase.sure else re.sub(r"(?<=\w)_(?=\w)", " ", typed)
    return re.sub(r"\w[\w'’\u0300-\u036f]*", lambda word: _cased(word[0], word.start() == 0, named), text)


def _foreign_label(phrase: Phrase, tag: ForeignTag, named: bool) -> str:
    """Where nouns are written together, only the library's titles can say that a tag is two words."""
    spoken = language(tag.language)
    if phrase.typed != phrase.typed.lower() or not phrase.typed.isalpha() or (spoken.compounds and not phrase.spaced):
        return capitalised(phrase.typed)
    cased = (word if word in spoken.joining_words or not named else capitalised(word) for word in phrase.pieces)
    return capitalised(" ".join(cased))


def _written(phrase: Phrase, category: Category | None, named: bool) -> str:
    """A reference work's spelling, if it is of this sense and loses none of the user's accents or symbols."""
    spellings = [meaning.lemma for meaning in nouns(phrase.key) if meaning.category == category]
    if category == Category.LOCATION:
        spellings[:0] = [match.place.name for match in phrase.places[:1] if match.primary and named]
    word = meanings(phrase.key) or lexicon.foreign_costs().get(phrase.key, 9) < _EVERYDAY
    if "(" not in phrase.written and (not word if phrase.written.isupper() else named):
        spellings.append(phrase.written)
    for text in spellings if phrase.typed.replace(" ", "") == phrase.key else ():
        fits = (text != text.lower()) == named or category not in _NAMEABLE
        if squash(text) == phrase.key and (" " in text) >= (" " in phrase.typed) and (fits or text.isupper()):
            return text
    return ""


def _is_name(word: str) -> bool:
    if word in PARTICLES or not word.isalpha():
        return False
    if found := meanings(word):
        return found[0].proper and found[0].synset.id[0] == "n"
    return word not in lexicon.translations()


def _has_title(phrase: Phrase, category: Category | None) -> bool:
    """`lakehelen`, `thegiantforest`, `johnsmith`."""
    first = phrase.words[0]
    if category == Category.PERSON and first in lexicon.first_names():
        return True
    return first == "the" or any(kind.category == category for kind in lexicon.listed()["opener"].get(first, ()))


@lru_cache(1 << 14)
def _cased(word: str, first: bool, named: bool) -> str:
    if _INITIALS.fullmatch(word) and word not in _ABBREVIATIONS:
        return word.upper()
    found = meanings(word)
    proper = found and all(meaning.proper for meaning in found)
    return capitalised(word) if first or (word not in PARTICLES and (named or proper)) else word
