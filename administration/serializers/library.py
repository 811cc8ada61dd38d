"""Imports and sources."""

from rest_framework import serializers

from administration.serializers.fields import FlatList, TextList
from pipeline.models import Run, Source


class ImportSerializer(serializers.Serializer[Run]):
    files = FlatList(child=serializers.FileField(allow_empty_file=True), required=False)
    locations = TextList(help_text="Whole paths on the server, or Flickr addresses.", required=False)
    date_order = serializers.ChoiceField(["", "dmy", "mdy"], required=False)
    tag_separator = serializers.CharField(max_length=1, allow_blank=True, trim_whitespace=False, required=False)
    drop_missing = serializers.BooleanField(help_text="Drop photos whose whole folder is gone.", required=False)


class SourceSerializer(serializers.ModelSerializer[Source]):
    photos = serializers.IntegerField(source="photo_count")

    class Meta:
        model = Source
        fields = ["id", "kind", "name", "location", "photos"]
