"""How each kind of filter is read from URL parameters and written back. A new kind goes in both tables here."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial
from typing import Any

import msgspec
from django.utils.translation import gettext

from browse.query import notation
from browse.query.attribute_values import one_value, read_value
from browse.query.logic import DEEPEST_NESTING, all_of, any_of, leaves, negation
from pipeline.core.periods import write_date
from pipeline.index.attributes import Attribute
from pipeline.index.filters import (
    AllOf,
    AnyOf,
    Area,
    Dates,
    Filter,
    Has,
    Lacking,
    Looks,
    Not,
    Tagged,
    Under,
    WithoutSeen,
    Words,
)

# The trail counts the selection once without each of its steps, so its cost grows with the square of their number.
MOST_FILTERS = 40
MOST_AREAS = 4
MOST_DESCRIPTIONS = 3
# Each pair of brackets in a search can hold a negation of alternatives of several filters.
_DEEPEST_EXPRESSION = 3 * (DEEPEST_NESTING + 1)

Pairs = list[tuple[str, str]]


@dataclass(frozen=True)
class FilterParameter:
    read: Callable[[str], Filter]  # raises `ValueError` with a sentence for the user
    help_text: str


def _read_lacking(text: str) -> Lacking:
    if text not in list(Lacking):
        raise ValueError(gettext("Choose one of {choices}.").format(choices=", ".join(Lacking)))
    return Lacking(text)


def _read_seen(text: str) -> WithoutSeen:
    if text != "no":
        raise ValueError(gettext("Choose one of {choices}.").format(choices="no"))
    return WithoutSeen()


def _read_expression(text: str) -> Filter:
    try:
        return _from_json(msgspec.json.decode(text), _DEEPEST_EXPRESSION)
    except msgspec.DecodeError, RecursionError:
        raise ValueError(gettext("This is not JSON.")) from None


_ATTRIBUTE_HELP = {
    Attribute.OWNER: "The photographer's name.",
    Attribute.LICENSE: "The licence's name.",
    Attribute.ALBUM: "The album's name.",
    Attribute.FOLDER: "A folder, with those inside it: `2015/Rome`. For admins, unless the site shows folders.",
    Attribute.PERSON: "Someone named in the picture. For admins, unless the site shows people.",
    Attribute.RATING: "Stars: `4`, a range such as `3-5`, or `rejected`.",
    Attribute.FAVOURITE: "`yes`",
    Attribute.CAMERA: "The camera's name.",
    Attribute.LENS: "The lens's name.",
}
PARAMETERS = {
    "tag": FilterParameter(Tagged, "A tag, with its synonyms and descendants."),
    "in": FilterParameter(
        notation.read_concepts, "A concept's term, with its descendants; `A OR B` for any of several."
    ),
    "not": FilterParameter(
        lambda text: Not(notation.read_concept(text)), "Leave out this concept and its descendants."
    ),
    "text": FilterParameter(Words, "Words that are all in the title, description, album, file name or the like."),
    "not_text": FilterParameter(lambda text: Not(Words(text)), "Leave out the photos with these words."),
    "looks": FilterParameter(Looks, "A description of the picture, if the site files by sight. The best come first."),
    "seen": FilterParameter(
        _read_seen, "`no` leaves out what was seen in the pictures, from the photos and the counts."
    ),
    "area": FilterParameter(notation.read_area, "`west,south,east,north` in degrees."),
    **{name.value: FilterParameter(partial(read_value, name), text) for name, text in _ATTRIBUTE_HELP.items()},
    "missing": FilterParameter(_read_lacking, "Only the photos that lack this: `date`, `place` or `tags`."),
    "filter": FilterParameter(
        _read_expression, 'Other filters, nested as JSON in `any`, `all` or `none`: `{"none":[{"from":"2010"}]}`.'
    ),
}


def written(one: Filter) -> Pairs:
    match one:
        case Under() | AnyOf() if members := notation.concept_filters(one):
            return [("in", notation.OR.join(map(notation.write_concept, members)))]
        case Not(Under() as concept):
            return [("not", notation.write_concept(concept))]
        case Tagged(text):
            return [("tag", text)]
        case Words(text):
            return [("text", text)]
        case Not(Words(text)):
            return [("not_text", text)]
        case Looks(text):
            return [("looks", text)]
        case WithoutSeen():
            return [("seen", "no")]
        case Dates(start, end):
            return [(name, write_date(day)) for name, day in (("from", start), ("to", end)) if day]
        case Area():
            return [("area", notation.write_area(one))]
        case Has() | AnyOf() if value := one_value(one):
            return [value]
        case Lacking():
            return [("missing", one.value)]
        case AnyOf() | AllOf() | Not():
            return [("filter", msgspec.json.encode(_to_json(one)).decode())]
    raise TypeError(f"{one} has no URL parameter")


def check_size(filters: Iterable[Filter]) -> None:
    plain = [leaf for one in filters for leaf in leaves(one)]
    if len(plain) > MOST_FILTERS:
        raise ValueError(gettext("Give at most {count} filters and alternatives in all.").format(count=MOST_FILTERS))
    if sum(isinstance(leaf, Area) for leaf in plain) > MOST_AREAS:
        raise ValueError(gettext("Give at most {count} areas.").format(count=MOST_AREAS))
    if sum(isinstance(leaf, Looks) for leaf in plain) > MOST_DESCRIPTIONS:
        raise ValueError(gettext("Give at most {count} descriptions.").format(count=MOST_DESCRIPTIONS))


def _to_json(one: Filter) -> dict[str, Any]:
    match one:
        case AnyOf(members) | AllOf(members):
            return {"any" if isinstance(one, AnyOf) else "all": list(map(_to_json, members))}
        case Not(excluded):
            return {"none": [_to_json(excluded)]}
    return dict(written(one))


def _from_json(given: Any, room: int) -> Filter:
    """An object holds filters that must all hold, under the names of their parameters."""
    if not room:
        raise ValueError(gettext("Filters can nest {count} deep.").format(count=_DEEPEST_EXPRESSION))
    if not (isinstance(given, dict) and given):
        raise ValueError(gettext("Give an object that holds filters."))
    filters, bounds = [], {}
    for name, value in given.items():
        match name, value:
            case "any" | "all" | "none", [_, *_]:
                members = [_from_json(member, room - 1) for member in value]
                joined = all_of(members) if name == "all" else any_of(members)
                filters.append(negation(joined) if name == "none" else joined)
            case "from" | "to", str():
                bounds[name] = notation.read_date(value)
            case _, str() if value and name in PARAMETERS.keys() - {"filter", "seen"}:
                filters.append(PARAMETERS[name].read(value))
            case _:
                raise ValueError(gettext("“{name}” is no filter, or has the wrong kind of value.").format(name=name))
    return all_of([*filters, Dates(bounds.get("from", 0), bounds.get("to", 0))] if bounds else filters)
