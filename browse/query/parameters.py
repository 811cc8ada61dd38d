"""Reading and checking the parameters that pages and API share; the OpenAPI schema is made from these."""

from collections.abc import Callable
from functools import cache
from typing import Any, cast

from django.http import QueryDict
from django.utils.text import format_lazy
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from rest_framework import serializers
from rest_framework.exceptions import ValidationError
from rest_framework.fields import CharField, ChoiceField, Field, IntegerField, ListField, SkipField

from browse.query.addresses import MOST_FILTERS, PARAMETERS, check_size
from browse.query.notation import last_day, read_date
from browse.query.state import View
from pipeline.core.categories import Facet
from pipeline.index.filters import Dates, Filter
from pipeline.index.results import Order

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
        # Lazy, because a field is made once and then serves every visitor.
        invalid = format_lazy(gettext_lazy("Choose one of {choices}."), choices=", ".join(members))
        messages: dict[str, Any] = {"invalid_choice": invalid}
        super().__init__([(member, member.value) for member in members], error_messages=messages, **options)


def repeatable(child: Field, help_text: str) -> ListField:
    return ListField(child=child, required=False, max_length=MOST_FILTERS, help_text=help_text)


def search_text(help_text: str) -> CharField:
    return CharField(default="", allow_blank=True, max_length=LONGEST_SEARCH, help_text=help_text)


def limit(default: int, most: int) -> IntegerField:
    return IntegerField(default=default, min_value=1, max_value=most, help_text="How many to answer with.")


def offset() -> IntegerField:
    return IntegerField(default=0, min_value=0, max_value=LONGEST_BRANCH, help_text="How many to skip.")


class Parameters(serializers.Serializer):
    @classmethod
    def of(cls, query_string: QueryDict) -> dict[str, Any]:
        """Raises a `ValidationError` that lists each bad parameter's faults under its name."""
        reader, required, defaults = _reader(cls)
        given, faults = dict(defaults), {}
        # A serializer would go through all its fields, of which an address has few.
        for name in dict.fromkeys([*filter(reader.fields.__contains__, query_string), *required]):
            try:
                given[name] = reader.fields[name].run_validation(reader.fields[name].get_value(query_string))
            except ValidationError as error:
                faults[name] = _flat(error.detail)
            except SkipField:
                pass
        if faults:
            raise ValidationError(faults)
        return reader.validate(given)

    @classmethod
    def strictly(cls, query_string: QueryDict) -> dict[str, Any]:
        """A misspelt filter, if it were ignored, would give a wrong answer that looks right."""
        known = _reader(cls)[0].fields
        if unknown := query_string.keys() - {*known, "format"}:
            raise ValidationError(
                {
                    name: [_("No such parameter; there are: {names}.").format(names=", ".join(known) or _("none"))]
                    for name in unknown
                }
            )
        return cls.of(query_string)

    @classmethod
    def of_address(cls, query: str, field: str) -> dict[str, Any]:
        """Of a query that was itself sent in a field, under which its faults are then listed."""
        try:
            return cls.strictly(QueryDict(query.removeprefix("?")))
        except ValidationError as error:
            raise ValidationError({field: [f"{name}: {fault}" for name, fault in sentences_of(error)]}) from None


@cache
def _reader(kind: type[Parameters]) -> tuple[Parameters, list[str], dict[str, Any]]:
    """With the names of its required fields, and the others' defaults."""
    reader = kind()
    fields = reader.fields.items()
    defaults = {name: field.default for name, field in fields if field.default is not serializers.empty}
    return reader, [name for name, field in fields if field.required], defaults


def sentences_of(error: ValidationError) -> list[tuple[str, str]]:
    """Each fault, after the name of its parameter."""
    return [(name, fault) for name, faults in cast(dict[str, list[str]], error.detail).items() for fault in faults]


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
        filters: dict[str, Field] = {
            name: repeatable(ParsedText(each.read), each.help_text) for name, each in PARAMETERS.items()
        }
        return filters | bounds | super().get_fields()

    def validate(self, given: dict[str, Any]) -> dict[str, Any]:
        filters: list[Filter] = [each for name in PARAMETERS for each in given.get(name, ())]
        try:
            check_size(filters)
        except ValueError as error:
            raise ValidationError({name: [str(error)] for name in PARAMETERS if name in given}) from None
        dates = Dates(given.get("from", 0), given.get("to", 0))
        if dates.start > last_day(dates.end):
            raise ValidationError({"to": [_("This is earlier than `from`.")]})
        return given | {"filters": [*filters, dates] if dates != Dates() else filters}


class Display(Parameters):
    view = Choice(View, default=View.GRID)
    group = Choice(Facet, default=None)


class Displayed(Filters, Display):
    """All that a `Query` holds."""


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
