"""Form fields for what a photo has: tags, a date, a position."""

import csv
import re
from typing import Any

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from administration.completions import towns
from browse.query.typed_dates import typed_dates
from pipeline.core.periods import date_parts
from pipeline.core.records import REJECTED
from pipeline.importers.dates import from_parts, read_date

_DEGREES = r"[-+]?\d{1,3}(?:\.\d+)?"
_POSITION = re.compile(rf"(?:.*\()?({_DEGREES})\s*[,; ]\s*({_DEGREES})\)?", re.ASCII)

Position = tuple[float, float]


def split_tags(line: str) -> list[str]:
    """Commas part them. A tag that has a comma goes in double quotes."""
    return [tag.strip() for tag in next(csv.reader([" ".join(line.split())], skipinitialspace=True)) if tag.strip()]


class TagsField(forms.CharField):
    def __init__(self, **options: Any) -> None:
        super().__init__(required=False, max_length=10_000, **options)

    def clean(self, value: Any) -> list[str]:
        return split_tags(super().clean(value))


class KeysField(forms.CharField):
    """Photos' numbers, with commas between them."""

    def __init__(self) -> None:
        super().__init__(required=False)

    def clean(self, value: Any) -> list[int]:
        keys = [key for key in super().clean(value).split(",") if key]
        if not all(re.fullmatch(r"\d{1,18}", key, re.ASCII) for key in keys):
            raise forms.ValidationError(_("These are not photos' numbers."))
        return list(dict.fromkeys(map(int, keys)))


class TakenField(forms.CharField):
    """A date as cameras write it, or as it is typed in the search box."""

    def __init__(self, **options: Any) -> None:
        widget = forms.TextInput({"placeholder": "2015-07-04 10:11", "autocomplete": "off"})
        help_text = gettext_lazy("A year, a month, a day, or a day with its time.")
        super().__init__(required=False, max_length=40, widget=widget, help_text=help_text, **options)

    def clean(self, value: Any) -> str:
        text = super().clean(value)
        try:
            if (typed := typed_dates(text.replace(",", ""))) and typed.start == typed.end:
                return from_parts(*date_parts(typed.start))
            return read_date(text)
        except ValueError:
            message = _("“{text}” is not a date. Write it as 2015, 2015-07, 2015-07-04 or 2015-07-04 10:11.")
            raise forms.ValidationError(message.format(text=text)) from None


class PositionField(forms.CharField):
    """Latitude and longitude, or the name of a town that only one has."""

    def __init__(self, **options: Any) -> None:
        help_text = gettext_lazy("A town, or a latitude and a longitude: 41.8902, 12.4922")
        super().__init__(required=False, max_length=200, help_text=help_text, **options)

    def clean(self, value: Any) -> Position | None:
        if not (text := super().clean(value)):
            return None
        if not (position := _POSITION.fullmatch(text)):
            if len(found := towns(text)) > 1:
                message = _("Several towns have that name. Add the region or the country: {towns}")
                raise forms.ValidationError(
                    message.format(towns="; ".join(f"{one.label}, {one.context}" for one in found))
                )
            if not (found and (position := _POSITION.fullmatch(found[0].value))):
                raise forms.ValidationError(_("No town of that name is known. Give a latitude and a longitude."))
        return float(position[1]), float(position[2])


class RatingField(forms.TypedChoiceField):
    def __init__(self, **options: Any) -> None:
        stars = [(count, "★" * count) for count in range(5, 0, -1)]
        choices = [(0, gettext_lazy("No stars")), *stars, (REJECTED, gettext_lazy("Rejected"))]
        super().__init__(choices=choices, coerce=int, required=False, **options)


def position_fields(position: Position | None) -> dict[str, float | None]:
    lat, lon = position or (None, None)
    return {"lat": lat, "lon": lon}
