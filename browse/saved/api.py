"""Saved selections in the API."""

from typing import Any

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import serializers, viewsets
from rest_framework.permissions import IsAuthenticated

from accounts.permissions import person
from browse.saved import keeping, showing
from browse.visit import Visit
from pipeline.models import SavedSelection


class SavedSelectionSerializer(serializers.ModelSerializer[SavedSelection]):
    query = serializers.CharField(allow_blank=True, help_text="Filters as `/api/browse/` takes them: `tag=birds`.")
    count = serializers.IntegerField(read_only=True)
    url = serializers.URLField(read_only=True, help_text="Of its photos.")

    class Meta:
        model = SavedSelection
        fields = ["id", "name", "query", "on_front_page", "count", "url"]

    def to_representation(self, saved: SavedSelection) -> dict[str, Any]:
        (live,) = showing.shown(Visit.of(self.context["request"], {}, api=True), [saved])
        return super().to_representation(saved) | {"count": live.count, "url": live.url}

    def create(self, given: dict[str, Any]) -> SavedSelection:
        return keeping.save(self.context["request"], **given)

    def update(self, saved: SavedSelection, given: dict[str, Any]) -> SavedSelection:
        return keeping.save(self.context["request"], saved, **given)


@extend_schema(tags=["saved"])
class SavedSelections(viewsets.ModelViewSet[SavedSelection]):
    """Your saved selections. An admin also has those on the front page, and may put others there."""

    queryset = SavedSelection.objects.none()
    serializer_class = SavedSelectionSerializer
    permission_classes = [IsAuthenticated]
    lookup_value_converter = "int"
    http_method_names = ["get", "head", "options", "post", "patch", "delete"]

    def get_queryset(self) -> QuerySet[SavedSelection]:
        return keeping.changeable_by(person(self.request))
