"""How dates, areas and concepts are written in a URL. A reader raises `ValueError` with a sentence for the user."""

import re
from datetime import date

from django.utils.dates import MONTHS, MONTHS_3
from django.utils.translation import gettext

from browse.query.logic import alternatives, any_of
from pipeline.core.categories import Facet
from pipeline.core.periods import date_parts
from pipeline.index.filters import Area, Dates, Filter, Under

# Tags are case-folded, so no term holds this.
OR = " OR "
_DATE = re.compile(r"([0-9]{4})(?:-([0-9]{2})(?:-([0-9]{2}))?)?")


def read_date(text: str) -> int:
    """As yyyymmdd, with 00 for a month or day that is left out."""
    if not (match := _DATE.fullmatch(text)):
        raise ValueError(gettext("Give a date as 2015, 2015-07 or 2015-07-04."))
    try:
        date(*(int(part or 1) for part in match.groups()))
    except ValueError:
        raise ValueError(gettext("The calendar has no such date.")) from None
    return int("".join(match.groups("00")))


def name_date(day: int) -> str:
    year, month, day = date_parts(day)
    if not month:
        return str(year or "")
    # Django's short names are in lower case; its full ones show whether a language capitalises months.
    name = MONTHS_3[month].title() if MONTHS[month].istitle() else MONTHS_3[month]
    form = gettext("{day} {month} {year}") if day else gettext("{month} {year}")
    return form.format(day=day, month=name, year=year)


def name_dates(dates: Dates) -> str:
    start, end = name_date(dates.start), name_date(dates.end)
    if not (start and end):
        return gettext("From {date}").format(date=start) if start else gettext("Until {date}").format(date=end)
    return start if start == end else f"{start} – {end}"


def last_day(end: int) -> int:
    """Orders the ends of ranges, where 00 means the whole month or year, and 0 means no end."""
    year, month, day = date_parts(end)
    return (year or 9999) * 10_000 + (month or 99) * 100 + (day or 99)


def read_area(text: str) -> Area:
    try:
        west, south, east, north = map(float, text.split(","))
    except ValueError:
        raise ValueError(gettext("Give an area as west,south,east,north in degrees.")) from None
    if not (abs(west) <= 180 and abs(east) <= 180 and -90 <= south < north <= 90):
        raise ValueError(
            gettext("Longitudes run from -180 to 180, and latitudes from -90 in the south to 90 in the north.")
        )
    return Area(west, south, east, north)


def write_area(area: Area) -> str:
    return ",".join(str(float(edge)).removesuffix(".0") for edge in (area.west, area.south, area.east, area.north))


def read_concept(text: str) -> Under:
    """`where:tag:coit tower` was chosen in Where; no term starts with a facet's name."""
    facet, _, term = text.partition(":")
    return Under(term, Facet(facet)) if facet in list(Facet) and term else Under(text)


def write_concept(concept: Under) -> str:
    return f"{concept.facet}:{concept.term}" if concept.facet else concept.term


def read_concepts(text: str) -> Filter:
    return any_of(map(read_concept, text.split(OR)))


def concept_filters(step: Filter) -> list[Under]:
    """Those of a step that asks for a concept, or for any of several, and for nothing else."""
    members = alternatives(step)
    concepts = [member for member in members if isinstance(member, Under)]
    return concepts if len(concepts) == len(members) else []
