"""Cutting a search into operators and phrases, and finding what each phrase may mean in this library."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from wordfreq import zipf_frequency

from browse.query.grammar import Operator, Role
from browse.query.joining_words import could_be_a_name, opening_length, role_of
from browse.query.logic import all_of, any_of
from browse.query.search_language import english_date, language_of, search_languages
from browse.query.typed_dates import typed_dates
from browse.query.typed_values import mentioning_values, named_values, prefixed_value, spoken_value
from pipeline.core.terms import normalise, tag_of
from pipeline.core.text import squash
from pipeline.index.catalogue import Catalogue
from pipeline.index.filters import Filter, Under, Words
from pipeline.index.results import Node
from pipeline.languages.compounds import UNSPACED
from pipeline.languages.detection import is_listed
from pipeline.languages.grammar import Language, language

_LONGEST_PHRASE = 9
# Someone's tag `birdsalaska` must not hide the photos of birds in Alaska.
_SPLIT_GAIN = 2
# On wordfreq's scale. `quokka` reaches it, and `mountian` does not.
_REAL_WORD = 1.5
_QUOTES = '"“”„«»'
_UNSPACED_JOINING = language("zh").joining_words | language("ja").joining_words
_MINUS = "\0"  # marks a hyphen that excludes what follows it
_EXCLUDING = re.compile(r"(?<![^\s(,;])-+(?=[^\s-])")
_WORD = re.compile(rf"[{_QUOTES}][^{_QUOTES}]*[{_QUOTES}]?|[()|{_MINUS}]|[^\s,;()|{_MINUS}{_QUOTES}]+")


@dataclass(frozen=True, eq=False)
class SearchPhrase:
    text: str
    namesakes: list[Filter]  # what it may mean, the likeliest first; the other words choose among them
    others: list[Filter]  # readings that are only offered
    corrected: bool = False


def tokens(catalogue: Catalogue, text: str) -> Iterator[Operator | SearchPhrase]:
    words = _WORD.findall(_EXCLUDING.sub(_MINUS, text))
    words = [part for word in words for part in _spaced(catalogue, word)]
    spoken = language_of(words, search_languages(catalogue))
    words = [part for word in words for part in _without_elision(catalogue, word, spoken)]
    if (opening := opening_length(words)) and not named(catalogue, words[: opening + 1]):
        yield Operator(Role.FILLER, " ".join(words[:opening]))
        words = words[opening:]
    while words:
        length, token = _first_token(catalogue, words, spoken)
        yield token
        words = words[length:]


def named(catalogue: Catalogue, words: list[str]) -> list[Filter]:
    """The concepts with photos that go by this name, the likeliest first."""
    text = " ".join(words)
    concepts = [concept for concept in catalogue.lookup(text) if catalogue.size(concept.id)]
    return [Under(concept.id) for concept in _without_lookalikes(catalogue, concepts, text)]


def _without_elision(catalogue: Catalogue, word: str, spoken: Language) -> list[str]:
    """`l'église` is two words."""
    parts = re.split("['’]", word, maxsplit=1)
    elided = len(parts) == 2 and parts[1] and parts[0].casefold() in spoken.joining_words
    return parts if elided and not catalogue.lookup(word) else [word]


def _spaced(catalogue: Catalogue, word: str) -> list[str]:
    """Chinese and Japanese have no spaces, so a word is cut at the library's names, the longest first."""
    if word.isascii() or not UNSPACED.match(word) or named(catalogue, [word]) or catalogue.select([Words(word)]).count:
        return [word]
    parts, start, at = [], 0, 0
    while at < len(word):
        ends = range(min(len(word), at + _LONGEST_PHRASE), at, -1)
        if end := next((end for end in ends if named(catalogue, [word[at:end]])), 0):
            parts += [word[start:at], word[at:end]]
            start = end
        at = end or at + 1
    parts = list(filter(None, [*parts, word[start:]]))
    # `熊貓` is a panda, and not whatever is left of it once `貓` is taken out.
    return parts if all(named(catalogue, [part]) or part in _UNSPACED_JOINING for part in parts) else [word]


def _first_token(catalogue: Catalogue, words: list[str], spoken: Language) -> tuple[int, Operator | SearchPhrase]:
    """The longest phrase that the words begin with, and how many it takes."""
    first = words[0]
    if first == _MINUS:
        return 1, Operator(Role.MINUS, "-")
    if first[0] in _QUOTES:
        quoted = first.strip(_QUOTES).replace(_MINUS, "-").strip()
        return 1, SearchPhrase(first, [Words(quoted)], named(catalogue, [quoted])) if quoted else Operator(
            Role.FILLER, first
        )
    if prefixed := prefixed_value(catalogue, words):
        length, value = prefixed
        return length, SearchPhrase("".join(words[:length]), [value], [])
    plain = next((place for place, word in enumerate(words) if word[0] in _MINUS + _QUOTES), len(words))
    for length in range(min(plain, _LONGEST_PHRASE), 1, -1):
        if phrase := _known(catalogue, words[:length], spoken, could_be_a_name(words[:length], spoken)):
            return length, phrase
    if role := role_of(first, spoken):
        return 1, Operator(role, first)
    return 1, _known(catalogue, [first], spoken, is_name=True) or _unknown(catalogue, first)


def _known(catalogue: Catalogue, words: list[str], spoken: Language, is_name: bool) -> SearchPhrase | None:
    """A concept, a date, or a value such as a person's name. A person may be both a tag and a named face."""
    text, phrase = " ".join(words), _concept_or_date(catalogue, words, spoken, is_name)
    if value := spoken_value(catalogue, text):
        return SearchPhrase(text, [value], phrase.namesakes if phrase else [])
    sure, possible = named_values(catalogue, text)
    if phrase:
        namesakes = [any_of([phrase.namesakes[0], *sure]), *phrase.namesakes[1:]]
        return SearchPhrase(text, namesakes, [*phrase.others, *sure, *possible])
    # One word alone is looked for in all of a photo's texts, which finds these values too.
    if len(words) == 1:
        return None
    if sure:
        return SearchPhrase(text, [any_of(sure)], possible)
    # So is a part of an album's or a camera's name, unless it reads as concepts: `red cars` is not just that album.
    in_a_name = is_name and mentioning_values(catalogue, text)
    known = (role_of(word, spoken) or _concept_or_date(catalogue, [word], spoken, is_name=True) for word in words)
    if in_a_name and not all(known):
        return SearchPhrase(text, [Words(text)], [])
    return None


def _concept_or_date(catalogue: Catalogue, words: list[str], spoken: Language, is_name: bool) -> SearchPhrase | None:
    text, concepts = " ".join(words), named(catalogue, words) if is_name else []
    # A tag such as `2010-2011` has a few of those years' photos; but no photo was taken in `7000`.
    dates = typed_dates(text) or typed_dates(english_date(text, spoken))
    if dates and (not concepts or catalogue.select([dates]).count):
        if text.isdigit() and not catalogue.select([dates]).count and catalogue.select([Words(text)]).count:
            return SearchPhrase(text, [Words(text)], [])  # the number in a file's name
        in_calendar = [each for each in concepts if _same_photos(catalogue, each, dates)]
        return SearchPhrase(text, in_calendar[:1] or [dates], [each for each in concepts if each not in in_calendar])
    if not concepts:
        return None
    whole, parts = (
        concepts[0],
        _as_two_names(catalogue, [word for word in words if not role_of(word, spoken)], concepts[0]),
    )
    if parts is None:
        return SearchPhrase(text, concepts, [])
    if _is_proper_name(catalogue, whole):
        return SearchPhrase(text, concepts, [parts])
    both = any_of([parts, whole])
    return SearchPhrase(text, [parts if _same_photos(catalogue, parts, both) else both], concepts)


def _same_photos(catalogue: Catalogue, one: Filter, other: Filter) -> bool:
    first = catalogue.select([one])
    return first.count == first.count_of(other) == catalogue.select([other]).count


def _is_proper_name(catalogue: Catalogue, one: Filter) -> bool:
    """The Grand Canyon is not whatever is grand and a canyon."""
    if not isinstance(one, Under) or not (concept := catalogue.concept(one.term)):
        return False
    return concept.seeded or bool((reading := catalogue.reading(one.term)) and reading.named)


def _as_two_names(catalogue: Catalogue, words: list[str], whole: Filter) -> Filter | None:
    """The phrase read as two names, if that finds far more photos."""
    for cut in range(1, len(words)):
        parts = [named(catalogue, part)[:1] for part in (words[:cut], words[cut:])]
        if all(parts):
            split = all_of(part[0] for part in parts)
            if catalogue.select([split]).count > _SPLIT_GAIN * catalogue.select([whole]).count:
                return split
    return None


def _without_lookalikes(catalogue: Catalogue, concepts: list[Node], text: str) -> list[Node]:
    """Names are looked up without accents and signs, but `c++` is not `c`, nor `año` `ano`, where both are there."""

    def spelt(concept: Node, form: Callable[[str], str]) -> bool:
        return form(text) in map(form, [concept.label, *filter(None, map(tag_of, catalogue.terms(concept.id)))])

    if len(concepts) < 2:
        return concepts
    exact = [concept for concept in concepts if spelt(concept, lambda name: normalise(name).replace(" ", ""))]
    return [concept for concept in concepts if concept in exact or not (exact and spelt(concept, squash))]


def _unknown(catalogue: Catalogue, word: str) -> SearchPhrase:
    """It is looked for in titles. Only what is in none, and is no word at all, is taken for a slip."""
    as_typed = Words(word)
    is_word = not word.isalpha() or catalogue.select([as_typed]).count or zipf_frequency(word, "en") >= _REAL_WORD
    is_word = is_word or is_listed(word, search_languages(catalogue))
    if not is_word and (near := catalogue.select().suggest(word, limit=1)):
        return SearchPhrase(word, [Under(near[0].concept.id)], [], corrected=True)
    return SearchPhrase(word, [as_typed], [])
