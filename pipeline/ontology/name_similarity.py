"""How two names are related as words: by spelling, number, language, sense or abbreviation (Schmitz 5.3)."""

import re
from functools import lru_cache

from rapidfuzz.distance import LCSseq

from pipeline.core.terms import tag_of
from pipeline.knowledge.wordnet import wordnet
from pipeline.languages.word_lists import word_list
from pipeline.ontology.headings import ascent
from pipeline.ontology.nodes import TermGroup

# Words that a place's name is written with or without.
_DESIGNATIONS = {"the", "of", "and", "national", "state", "park", "parks"}
_DESIGNATIONS |= {"nationalpark", "statepark", "monument", "preserve", "mount", "el", "la", "le", "de", "di", "del"}
_CACHED = 1 << 14
_DECIMAL = re.compile(r"\d[.,/]\d")
_SHORT_FORMS = {"mt": "mount", "mtn": "mountain", "mtns": "mountain", "st": "saint", "ft": "fort", "pt": "point"}
_SHORT_FORMS |= {"nat": "national", "natl": "national"}


def spelling(node: TermGroup) -> str:
    """Its letters alone. Short tags stay whole; marks stay outside the Latin script, and punctuation in numbers."""
    tag = tag_of(node.terms[0]) or node.name
    if len(node.name) <= 3 or _DECIMAL.search(tag):
        return node.base or tag
    if node.base:
        return node.name
    return node.name if node.name.isascii() and not node.name.isdigit() else tag.replace(" ", "")


@lru_cache(_CACHED)
def singulars(name: str) -> frozenset[str]:
    """The name, and what it may be the plural of."""
    regular = [name[:-1]] if len(name) > 4 and name.endswith("s") and not name.endswith("ss") else []
    return frozenset([name, *(wordnet().base_forms(name) or ([] if name in wordnet() else regular))])


@lru_cache(_CACHED)
def core_words(words: tuple[str, ...]) -> frozenset[str]:
    full = [_SHORT_FORMS.get(word, word) for word in words]
    return frozenset([word.removesuffix("s") for word in full if word not in _DESIGNATIONS])


def sense_of(node: TermGroup) -> str | None:
    return node.anchor.synset.id if node.anchor and not node.anchor.head else None


def in_usual_sense(node: TermGroup) -> bool:
    return any(sense.synset.id == sense_of(node) for sense in wordnet().lookup(node.english or node.name)[:1])


def distinct(x: TermGroup, y: TermGroup) -> bool:
    """Whatever else speaks for them: two senses of one tag, `año` and `ano`, `glass` and `glasses`."""
    if (x.base or y.base) and (differ := _other_foreign_word(x, y)) is not None:
        return differ
    if x.name == y.name:
        one, other = (tag_of(node.terms[0]) or "" for node in (x, y))
        # Only a spelling without accents can be a lazy one: `pâte` is not `pâté`.
        accented = not (one.isascii() or other.isascii() or x.named) and one.replace(" ", "") != other.replace(" ", "")
        exact = len(x.name) <= 3 or any(map(_DECIMAL.search, (one, other)))
        return one == other or accented or (exact and spelling(x) != spelling(y))
    singular, plural = sorted((x, y), key=lambda node: len(node.name))
    if singular.name not in singulars(plural.name) or not own_plural(plural):
        return False
    own = wordnet().senses(plural.name)[0].synset
    heading = ascent(own)[1] if own.category == plural.category else None
    return heading is not None and heading != (singular.anchor and ascent(singular.anchor.synset)[1])


def _other_foreign_word(x: TermGroup, y: TermGroup) -> bool | None:
    """`schön` is not `schon`, nor `porte` `poste`, while `Vögel` is `Vogel`. None where the word lists cannot tell."""
    word, other = (x, y) if x.base else (y, x)
    one, plain = (tag_of(node.terms[0]) or "" for node in (word, other))
    if one == plain or (len(one) == len(plain) <= 3 and x.name == y.name) or max(x.place, y.place) >= 0:
        return None
    if x.english or y.english:
        return False if x.base == y.base or translates(x, y) else (x.name == y.name or None)
    if other.base:
        return word.base != other.base
    return word_list(word.language).spelling(plain) not in (one, word.base) if x.name == y.name else None


def own_plural(node: TermGroup) -> bool:
    """The plural's first sense is one that its singular lacks."""
    own, bases = wordnet().senses(node.name), wordnet().base_forms(node.name)
    if not own or not bases or not own[0].lemma.islower():
        return False
    return own[0].synset not in {sense.synset for sense in wordnet().senses(bases[0])}


def translates(x: TermGroup, y: TermGroup) -> bool:
    return bool(x.english or y.english) and bool(singulars(x.english or x.name) & singulars(y.english or y.name))


def both_real(x: TermGroup, y: TermGroup) -> bool:
    """A misspelling is no word, and does not split into words as well as the right spelling does."""
    return bool(
        y.place >= 0 or y.english or all(word in wordnet() and len(word) > 2 for word in set(y.words) - set(x.words))
    )


def numbers_differ(x: TermGroup, y: TermGroup) -> bool:
    return list(filter(str.isdigit, x.name)) != list(filter(str.isdigit, y.name))


def abbreviates(x: TermGroup, y: TermGroup) -> bool:
    """`jtnp` or `jotr` for Joshua Tree National Park: the first letters of its words, in order."""
    short, long = (x, y) if len(x.name) <= len(y.name) else (y, x)
    if (
        len(long.words) < 2
        or not 3 <= len(short.name) <= 6
        or LCSseq.similarity(short.name, long.name) < len(short.name)
    ):
        return False
    words = [word for word in long.words if word not in ("of", "the", "and")]
    forms = ("".join(word[:length] for word in part) for part in (words, long.words) for length in (1, 2))
    return short.name not in wordnet() and any(form.startswith(short.name) for form in forms)
