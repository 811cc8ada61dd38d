"""The Dates form of a selection's page. A slip in it is shown there, and costs no other filter."""

from collections.abc import Mapping
from dataclasses import dataclass

from django.utils.translation import gettext

from browse.query.notation import last_day
from browse.query.typed_dates import typed_dates
from pipeline.core.periods import write_date
from pipeline.index.filters import Dates


@dataclass(frozen=True)
class DatesForm:
    start: str
    end: str
    dates: Dates | None = None
    problem: str = ""

    @classmethod
    def showing(cls, dates: Dates) -> DatesForm:
        return cls(write_date(dates.start), write_date(dates.end), dates)

    @classmethod
    def sent(cls, parameters: Mapping[str, object]) -> DatesForm:
        """It takes dates as the search box does."""
        start, end = typed = [
            " ".join(str(parameters.get(name, "")).replace(",", " ").split()) for name in ("from", "to")
        ]
        first, last = read = [typed_dates(text) if text else Dates() for text in typed]
        if first is None or last is None:
            problem = gettext("“{text}” is not a date. Give one as 2015, 2015-07 or 2015-07-04.")
            return cls(start, end, problem=problem.format(text=typed[read.index(None)]))
        if first.start > last_day(last.end):
            return cls(start, end, problem=gettext("The first date is later than the second."))
        dates = Dates(first.start, last.end)
        return cls(start, end, dates if dates != Dates() else None)
