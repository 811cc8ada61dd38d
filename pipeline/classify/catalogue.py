"""Subject terms as archives write them, put back into the order of speech: `boat, sailing` is a sailing boat."""

import re
from typing import NamedTuple

from pipeline.classify import lexicon
from pipeline.classify.meanings import is_kind_of, meanings, nouns
from pipeline.core.categories import Category
from pipeline.core.text import squash, words
from pipeline.knowledge.gazetteer import gazetteer
from pipeline.knowledge.places import Level

_PUNCTUATED = re.compile(r", |: | [-–—/] |--| \(")
_DASHED = re.compile(r"(?P<main>.+?)(?: [-–—] | ?-- ?|: | \((?=.*\)$))(?P<qualifier>.+?)\)?")
_UNQUALIFIED = re.compile(r"(?: [-–—] | ?-- ?|, | \()(?:non[- ]?specific|unspecified|general|generic)\)?$", re.I)
_LIFE_DATES = re.compile(r",? \(?(?:[bcd]a?\. ?)?\d{4}\??[-–](?:\d{1,4}\??)?\)?$")
_TITLE = re.compile(r"(?:^|, )['‘\"“].{2,}['’\"”]")
_SIDES = re.compile(r"(north|south|east|west)(ern)?|upper|lower|central|greater|great|little|lake|mount|river|cape")


class SubjectTerm(NamedTuple):
    label: str
    spoken: str  # what is read in its place; a work's title is one word, since its words do not say what it is
    broader: str = ""  # squashed: the kind or the place that the term itself says it is under


def subject_term(typed: str) -> SubjectTerm | None:
    """None for an ordinary tag."""
    if not (_PUNCTUATED.search(typed) and words(typed)):
        return None
    text = _LIFE_DATES.sub("", _UNQUALIFIED.sub("", typed))
    if match := _DASHED.fullmatch(text):
        term = _qualified(text, match["main"], match["qualifier"])
    elif ", " in text:
        term = _inverted(text, *text.split(", ")[:2])
    else:
        term = SubjectTerm(text, text.partition(" / ")[0])
    return term if words(term.spoken) else None


def is_inverted_name(typed: str) -> bool:
    """Of a person: `Gosling, Maud`."""
    return ", " in typed and _is_person(*typed.split(", ")[:2])


def _qualified(text: str, main: str, qualifier: str) -> SubjectTerm:
    """`crane (bird)` and `Portland (Oregon)` say which one is meant; `Bridges--Ohio` narrows its first part."""
    qualifier = re.split(r"--|, ", qualifier)[0]
    kind = is_kind_of(main, qualifier) or _is_rarer_sense(main, qualifier)
    if (kind and text.endswith(")")) or _lies_in(main, qualifier):
        return SubjectTerm(text, f"{main} {qualifier}", squash(qualifier))
    inverted = _inverted(main, *main.split(", ")[:2]).spoken if ", " in main else main
    return SubjectTerm(text, f"{inverted} of {qualifier}", squash(inverted))


def _inverted(text: str, first: str, second: str) -> SubjectTerm:
    whole, second = text == f"{first}, {second}", second.partition(" / ")[0]
    if _lies_in(first, second):
        return SubjectTerm(text, f"{first} {second}", squash(second))
    if _lies_in(second, first):
        return SubjectTerm(second if whole else text, second, squash(first))
    if _is_kind(first, second):
        rest = text.removeprefix(f"{first}, ")
        spoken = f"{second} {first.lower()}" if whole else f"{second} {first.lower()} of {rest}"
        label = second if is_kind_of(second, first) else spoken  # nobody says `grape fruit` for a grape
        return SubjectTerm(label if whole and rest == second and second.islower() else text, spoken, squash(first))
    if _TITLE.search(text):
        return SubjectTerm(text, squash(text))
    if _SIDES.fullmatch(second.lower()) or _is_person(first, second):
        spoken = f"{second} {first}"
        return SubjectTerm(spoken if whole else text, spoken)
    if squash(first) in squash(second):
        return SubjectTerm(second if whole else text, second, squash(first))
    return SubjectTerm(text, f"{second} of {first}", squash(first))


def _is_kind(first: str, second: str) -> bool:
    """The first part is an everyday noun, and not the name in `Raglan, Raglan Castle` or `Gosling, Maud`."""
    named = not first[:1].islower() and (_is_place(first) or first in second.split())
    return _is_common(first) and not named and not _is_person(first, second)


def _is_rarer_sense(name: str, kind: str) -> bool:
    """`crane (machine)`: not its first sense but another is of the kind's category."""
    wanted = [meaning.category for meaning in nouns(squash(kind))[:1] if kind.islower()]
    categories = [meaning.category for meaning in nouns(squash(name))]
    return any(category in categories and category not in (categories[0], Category.OTHER) for category in wanted)


def _is_common(name: str) -> bool:
    senses = enumerate(nouns(squash(name)))
    return name[:1].islower() or any(not meaning.proper and (meaning.attested or not rank) for rank, meaning in senses)


def _is_place(name: str) -> bool:
    return any(match.primary and match.place.population >= 5000 for match in gazetteer().find(name)[:3])


def _is_person(surname: str, given: str) -> bool:
    """`Rome, Monte Mario` and `Paris, Victor Hugo Museum` begin with first names too, but end in nouns."""
    names = words(given)
    if not (names and surname[:1].isupper() and given[:1].isupper()):
        return False
    if names[0] not in lexicon.first_names():  # after a surname, one unknown word is a rare first name
        unknown = len(names) == 1 and not meanings(names[0]) and not gazetteer().find(given)
        return unknown and squash(surname) in lexicon.surnames() and not _is_place(surname)
    if squash(surname) in names:  # `Richmond, Richmond Hill`
        return False
    if _is_common(surname) and meanings(names[0]) and names[0] not in lexicon.usual_first_names():  # `Art, Roman`
        return False
    return not _is_place(surname) or all(name in lexicon.first_names() for name in names)


def _lies_in(name: str, wider: str) -> bool:
    around = {match.place.index for match in gazetteer().find(wider)[:5] if match.place.level <= Level.COUNTY}
    if not around or not (name[:1].isupper() and wider[:1].isupper()):
        return False
    places = (match.place for match in gazetteer().find(name)[:50] if match.place.index not in around)
    return any(above.index in around for place in places for above in gazetteer().ancestors(place))
