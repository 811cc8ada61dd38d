"""Slips of the keyboard: a letter dropped, added, changed or swapped."""

from functools import cache

from pipeline.classify import lexicon
from pipeline.classify.precomputed import precomputed

SHORTEST, LONGEST = 6, 30  # shorter words are too often one slip from another word
FAMILIAR = 5.4  # the greatest cost of a word that others are taken as misspellings of


def near_forms(key: str) -> set[str]:
    return set(with_a_letter_less(key)) if SHORTEST <= len(key) <= LONGEST and key.isalpha() else set()


def with_a_letter_less(key: str) -> list[str]:
    """And as it is. Words that are one slip apart have one of these in common. First letters are seldom wrong."""
    return [key[:at] + key[at + 1 :] for at in range(1, len(key) + 1)]


def corrected(key: str) -> str:
    """The commonest English word that is one slip away, if there is one."""
    found = filter(None, map(_familiar_words().get, near_forms(key)))
    return min(found, key=lambda word: (lexicon.english_costs()[word], word), default="")


@cache
@precomputed
def _familiar_words() -> dict[str, str]:
    words = [word for word, cost in lexicon.english_costs().items() if cost <= FAMILIAR and len(word) > SHORTEST]
    return {form: word for word in reversed(words) for form in near_forms(word)}
