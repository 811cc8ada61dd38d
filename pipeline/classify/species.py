"""Latin names of animals and plants."""

import re
from collections.abc import Iterator

from pipeline.classify import lexicon
from pipeline.classify.evidence import Clue
from pipeline.classify.meanings import nouns
from pipeline.classify.phrases import Phrase
from pipeline.core.categories import Category
from pipeline.core.reasons import because

LIVING = (Category.ANIMAL, Category.PLANT)
UNKNOWN_GENUS = 0.4  # the vote for each kingdom
_RANK = re.compile(r"[a-z]{3,}(aceae|ales|oideae|opsida|phyta|(?P<animal>idae|inae|iformes|optera|poda))")
_EPITHET = re.compile(r"[a-z]{2,}(us|a|um|is|ii|i|ae|ens|ans|or|es|ex|ox|ps|e)")
_BINOMIAL = re.compile(
    r"[a-z]{3,}(us|a|um|is|on|ops|es|x|o|e)[a-z]{2,}(us|[^aeo]a|ea|um|is|[ie]i|eri|ae|ens|ans|oides)"
)
_RARE = 5.3  # the cost in English above which a word may be an epithet


def species_clues(phrase: Phrase) -> Iterator[Clue]:
    if genus := known_genus(phrase):
        category = nouns(f"genus{genus}")[0].category
        yield Clue(category, 1, because("It is a Latin name in the genus {genus}.", genus=genus.title()), "species")
    elif rank := _RANK.fullmatch(phrase.key):
        category = Category.ANIMAL if rank["animal"] else Category.PLANT
        yield Clue(category, 0.8, because("It ends as the Latin names of families and orders do."), "species")
    elif _looks_latin(phrase):
        for category in LIVING:
            yield Clue(category, UNKNOWN_GENUS, because("It looks like the Latin name of a species."), "species")


def known_genus(phrase: Phrase) -> str:
    word = phrase.words[0] if len(phrase.words) > 1 else ""
    latin = word in lexicon.genera() and _EPITHET.fullmatch(phrase.key[len(word) :]) and not _ends_in_english(phrase)
    return word if latin else ""


def _looks_latin(phrase: Phrase) -> bool:
    strange = not phrase.sound or all(word not in lexicon.english_costs() for word in phrase.words[:2])
    return strange and bool(_BINOMIAL.fullmatch(phrase.key)) and not _ends_in_english(phrase)


def _ends_in_english(phrase: Phrase) -> bool:
    last = phrase.words[-1]
    return len(last) > 3 and lexicon.english_costs().get(last, 9) < _RARE
