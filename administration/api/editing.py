"""Editing photos, one or many, and the history of edits."""

from django.db.models import QuerySet
from drf_spectacular.utils import OpenApiResponse, extend_schema
from msgspec.structs import replace
from rest_framework import mixins, status
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.serializers import BaseSerializer

from accounts.permissions import person
from administration.actions import editing as actions
from administration.api.base import REFUSED, AdminViewSet, checked
from administration.serializers.editing import (
    ChangeSerializer,
    EditSerializer,
    ManagedPhotoSerializer,
    choice_of,
    edit_of,
)
from pipeline.library import editing
from pipeline.library.edits import Edit, retagging
from pipeline.models import Change, Photo


class Photos(mixins.RetrieveModelMixin, mixins.UpdateModelMixin, mixins.DestroyModelMixin, AdminViewSet):
    """Edit a photo, remove it, or bring it back. The next request counts it."""

    queryset = Photo.objects.all()
    serializer_class = ManagedPhotoSerializer

    def perform_update(self, serializer: BaseSerializer[Photo]) -> None:
        photo, given = serializer.instance, serializer.validated_data
        assert photo
        tags = retagging(photo.tag_list, given.get("tag_list", photo.tag_list))
        edit = replace(edit_of(given), added=tags.added, dropped=tags.dropped)
        actions.edit_photos(person(self.request), [photo.pk], edit, blame="non_field_errors" if edit.fields else "tags")
        photo.refresh_from_db()

    def perform_destroy(self, instance: Photo) -> None:
        editing.edit_photos([instance.pk], Edit(removed=True), person(self.request))

    @extend_schema(responses=ManagedPhotoSerializer(many=True))
    @action(["GET"], detail=False)
    def removed(self, request: Request) -> Response:
        """The photos that admins have removed."""
        page = self.paginate_queryset(actions.removed_photos())
        return self.get_paginated_response(ManagedPhotoSerializer(page, many=True).data)


class Changes(mixins.ListModelMixin, mixins.RetrieveModelMixin, AdminViewSet):
    """The history of edits to photos, the newest first."""

    queryset = Change.objects.none()
    serializer_class = ChangeSerializer

    def get_queryset(self) -> QuerySet[Change]:
        return actions.edits_and_undos()

    @extend_schema(
        request=EditSerializer,
        responses={201: ChangeSerializer, 204: OpenApiResponse(description="The photos were so already.")},
    )
    def create(self, request: Request) -> Response:
        """Edit any number of photos, as one change. The next request counts it."""
        given = checked(EditSerializer, request)
        photos = actions.chosen_photos(request, **choice_of(given))
        if change := actions.edit_photos(person(request), photos, edit_of(given), blame="non_field_errors"):
            return Response(ChangeSerializer(change).data, status.HTTP_201_CREATED)
        return Response(status=status.HTTP_204_NO_CONTENT)

    @extend_schema(request=None, responses={201: ChangeSerializer, 409: REFUSED})
    @action(["POST"], detail=True)
    def undo(self, request: Request, pk: int) -> Response:
        """Take an edit back, leaving later ones in force. Undoing an undo puts the edit back."""
        return Response(
            ChangeSerializer(editing.undo(self.get_object(), person(request))).data, status.HTTP_201_CREATED
        )
