"""Which language a search is typed in, and its dates put into English."""

import re
from collections.abc import Sequence

from django.utils.translation import get_language

from pipeline.index.catalogue import Catalogue
from pipeline.languages.detection import language_among
from pipeline.languages.grammar import ENGLISH, UNDETERMINED, Language, language, languages

_YEAR_MONTH_DAY = re.compile(r"(\d{4}) ?[年년] ?(?:(\d\d?) ?[月월] ?(?:(\d\d?) ?[日일])?)?")


def search_languages(catalogue: Catalogue) -> list[str]:
    """The visitor's, English, and the library's."""
    codes = dict.fromkeys([get_language() or ENGLISH, ENGLISH, *catalogue.outline.snapshot.languages])
    return [code for code in codes if code == ENGLISH or code in languages()]


def language_of(words: Sequence[str], codes: Sequence[str]) -> Language:
    """It decides whether `no` excludes or is Portuguese for `in the`."""
    code = language_among(words, codes) if len(codes) > 1 else ENGLISH
    return language(UNDETERMINED if code == ENGLISH else code)  # the grammar has its own English words


def english_date(phrase: str, spoken: Language) -> str:
    """`vom 4. Juli 2010 bis 2015` is `4 july 2010 to 2015`."""
    phrase = _YEAR_MONTH_DAY.sub(lambda date: "-".join(filter(None, date.groups())), phrase.casefold())
    words: list[str] = []
    for word in re.sub(r"\b(\d\d?)(?:\.|er|º|°)(?= )", r"\1", phrase).split():
        after_a_year = bool(words) and bool(re.fullmatch(r"\d{4}", words[-1]))
        if english := spoken.month(word) or spoken.operators.get(word):
            words.append(english)
        elif word not in spoken.joining_words:
            words.append(word)
        elif after_a_year:  # `de 2010 à 2015`
            words.append("to")
    return re.sub(r"^(?:since )?(.+) (?:until|before) ", r"\1 to ", " ".join(words))
