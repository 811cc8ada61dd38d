"""Completes the reading of a foreign tag. The classifier knows only English, so without a translation it abstains."""

from msgspec.structs import replace

from pipeline.classify.phrases import Phrase
from pipeline.core.categories import Category
from pipeline.core.reasons import because
from pipeline.core.vocabulary import Reading

_IN_ANY_LANGUAGE = ("camera", "date", "machine tag")  # sources of evidence


def in_its_language(reading: Reading, phrase: Phrase, gathered: bool) -> Reading:
    """`gathered` says that several contributors' photos lie close together."""
    if (tag := phrase.foreign) is None:
        return reading
    whole, head = (phrase.translation.whole, phrase.translation.head) if phrase.translation else (None, None)
    reading = replace(reading, language=tag.language, base=tag.base, words=(tag.base,) if tag.base else reading.words)
    if whole and phrase.english:
        return replace(reading, translated=whole.chance, sense=whole.sense, synonyms=whole.synonyms)
    if head:
        reason = because("It seems to name a kind of “{word}”.", word=head.english)
        english = " ".join(phrase.words)
        return replace(reading, words=phrase.words, sense=head.sense, synonyms=(english,), reason=reason)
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
