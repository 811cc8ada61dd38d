"""Completes the reading of a foreign tag. The classifier knows only English, so without a translation it abstains."""

from msgspec.structs import replace

from pipeline.classify.meanings import category_of_sense
from pipeline.classify.phrases import Phrase
from pipeline.core.categories import Category
from pipeline.core.reasons import because
from pipeline.core.vocabulary import Reading
from pipeline.knowledge.wordnet import Synset, wordnet
from pipeline.languages.candidates import VISIBLE
from pipeline.languages.translator import Translation

_SITES = (Category.ARTIFACT, Category.LOCATION, Category.OBJECT)
_IN_ANY_LANGUAGE = ("camera", "date", "machine tag")  # sources of evidence


def in_its_language(reading: Reading, phrase: Phrase, gathered: bool, at_one_spot: bool) -> Reading:
    """`gathered` says that several contributors' photos lie close together; `at_one_spot`, a few steps apart."""
    if (tag := phrase.foreign) is None:
        return reading
    whole, head = (phrase.translation.whole, phrase.translation.head) if phrase.translation else (None, None)
    reading = replace(reading, language=tag.language, base=tag.base, words=(tag.base,) if tag.base else reading.words)
    reading = replace(reading, possible=phrase.translation.possible if phrase.translation else ())
    if whole and phrase.english:
        reading = replace(reading, named=reading.named and (bool(phrase.places) or not whole.english.islower()))
        return replace(_in_its_senses(reading, whole, bool(phrase.places)), translated=whole.chance)
    if head:
        reason = because("It seems to name a kind of “{word}”.", word=head.english)
        possible = (*reading.possible, (" ".join(phrase.words), head.chance), (head.english, head.chance / 2))
        if _head_decides(reading.category, head, gathered):
            reading = _in_category_of(wordnet().synset(head.sense), reading, head.chance)
        named = at_one_spot or bool(phrase.translation and phrase.translation.named)
        reading = replace(reading, named=named and reading.category in _SITES)
        return replace(reading, words=phrase.words, sense=head.sense, possible=possible, reason=reason, senses=())
    if whole:
        reading = replace(reading, translated=whole.chance, doubtful_english=whole.english)
    if _has_evidence(reading, phrase, gathered):
        return reading
    reason = because("It is not an English word, and its meaning is not known.")
    return replace(reading, category=None, guess=None, confidence=0.0, source="", reason=reason, named=False, senses=())


def _head_decides(category: Category | None, head: Translation, gathered: bool) -> bool:
    """A place stays one if its photos gather. Any other category gives way only to a word of the glossary."""
    if category == Category.LOCATION:
        return not gathered
    return head.listed or not category


def _in_its_senses(reading: Reading, whole: Translation, may_be_a_place: bool) -> Reading:
    """A `Kran` is no bird. A `grue` may be either, like a crane, so the tags beside it decide as they do in English."""
    synsets = [wordnet().synset(sense) for sense in (whole.sense, *whole.rivals) if sense]
    own = {category_of_sense(synset): synset.id for synset in reversed(synsets)}
    if reading.category in own:
        others = tuple(sense for sense in reading.senses if sense.category in own)
        return replace(reading, sense=own[reading.category], senses=others)
    if synsets and synsets[0].lexname in VISIBLE and not may_be_a_place:
        reading = _in_category_of(synsets[0], reading, whole.chance)
    return replace(reading, sense=whole.sense, senses=())


def _in_category_of(sense: Synset, reading: Reading, chance: float) -> Reading:
    category = category_of_sense(sense)
    confidence = reading.confidence if category == reading.category else chance
    return replace(reading, category=category, guess=None, confidence=confidence, named=False)


def _has_evidence(reading: Reading, phrase: Phrase, gathered: bool) -> bool:
    category = reading.category or reading.guess
    if category == Category.LOCATION:
        return bool(phrase.places) or gathered
    if category == Category.PERSON:
        return len(phrase.words) > 1 and reading.named
    return reading.source in _IN_ANY_LANGUAGE or (category == Category.NOISE and not phrase.key.isalpha())
