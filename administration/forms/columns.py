"""Choosing which field each of a table's columns gives."""

import msgspec
from django import forms
from django.utils.translation import gettext_lazy as _

TITLES = {
    "": _("Ignored"),
    "tags": _("Tags"),
    "hierarchy": _("Keyword paths"),
    "places": _("Places"),
    "id": _("Id"),
    "parent": _("Id of its whole"),
    "path": _("Picture file"),
    "url": _("Picture address"),
    "page_url": _("Page address"),
    "title": _("Title"),
    "description": _("Description"),
    "owner": _("Owner"),
    "license": _("Licence"),
    "taken": _("Date taken"),
    "month": _("Month"),
    "day": _("Day"),
    "time": _("Time"),
    "time_zone": _("Time zone"),
    "uploaded": _("Date uploaded"),
    "lat": _("Latitude"),
    "lon": _("Longitude"),
    "lat_side": _("North or south"),
    "lon_side": _("East or west"),
    "position": _("Position"),
    "private": _("Private"),
    "public": _("Public"),
    "people": _("People"),
    "albums": _("Albums"),
    "folders": _("Folders"),
    "file_name": _("File name"),
    "rating": _("Rating"),
    "favourite": _("Favourite"),
    "camera": _("Camera"),
    "lens": _("Lens"),
    "classtag_source": _("Source number"),
}


def choice(header: str, shown: str, field: str) -> str:
    """What a column's menu sends: its header, the field that the preview showed, and the one that was chosen."""
    return msgspec.json.encode([header, shown, field]).decode()


class ColumnsField(forms.Field):
    """Gives `ImportOptions.columns`, for those fields only whose columns the admin has changed."""

    widget = forms.MultipleHiddenInput

    def to_python(self, value: list[str] | None) -> dict[str, str]:
        try:
            sent = [msgspec.json.decode(one, type=tuple[str, str, str]) for one in value or ()]
        except msgspec.DecodeError, RecursionError:
            return {}
        changed = [one for header, shown, field in sent if shown != field for one in (shown, field)]
        # The column that was just given a field outranks those that had it.
        sent.sort(key=lambda one: one[1] == one[2])
        return {
            name: "\n".join(header for header, shown, field in sent if field == name)
            for name in changed
            if name and name in TITLES
        }
