"""Photos as admins edit them, and the changes that edits make."""

from typing import Any

from django.utils.translation import gettext as _
from rest_framework import serializers

from administration.actions.editing import MOST_EDITED
from administration.edit_sentences import described
from administration.serializers.fields import FlatList, TextList
from pipeline.core.records import MAX_TAGS, REJECTED
from pipeline.library.edits import Edit
from pipeline.models import Change, Photo

_FIELDS = ("title", "description", "taken", "lat", "lon", "rating", "favourite")
_CHOOSING = ("photos", "selection", "without", "count")


def _keys(help_text: str) -> FlatList:
    key = serializers.IntegerField(min_value=1, max_value=2**63 - 1)
    return FlatList(child=key, max_length=MOST_EDITED, required=False, help_text=help_text)


def edit_of(given: dict[str, Any]) -> Edit:
    return Edit(
        added=given.get("add_tags", []),
        dropped=given.get("remove_tags", []),
        fields={name: given[name] for name in _FIELDS if name in given},
        private=given.get("private"),
        removed=given.get("removed"),
    )


def choice_of(given: dict[str, Any]) -> dict[str, Any]:
    """For `chosen_photos`."""
    return {name: given[name] for name in _CHOOSING if name in given}


class ManagedPhotoSerializer(serializers.ModelSerializer[Photo]):
    tags = TextList(source="tag_list", max_length=MAX_TAGS)

    class Meta:
        model = Photo
        fields = ["id", "source", "key", "tags", *_FIELDS, "private", "removed"]
        read_only_fields = ["source", "key"]
        validators: list[Any] = []


class EditSerializer(serializers.Serializer[Change]):
    """Give `photos` or a `selection`, and what to change. What is left out stays as it is."""

    photos = _keys("The photos' ids.")
    selection = serializers.CharField(
        allow_blank=True, required=False, help_text="Filters as `/api/browse/` takes them: `tag=birds&from=2015`."
    )
    without = _keys("Photos of the selection to leave alone.")
    count = serializers.IntegerField(required=False, help_text="The edit is refused unless the photos are this many.")
    add_tags = TextList(max_length=MAX_TAGS, required=False)
    remove_tags = TextList(max_length=MAX_TAGS, required=False)
    taken = serializers.CharField(allow_blank=True, required=False, help_text="`2015` to `2015-07-04 10:11:12`.")
    lat = serializers.FloatField(allow_null=True, required=False)
    lon = serializers.FloatField(allow_null=True, required=False)
    rating = serializers.IntegerField(min_value=REJECTED, max_value=5, required=False, help_text="-1 is rejected.")
    # With a null, a form that leaves a flag out does not lower it.
    favourite = serializers.BooleanField(allow_null=True, required=False)
    private = serializers.BooleanField(allow_null=True, required=False)
    removed = serializers.BooleanField(allow_null=True, required=False)

    def validate(self, given: dict[str, Any]) -> dict[str, Any]:
        """A misspelt name, if it were ignored, could widen the edit or leave it undone."""
        if unknown := self.initial_data.keys() - self.fields.keys():
            raise serializers.ValidationError({name: [_("No such field.")] for name in unknown})
        return {name: value for name, value in given.items() if (name, value) != ("favourite", None)}


class ChangeSerializer(serializers.ModelSerializer[Change]):
    by = serializers.CharField(source="by.username", default=None, allow_null=True)
    sentence = serializers.SerializerMethodField()
    undone = serializers.SerializerMethodField()

    class Meta:
        model = Change
        fields = ["id", "kind", "by", "at", "count", "sentence", "undoes", "undone"]

    def get_sentence(self, change: Change) -> str:
        return described(change)

    def get_undone(self, change: Change) -> bool:
        return hasattr(change, "undo")
