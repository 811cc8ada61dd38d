"""Reading and checking the parameters that pages and API share; the OpenAPI schema is made from these."""

from collections.abc import Callable
from typing import Any

from django.http import QueryDict
from rest_framework import serializers
from rest_framework.exceptions import ValidationError
from rest_framework.fields import CharField, ChoiceField, Field, IntegerField, ListField

from browse.query.notation import last_day, read_area, read_concepts, read_date
from pipeline.core.categories import Facet
from pipeline.index.filters import AnyOf, Dates, Filter, Lacking, License, Not, Owner, Tagged, Under, Words
from pipeline.index.results import Order

# The trail counts the selection once without each of its steps, so its cost grows with the square of their number.
MOST_FILTERS = 40
MOST_AREAS = 4
LONGEST_SEARCH = 300
LONGEST_BRANCH = 20_000


class ParsedText(CharField):
    """Text that `read` turns into a value."""

    def __init__(self, read: Callable[[str], Any], **options: Any) -> None:
        super().__init__(trim_whitespace=False, **options)
        self.read = read

    def run_validation(self, data: Any = serializers.empty) -> Any:
        try:
            return self.read(super().run_validation(data))
        except ValueError as error:
            raise ValidationError(str(error)) from None


class Choice(ChoiceField):
    """One member of an enumeration."""

    def __init__(self, members: Any, **options: Any) -> None:
        super().__init__([(member, member.value) for member in members], **options)
        self.error_messages["invalid_choice"] = f"Choose one of {', '.join(members)}."


def repeatable(child: Field, help_text: str, most: int = MOST_FILTERS) -> ListField:
    return ListField(child=child, required=False, max_length=most, help_text=help_text)


def search_text(help_text: str) -> CharField:
    return CharField(default="", allow_blank=True, max_length=LONGEST_SEARCH, help_text=help_text)


def limit(default: int, most: int) -> IntegerField:
    return IntegerField(default=default, min_value=1, max_value=most, help_text="How many to answer with.")


def offset() -> IntegerField:
    return IntegerField(default=0, min_value=0, max_value=LONGEST_BRANCH, help_text="How many to skip.")


def _filter_fields() -> dict[str, Field]:
    return {
        "tag": repeatable(ParsedText(Tagged), "A tag, with its synonyms and descendants."),
        "in": repeatable(
            ParsedText(read_concepts), "A concept's term, with its descendants; `A OR B` for any of several."
        ),
        "not": repeatable(ParsedText(lambda term: Not(Under(term))), "Leave out this concept and its descendants."),
        "text": repeatable(ParsedText(Words), "Words that are all in the title or description."),
        "not_text": repeatable(ParsedText(lambda text: Not(Words(text))), "Leave out the photos with these words."),
        "area": repeatable(ParsedText(read_area), "`west,south,east,north` in degrees.", MOST_AREAS),
        "owner": repeatable(ParsedText(Owner), "The photographer's name."),
        "license": repeatable(ParsedText(License), "The licence's name."),
        "missing": repeatable(Choice(Lacking), "Only the photos that lack this."),
    }


class Parameters(serializers.Serializer):
    @classmethod
    def of(cls, query_string: QueryDict) -> dict[str, Any]:
        """Raises a `ValidationError` that lists each bad parameter's faults under its name."""
        parameters = cls(data=query_string)
        if not parameters.is_valid():
            raise ValidationError({name: _flat(faults) for name, faults in parameters.errors.items()})
        return parameters.validated_data


def _flat(faults: Any) -> list[str]:
    """DRF files a repeated parameter's faults by their positions."""
    return [fault for listed in faults.values() for fault in listed] if isinstance(faults, dict) else faults


class Filters(Parameters):
    """Its result also holds `filters`, made of all the filtering parameters but `q`."""

    q = search_text("Words as typed in the search box, such as `birds alaska 2015`.")
    sort = Choice(Order, default=Order.RELEVANCE, help_text="Of photos, here and in links. `relevance` mixes owners.")

    def get_fields(self) -> dict[str, Field]:
        # Some of the names are Python's keywords, so the fields cannot be attributes.
        bounds: dict[str, Field] = {
            "from": ParsedText(read_date, required=False, help_text="Taken in or after this year, month or day."),
            "to": ParsedText(
                read_date, required=False, help_text="Taken in or before it: `2015`, `2015-07`, `2015-07-04`."
            ),
        }
        return _filter_fields() | bounds | super().get_fields()

    def validate(self, given: dict[str, Any]) -> dict[str, Any]:
        filters: list[Filter] = [each for name in _FILTER_NAMES for each in given.get(name, ())]
        if sum(len(each.filters) if isinstance(each, AnyOf) else 1 for each in filters) > MOST_FILTERS:
            too_many = [f"Give at most {MOST_FILTERS} filters and alternatives in all."]
            raise ValidationError({name: too_many for name in _FILTER_NAMES if name in given})
        dates = Dates(given.get("from", 0), given.get("to", 0))
        if dates.start > last_day(dates.end):
            raise ValidationError({"to": ["This is earlier than `from`."]})
        return given | {"filters": [*filters, dates] if dates != Dates() else filters}


_FILTER_NAMES = tuple(_filter_fields())


class Paged(Filters):
    cursor = CharField(default=None, max_length=200, help_text="From the `next` of the page before.")


class OfConcept(Parameters):
    term = CharField(help_text="Any of the concept's terms, such as `tag:heron`.")


class OfStep(Filters):
    step = IntegerField(min_value=1, help_text="Its place in the trail, from 1.")
    find = search_text("Look for alternatives by name, in the whole facet.")


class Typed(Filters):
    typed = search_text("What is in the search box so far.")
    limit = limit(7, most=50)


class Grouped(Filters):
    group = Choice(Facet, help_text="The facet whose branches divide the photos.")
    offset = offset()
