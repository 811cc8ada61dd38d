"""Imports, sources and photos."""

import os
from pathlib import Path
from typing import Any

from rest_framework import serializers

from administration import actions, uploads
from administration.serializers.fields import FlatList, Lines, blamed_on
from pipeline.importers.entries import MAX_TAGS
from pipeline.importers.locations import is_remote
from pipeline.importers.options import ImportOptions
from pipeline.models import Photo, Run, Source
from pipeline.runs import queue


class ImportSerializer(serializers.Serializer[Run]):
    files = FlatList(child=serializers.FileField(), required=False)
    locations = Lines(
        label="Folders or files on the server",
        help_text="Whole paths, or the addresses of Flickr users and groups. Originals are only ever read.",
        required=False,
    )
    date_order = serializers.ChoiceField(
        [("", "Tell from the table"), ("dmy", "Day first: 31/12/2024"), ("mdy", "Month first: 12/31/2024")],
        label="Dates in a table",
        required=False,
    )
    tag_separator = serializers.CharField(
        label="The character between a table's tags",
        max_length=1,
        allow_blank=True,
        trim_whitespace=False,
        required=False,
    )
    drop_missing = serializers.BooleanField(
        label="Drop photos whose whole folder is gone",
        help_text="Otherwise they are kept, in case a disk is only unmounted.",
        required=False,
    )

    def validate_locations(self, locations: list[str]) -> list[str]:
        for location in locations:
            # Unlike `Path.exists`, this answers for a name that is too long or a folder that may not be entered.
            if not is_remote(location) and not (Path(location).is_absolute() and os.path.exists(location)):  # noqa: PTH110
                raise serializers.ValidationError(f"The server has no file or folder with the whole path “{location}”.")
        return locations

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if not attrs.get("files") and not attrs.get("locations"):
            raise serializers.ValidationError({"files": "Choose files to upload, or name a folder on the server."})
        return attrs

    def create(self, validated_data: dict[str, Any]) -> Run:
        by, files = validated_data.pop("by"), validated_data.pop("files", [])
        with blamed_on("files"):
            locations = [*validated_data.pop("locations", []), *map(str, uploads.store(files))]
        chosen = {name: value for name, value in validated_data.items() if value}
        return queue.submit(Run.Kind.IMPORT, ImportOptions(locations, **chosen), by)


class SourceSerializer(serializers.ModelSerializer[Source]):
    photos = serializers.IntegerField(source="photo_count")

    class Meta:
        model = Source
        fields = ["id", "kind", "name", "location", "photos"]


class ManagedPhotoSerializer(serializers.ModelSerializer[Photo]):
    tags = Lines(source="tag_list", help_text="Your changes are kept when it is imported again.", max_length=MAX_TAGS)
    removed = serializers.BooleanField(
        label="Removed from the library", required=False, help_text="Its file is never touched."
    )

    class Meta:
        model = Photo
        fields = ["id", "source", "key", "title", "private", "tags", "removed"]
        read_only_fields = ["source", "key", "title", "private"]
        validators: list[Any] = []

    def update(self, instance: Photo, validated_data: dict[str, Any]) -> Photo:
        with blamed_on("tags"):
            actions.change_photo(
                instance, validated_data["by"], validated_data.get("tag_list"), validated_data.get("removed")
            )
        return instance
