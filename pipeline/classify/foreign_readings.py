"""Completes the reading of a foreign tag. The classifier knows only English, so without a translation it abstains."""

from msgspec.structs import replace

from pipeline.classify.meanings import category_of_sense
from pipeline.classify.phrases import Phrase
from pipeline.core.categories import Category
from pipeline.core.reasons import because
from pipeline.core.vocabulary import Reading
from pipeline.knowledge.wordnet import wordnet

_IN_ANY_LANGUAGE = ("camera", "date", "machine tag")  # sources of evidence


def in_its_language(reading: Reading, phrase: Phrase, gathered: bool) -> Reading:
    """`gathered` says that several contributors' photos lie close together."""
    if (tag := phrase.foreign) is None:
        return reading
    whole, head = (phrase.translation.whole, phrase.translation.head) if phrase.translation else (None, None)
    reading = replace(reading, language=tag.language, base=tag.base, words=(tag.base,) if tag.base else reading.words)
    reading = replace(reading, possible=phrase.translation.possible if phrase.translation else ())
    if whole and phrase.english:
        # The other senses of the English word are not the tag's.
        return replace(reading, translated=whole.chance, sense=whole.sense, senses=())
    if head:
        reason = because("It seems to name a kind of “{word}”.", word=head.english)
        possible = (*reading.possible, (" ".join(phrase.words), head.chance))
        if not reading.category or (reading.category == Category.LOCATION and not gathered):
            category = category_of_sense(wordnet().synset(head.sense))
            reading = replace(reading, category=category, guess=None, confidence=head.chance, named=False)
        return replace(reading, words=phrase.words, sense=head.sense, possible=possible, reason=reason, senses=())
    if whole:
        reading = replace(reading, translated=whole.chance, doubtful_english=whole.english)
    if _has_evidence(reading, phrase, gathered):
        return reading
    reason = because("It is not an English word, and its meaning is not known.")
    return replace(reading, category=None, guess=None, confidence=0.0, source="", reason=reason, named=False, senses=())


def _has_evidence(reading: Reading, phrase: Phrase, gathered: bool) -> bool:
    category = reading.category or reading.guess
    if category == Category.LOCATION:
        return bool(phrase.places) or gathered
    if category == Category.PERSON:
        return len(phrase.words) > 1 and reading.named
    return reading.source in _IN_ANY_LANGUAGE or (category == Category.NOISE and not phrase.key.isalpha())
