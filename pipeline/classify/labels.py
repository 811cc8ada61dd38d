"""Readable labels: `zumwaltmeadow` is *Zumwalt Meadow*, and `blacksand` is *Black sand*."""

import re

from pipeline.categories import Category
from pipeline.classify import lexicon
from pipeline.classify.dictionary import meanings, nouns
from pipeline.classify.patterns import genus
from pipeline.classify.phrases import Phrase
from pipeline.classify.splitting import PARTICLES
from pipeline.knowledge.wordnet import squash

_NAMEABLE = {Category.LOCATION, Category.PERSON, Category.GROUP, Category.OBJECT, Category.ARTIFACT}
_CAPITALS = re.compile(r"[bcdfghjklmnpqrstvwxz]{2,5}|[ivx]{2,4}|eos|usm|ilce|uss|usa|uk|nyc|nasa|unesco|iso")
_ABBREVIATIONS = frozenset({"mt", "mtn", "mts", "mtns", "st", "ft", "rd", "dr", "mr", "mrs", "hwy", "blvd", "pt", "mm"})


def is_named(phrase: Phrase, category: Category | None, gathered: bool) -> bool:
    """Whether it names one thing, not a kind. `gathered` says that several voices' photos lie close together."""
    if category not in _NAMEABLE or not phrase.words:
        return False
    if found := [meaning for meaning in nouns(phrase.name) if meaning.category == category]:
        famous = category == Category.LOCATION and any(match.primary for match in phrase.places)
        return found[0].proper or (famous and gathered)
    if phrase.english:
        return False
    if len(phrase.words) == 1:
        return category != Category.ARTIFACT or not meanings(phrase.key)
    titled = phrase.written.split()[-1:] != phrase.written.lower().split()[-1:]
    return titled or gathered or any(map(_is_name, phrase.words)) or _has_title(phrase, category)


def label_of(phrase: Phrase, category: Category | None, named: bool, gear: bool) -> str:
    """Capitals, accents and spaces that the user typed are kept."""
    typed = phrase.typed
    if phrase.opaque or not phrase.words or category == Category.NOISE:
        return typed
    if typed != typed.lower():
        return " ".join(phrase.pieces) if typed.isalnum() and not phrase.written and phrase.sound else typed
    if name := genus(phrase) if category in (Category.ANIMAL, Category.PLANT) and " " not in typed else "":
        return phrase.written[:1].upper() + phrase.written[1:] or f"{name.title()} {phrase.key[len(name) :]}"
    if written := _written(phrase, category, named):
        return written[0].upper() + written[1:]
    text = " ".join(phrase.pieces) if typed.isalnum() and (category or phrase.sound) else typed
    return re.sub(r"\w[\w'’]*", lambda word: _cased(word[0], word.start() == 0, named or gear, gear), text)


def _written(phrase: Phrase, category: Category | None, named: bool) -> str:
    """A reference work's spelling, if it is of this sense and loses none of the user's accents."""
    spellings = [meaning.lemma for meaning in nouns(phrase.key) if meaning.category == category]
    if category == Category.LOCATION:
        spellings[:0] = [match.place.name for match in phrase.places[:1] if match.primary and named]
    if named or (phrase.written.isupper() and not meanings(phrase.key)):
        spellings.append(phrase.written)
    for text in spellings if phrase.typed.isascii() else ():
        if (
            squash(text) == phrase.key
            and (" " in text) >= (" " in phrase.typed)
            and (text != text.lower() or not named)
        ):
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


def _cased(word: str, first: bool, named: bool, gear: bool) -> str:
    if any(map(str.isdigit, word)):
        return word.upper() if gear and not re.search(r"mm|^f\d\d", word) else word
    if _CAPITALS.fullmatch(word) and word not in _ABBREVIATIONS:
        return word.upper()
    if word in ("iphone", "ipad", "ipod"):
        return f"iP{word[2:]}"
    proper = (found := meanings(word)) and all(meaning.proper for meaning in found)
    return word[0].upper() + word[1:] if first or (word not in PARTICLES and (named or proper)) else word
