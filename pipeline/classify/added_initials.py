"""Initials that a library puts after its names, and also spells out: `zionnp` beside `zionnationalpark`."""

import re
from bisect import bisect
from collections import Counter
from collections.abc import Collection

from pipeline.classify import lexicon

USUAL = 3  # names that must have both forms
EVERYDAY = 5.0  # the greatest cost of a word that they may stand for
_WITH_INITIALS = re.compile(r"[a-z]{4,}[b-df-hj-np-tv-xz]{2}")  # with a vowel, two letters are as often an ending


def added_initials(tags: Collection[str]) -> set[str]:
    ordered, names = sorted(tags), Counter[str]()
    for tag in ordered:
        if (name := tag[:-2]) in tags and tag not in lexicon.english_costs() and _WITH_INITIALS.fullmatch(tag):
            longer = ordered[bisect(ordered, tag[:-1]) : bisect(ordered, tag[:-1] + "{")]
            names[tag[-2:]] += any(_is_two_words(other.removeprefix(name), tag[-1]) for other in longer)
    return {initials for initials, count in names.items() if count >= USUAL}


def _is_two_words(text: str, second_initial: str) -> bool:
    cuts = ((text[:at], text[at:]) for at in range(3, len(text) - 3) if text[at] == second_initial)
    return any(all(lexicon.english_costs().get(word, 9) <= EVERYDAY for word in words) for words in cuts)
