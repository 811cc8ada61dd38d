"""Albums, people, ratings and the like as they are typed in the search box: `album:rome`, `4 stars`, `ann lee`."""

import re
from contextlib import suppress

from browse.query.attribute_values import IS_FAVOURITE, TITLES, read_value
from browse.query.logic import any_of
from pipeline.core.text import squash
from pipeline.core.text import words as text_words
from pipeline.index.attributes import Attribute
from pipeline.index.catalogue import Catalogue
from pipeline.index.filters import Filter, Has, Looks

_MOST_MATCHES = 8
_STARS = re.compile(r"([1-5](?:\+|-[1-5])?)[ -]?stars?", re.IGNORECASE)
_FAVOURITE = re.compile(r"favou?rites?", re.IGNORECASE)
# Anything may be the name of an album or an owner, so those must not take over a search for `red cars`.
_UNMISTAKABLE = (Attribute.PERSON, Attribute.CAMERA, Attribute.LENS)
NAMED = (*_UNMISTAKABLE, Attribute.ALBUM, Attribute.FOLDER, Attribute.OWNER)
# People type a part of these: `eos r5`, or `smith wedding` for `2019-07-04 Smith wedding`.
_LONG_NAMED = (Attribute.CAMERA, Attribute.LENS, Attribute.ALBUM, Attribute.FOLDER)


def prefixed_value(catalogue: Catalogue, words: list[str]) -> tuple[int, Filter] | None:
    """`camera:x100`, `album:"summer in rome"` or `looks:"dog on a beach"`, with how many of the words it takes."""
    prefix, colon, text = words[0].partition(":")
    attribute, describes = _attribute_called(prefix), prefix.lower() == "looks"
    if not colon or not (attribute or describes):
        return None
    length = 1 if text else 2
    if not (text := text or "".join(words[1:2]).strip('"“”„«»()|\0 ')):
        return None
    if attribute is None:
        return length, Looks(text)
    if attribute in (Attribute.RATING, Attribute.FAVOURITE):
        with suppress(ValueError):
            return length, read_value(attribute, text.lower())
        return None
    everything = catalogue.select()
    found = catalogue.values_called(attribute, text) or [
        tally.name for tally in everything.values(attribute, _MOST_MATCHES, text).values
    ]
    return length, any_of(Has(attribute, value) for value in found or [text])


def spoken_value(catalogue: Catalogue, text: str) -> Filter | None:
    """`4 stars`, `3+ stars` or `favourites`, in a library that has any ratings or favourites."""
    everything = catalogue.select()
    if (stars := _STARS.fullmatch(text)) and everything.values(Attribute.RATING, 1).values:
        with suppress(ValueError):
            return read_value(Attribute.RATING, stars[1])
    return IS_FAVOURITE if _FAVOURITE.fullmatch(text) and everything.count_of(IS_FAVOURITE) else None


def named_values(catalogue: Catalogue, text: str) -> tuple[list[Filter], list[Filter]]:
    """The values that have this whole name: those that the words can hardly mean otherwise, and the rest."""
    found = [Has(attribute, value) for attribute in NAMED for value in catalogue.values_called(attribute, text)]
    sure: list[Filter] = [each for each in found if each.attribute in _UNMISTAKABLE]
    return sure, [each for each in found if each not in sure]


def mentioning_values(catalogue: Catalogue, text: str) -> list[Filter]:
    """The largest albums, folders, cameras and lenses that have these whole words in a row."""
    everything, wanted = catalogue.select(), _spaced(text)
    return [
        Has(attribute, tally.name)
        for attribute in _LONG_NAMED
        for tally in everything.values(attribute, _MOST_MATCHES, text).values
        if wanted in _spaced(attribute.own_name(tally.name))
    ]


def _spaced(text: str) -> str:
    return f" {' '.join(text_words(text))} "


def _attribute_called(word: str) -> Attribute | None:
    called = (attribute for attribute, title in TITLES.items() if squash(word) in (attribute, squash(str(title))))
    return next(called, None)
