"""Editing one photo, and many at once."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _
from msgspec.structs import replace

from administration.forms.base import AdminForm, LinesField
from administration.forms.photo_fields import (
    KeysField,
    PositionField,
    RatingField,
    TagsField,
    TakenField,
    position_fields,
    split_tags,
)
from pipeline.core.records import MAX_TAGS
from pipeline.library.edits import Edit, retagging
from pipeline.models import Photo

_PLAIN_FIELDS = ("title", "description", "taken", "rating", "favourite")
# What each button does that needs nothing typed.
_BUTTONS = {
    "private": Edit(private=True),
    "public": Edit(private=False),
    "remove": Edit(removed=True),
    "clear_date": Edit(fields={"taken": ""}),
    "clear_place": Edit(fields=position_fields(None)),
    "favourite": Edit(fields={"favourite": True}),
    "no_favourite": Edit(fields={"favourite": False}),
}


class PhotoForm(AdminForm):
    """It carries the values that it was shown with, so an old tab changes only what was changed in it."""

    tags = LinesField(label=_("Tags"), help_text=_("Commas and line breaks part them."), most=MAX_TAGS, rows=8)
    title = forms.CharField(label=_("Title"), required=False)
    description = forms.CharField(label=_("Description"), required=False, widget=forms.Textarea({"rows": 3}))
    taken = TakenField(label=_("Taken"))
    place = PositionField(label=_("Position"))
    rating = RatingField(label=_("Rating"))
    favourite = forms.BooleanField(label=_("Favourite"), required=False)
    private = forms.BooleanField(label=_("Private"), help_text=_("Only admins see it."), required=False)
    removed = forms.BooleanField(
        label=_("Removed from the library"), help_text=_("Its file is never touched."), required=False
    )

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        for field in self.fields.values():
            field.show_hidden_initial = True

    @staticmethod
    def values_of(photo: Photo) -> dict[str, Any]:
        place = "" if photo.lat is None else f"{photo.lat:.6f}, {photo.lon:.6f}"
        flags = {name: getattr(photo, name) for name in (*_PLAIN_FIELDS, "private", "removed")}
        return flags | {"tags": photo.tag_list, "place": place}

    def edit(self) -> Edit:
        given = self.cleaned_data
        sent = self.data.get(self["tags"].html_initial_name)
        shown = self.initial["tags"] if sent is None else sent.splitlines()
        # A tag that the photo had stays whole, though it has a comma.
        tags = [tag for line in given["tags"] for tag in ([line] if line in shown else split_tags(line))]
        changed = {name: given[name] for name in self.changed_data}
        fields = {name: changed[name] for name in _PLAIN_FIELDS if name in changed}
        fields |= position_fields(changed["place"]) if "place" in changed else {}
        return replace(
            retagging(shown, tags), fields=fields, private=changed.get("private"), removed=changed.get("removed")
        )


class ChosenPhotosForm(AdminForm):
    """The photos that are ticked in a grid, or with `whole` all of the selection but those."""

    photos = KeysField()
    whole = forms.BooleanField(required=False)
    selection = forms.CharField(required=False)
    count = forms.IntegerField(required=False)

    def chosen(self) -> dict[str, Any]:
        """For `chosen_photos`."""
        given = self.cleaned_data
        if given["whole"]:
            return {"selection": given["selection"], "without": given["photos"], "count": given["count"]}
        return {"photos": given["photos"]}


class ManyPhotosForm(ChosenPhotosForm):
    """`action` is the button that was pressed. One that needs nothing typed ignores what is."""

    action = forms.ChoiceField(choices=[(name, name) for name in ("tags", "date", "place", "rating", *_BUTTONS)])
    added = TagsField(label=_("Add tags"), help_text=_("Commas part them."))
    dropped = TagsField(label=_("Remove tags"))
    taken = TakenField(label=_("Taken"))
    place = PositionField(label=_("Position"))
    rating = RatingField(label=_("Rating"))

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        if self.data.get("action") in _BUTTONS:
            self.data = {name: self.data.get(name) for name in (*ChosenPhotosForm.base_fields, "action")}

    def clean(self) -> None:
        needed = {"tags": ("added", "dropped"), "date": ("taken",), "place": ("place",)}
        names = needed.get(self.cleaned_data.get("action", ""), ())
        if names and not self.errors and not any(self.cleaned_data[name] for name in names):
            self.add_error(names[0], _("Type something first."))

    def edit(self) -> Edit:
        given = self.cleaned_data
        typed = {
            "tags": Edit(added=given["added"], dropped=given["dropped"]),
            "date": Edit(fields={"taken": given["taken"]}),
            "place": Edit(fields=position_fields(given["place"])),
            "rating": Edit(fields={"rating": given["rating"]}),
        }
        return (typed | _BUTTONS)[given["action"]]
