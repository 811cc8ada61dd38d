"""Reading what is typed in the search box as filters: `birds in hawaii but not on maui` is three of them."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from browse.query.notation import any_of, terms_of
from browse.query.typed_dates import joined, typed_dates
from pipeline.core.terms import normalise, tag_of
from pipeline.core.text import squash
from pipeline.index.catalogue import Catalogue
from pipeline.index.filters import AnyOf, Dates, Filter, Not, Under, Words
from pipeline.index.results import Node

_MOST_WORDS = 24
_LONGEST_NAME = 7
# Someone's tag `birdsalaska` must not hide the photos of birds in Alaska; `grand canyon` stays one name.
_SPLIT_GAIN = 2
_TOKEN = re.compile(r'-?["“][^"“”]*["”]|[^\s,;"“”]+')
_NEGATIONS = frozenset({"not", "no", "without", "except", "excluding"})
_NOT_IN_NAMES = frozenset({"not", "or", "since", "until", "before", "after"})
_FILLERS = frozenset(
    {"a", "an", "the", "in", "on", "at", "of", "near", "around", "from", "during", "with", "and", "but", "by"}
    | {"over", "photos", "pictures", "taken", "show", "me", "my", "all", "-", "&", "+"}
)


@dataclass(frozen=True)
class _Piece:
    readings: list[Filter]  # the likeliest first
    negated: bool
    alternative: bool  # it follows "or"


def interpret(catalogue: Catalogue, text: str) -> list[Filter]:
    pieces = list(_pieces(catalogue, _TOKEN.findall(text)[:_MOST_WORDS]))
    filters: list[Filter] = []
    for piece in pieces:
        reading = _in_context(catalogue, piece, pieces)
        last = filters[-1] if filters else None
        if piece.negated or (piece.alternative and isinstance(last, Not)):
            # No filter excludes a range of dates.
            filters += [Not(reading)] if isinstance(reading, Under | Words) else []
        elif piece.alternative and isinstance(last, Under | AnyOf) and isinstance(reading, Under):
            filters[-1] = any_of([*terms_of(last), reading.term])
        elif isinstance(reading, Dates) and (earlier := [each for each in filters if isinstance(each, Dates)]):
            filters[filters.index(earlier[0])] = joined(earlier[0], reading)
        else:
            filters.append(reading)
    if filters or not text:
        return filters
    # It has only joining words, and one of those may be a tag.
    return _named(catalogue, [text])[:1] or [Words(text)]


def _pieces(catalogue: Catalogue, words: list[str]) -> Iterator[_Piece]:
    negated = alternative = False
    while words:
        if words[0].startswith("-") and words[0].strip("-"):
            negated, words = True, [words[0].lstrip("-"), *words[1:]]
        first = words[0].casefold()
        length, readings = _longest_phrase(catalogue, words)
        if readings:
            yield _Piece(readings, negated, alternative)
            negated = alternative = False
        else:
            negated, alternative = negated or first in _NEGATIONS, alternative or first == "or"
        words = words[length:]


def _longest_phrase(catalogue: Catalogue, words: list[str]) -> tuple[int, list[Filter]]:
    """How many of the first words belong together, and what they may mean; nothing if they only join others."""
    if words[0][0] in '"“':
        quoted = words[0][1:-1].strip()
        return 1, [Words(quoted)] if quoted else []
    for length in range(min(len(words), _LONGEST_NAME), 1, -1):
        phrase = words[:length]
        if _could_be_a_name(phrase) and (named := _named(catalogue, phrase)) and not _splits(catalogue, phrase, named):
            return length, named
        if dates := typed_dates(" ".join(phrase)):
            return length, [dates]
    if _joins(words[0]):
        return 1, []
    return 1, _named(catalogue, words[:1]) or [typed_dates(words[0]) or _unknown(catalogue, words[0])]


def _joins(word: str) -> bool:
    return (word := word.casefold()) in _FILLERS or word in _NEGATIONS or word == "or"


def _could_be_a_name(phrase: list[str]) -> bool:
    """Tags are often squashed, so without this `in diana` would be Indiana."""
    opens = phrase[0].casefold() == "the" or not _joins(phrase[0])
    plain = not any(word[0] in '-"“' or word.casefold() in _NOT_IN_NAMES for word in phrase)
    return opens and plain and not _joins(phrase[-1])


def _named(catalogue: Catalogue, phrase: list[str]) -> list[Filter]:
    text = " ".join(phrase)
    concepts = [concept for concept in catalogue.lookup(text) if catalogue.size(concept.id)]
    return [Under(concept.id) for concept in _without_lookalikes(catalogue, concepts, text)]


def _without_lookalikes(catalogue: Catalogue, concepts: list[Node], text: str) -> list[Node]:
    """Names are looked up without accents and signs, but `c++` is not `c`, nor `año` `ano`, where both are there."""

    def spelt(concept: Node, form: Callable[[str], str]) -> bool:
        return form(text) in map(form, [concept.label, *filter(None, map(tag_of, catalogue.terms(concept.id)))])

    exact = [concept for concept in concepts if spelt(concept, lambda name: normalise(name).replace(" ", ""))]
    return [concept for concept in concepts if concept in exact or not (exact and spelt(concept, squash))]


def _splits(catalogue: Catalogue, phrase: list[str], named: list[Filter]) -> bool:
    """Whether the phrase finds far more photos when it is read as two names."""
    words = [word for word in phrase if not _joins(word)]
    whole = catalogue.select(named[:1]).count
    for cut in range(len(words)):
        parts = [_named(catalogue, part) for part in (words[:cut], words[cut:]) if part]
        if all(parts) and catalogue.select([part[0] for part in parts]).count > _SPLIT_GAIN * whole:
            return True
    return False


def _unknown(catalogue: Catalogue, word: str) -> Filter:
    """A word of some title or description; or else, most likely, a concept mistyped or cut short."""
    if not catalogue.select([Words(word)]).count and (near := catalogue.select().suggest(word, limit=1)):
        return Under(near[0].concept.id)
    return Words(word)


def _in_context(catalogue: Catalogue, piece: _Piece, pieces: list[_Piece]) -> Filter:
    """The other words choose between namesakes: `turkey dinner` is not about the country."""
    others = [other.readings[0] for other in pieces if other is not piece and not (other.negated or other.alternative)]
    if len(piece.readings) == 1 or not others:
        return piece.readings[0]
    return max(piece.readings, key=catalogue.select(others).count_of)
