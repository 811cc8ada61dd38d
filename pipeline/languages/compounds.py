"""Cuts words that are written together: `Weihnachtsmarkt`, and Flickr's `pontneuf`."""

from functools import cache

import regex

from pipeline.languages.detection import COMMONEST
from pipeline.languages.glossary import entries
from pipeline.languages.grammar import ENGLISH, Language, language
from pipeline.languages.segmenting import Segmenter
from pipeline.languages.word_lists import word_list

SOLID = 6.0  # the greatest cost of a word that a longer one is cut into
UNSPACED = regex.compile(r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Hangul}]")


def compound_parts(word: str, spoken: Language) -> tuple[str, str] | None:
    """`weihnachten` and `markt`. In Chinese, Japanese and Korean any name may come before the head."""
    words, word = word_list(spoken.code), word.casefold()
    if not spoken.compounds or len(word) < 3:
        return None
    if UNSPACED.match(word):
        cuts = (cut for cut in range(max(len(word) - 3, 1), len(word)) if words.cost(word[cut:]) <= SOLID)
        return next(((word[:cut], word[cut:]) for cut in cuts), None)
    options = []
    for cut in range(3, len(word) - 2):
        head = word[cut:]
        if (cost := words.cost(head)) <= SOLID and (len(head) > 3 or entries(spoken.code, head)):
            stem = word[:cut]
            forms = [stem, *(bare + ending for bare in (stem, stem.removesuffix("s")) for ending in ("", "e", "en"))]
            first = min(forms, key=lambda form: words.cost(form) + (form != stem) + 3 * (len(form) < 4))
            if words.cost(first) <= SOLID + 0.7 or (len(head) > 4 and len(stem) > 3):
                options.append((max(cost, COMMONEST) + max(words.cost(first), COMMONEST), first, head))
    return min(options)[1:] if options else None


def squashed_words(word: str, code: str) -> list[str]:
    """Whole, unless it is made of solid words."""
    if not 6 < len(word) <= 60 or word_list(code).spelling(word):
        return [word]
    parts, joining = segmenter(code).cut(word), language(code).joining_words
    solid = (
        len(part) > 3 - (code == ENGLISH) and word_list(code).cost(part) <= SOLID + len(part) / 20 for part in parts
    )
    inner = (0 < at < len(parts) - 1 and part in joining for at, part in enumerate(parts))
    return parts if all(map(max, solid, inner, strict=False)) else [word]


@cache
def segmenter(code: str) -> Segmenter:
    joining = language(code).joining_words
    costs = word_list(code).typed_costs.items()
    return Segmenter.of(
        {word: max(cost, 3) + 0.7 for word, cost in costs if cost < 7 and (len(word) > 2 or word in joining)}
    )
