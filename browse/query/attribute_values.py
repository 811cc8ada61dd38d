"""Filters on a photo's album, rating, camera and the like: how they are read, written and called."""

import re

from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from browse.query.logic import alternatives, any_of
from pipeline.index.attributes import FAVOURITE, REJECTED_RATING, Attribute
from pipeline.index.filters import Filter, Has

MOST_STARS = 5
TITLES = {
    Attribute.ALBUM: _("Album"),
    Attribute.FOLDER: _("Folder"),
    Attribute.PERSON: _("Person"),
    Attribute.RATING: _("Rating"),
    Attribute.FAVOURITE: _("Favourite"),
    Attribute.CAMERA: _("Camera"),
    Attribute.LENS: _("Lens"),
    Attribute.OWNER: _("Owner"),
    Attribute.LICENSE: _("Licence"),
}
ICONS = {attribute: attribute.value for attribute in Attribute} | {
    Attribute.OWNER: "person",
    Attribute.LICENSE: "licence",
}
IS_FAVOURITE, IS_REJECTED = Has(Attribute.FAVOURITE, FAVOURITE), Has(Attribute.RATING, REJECTED_RATING)
# In an address, a `+` that was not escaped arrives as a space.
_STARS = re.compile(r"(?P<least>[1-5])(?:-(?P<most>[1-5])|(?P<open>[+ ]))?")


def rated(least: int, most: int = MOST_STARS) -> Filter:
    return any_of(Has(Attribute.RATING, str(stars)) for stars in range(least, most + 1))


def read_value(attribute: Attribute, text: str) -> Filter:
    """Raises `ValueError` with a sentence for the user."""
    if attribute == Attribute.FAVOURITE and text != FAVOURITE:
        raise ValueError(gettext("The only value is {value}.").format(value=FAVOURITE))
    if attribute != Attribute.RATING or text == REJECTED_RATING:
        return Has(attribute, text)
    if stars := _STARS.fullmatch(text):
        least, most = int(stars["least"]), MOST_STARS if stars["open"] else int(stars["most"] or stars["least"])
        if least <= most:
            return rated(least, most)
    raise ValueError(gettext("Give 1 to 5 stars, a range such as 3-5, or “rejected”."))


def one_value(step: Filter) -> tuple[Attribute, str] | None:
    """What `read_value` would make this filter of, if anything."""
    if isinstance(step, Has):
        return step.attribute, step.value
    stars = _star_range(step)
    return (Attribute.RATING, "{}-{}".format(*stars)) if stars else None


def value_label(step: Filter) -> str:
    """Of a filter that has `one_value`."""
    if stars := _star_range(step):
        least, most = stars
        if least == most:
            return ngettext("{count} star", "{count} stars", least).format(count=least)
        if most == MOST_STARS:
            return ngettext("{count} star and up", "{count} stars and up", least).format(count=least)
        return gettext("{least} to {most} stars").format(least=least, most=most)
    assert isinstance(step, Has)
    return {IS_FAVOURITE: gettext("Favourites"), IS_REJECTED: gettext("Rejected")}.get(step, step.value)


def is_within(inner: Filter, outer: Filter) -> bool:
    """It is a folder inside that folder, or a part of that range of stars."""
    if (part := _star_range(inner)) and (whole := _star_range(outer)):
        return whole[0] <= part[0] <= part[1] <= whole[1]
    match inner, outer:
        case Has(Attribute.FOLDER, folder), Has(Attribute.FOLDER, above):
            return folder.startswith(f"{above}/")
    return False


def _star_range(step: Filter) -> tuple[int, int] | None:
    members = set(alternatives(step))
    stars = [count for count in range(1, MOST_STARS + 1) if Has(Attribute.RATING, str(count)) in members]
    return (stars[0], stars[-1]) if stars and len(members) == len(stars) == stars[-1] - stars[0] + 1 else None
