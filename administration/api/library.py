"""Imports and sources."""

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import mixins
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.permissions import person
from administration.actions import library as actions
from administration.api.base import AdminViewSet, checked
from administration.api.runs import accepted, starts_a_run
from administration.serializers.library import ImportSerializer, SourceSerializer
from administration.serializers.runs import RunDetailSerializer
from pipeline.models import Source


class Imports(AdminViewSet):
    serializer_class = ImportSerializer

    @extend_schema(responses={202: RunDetailSerializer})
    def create(self, request: Request) -> Response:
        """Import uploaded files, or folders and files on the server. The run's report says what went in."""
        return accepted(actions.start_import(person(request), **checked(ImportSerializer, request)))


class Sources(mixins.ListModelMixin, mixins.RetrieveModelMixin, AdminViewSet):
    """The files, folders and services that photos came from."""

    queryset = Source.objects.none()
    serializer_class = SourceSerializer

    def get_queryset(self) -> QuerySet[Source]:
        return actions.all_sources()

    @starts_a_run
    def destroy(self, request: Request, pk: int) -> Response:
        """Remove a source and its photos from the library. Originals are not touched; uploaded copies are deleted."""
        return accepted(actions.remove_source(self.get_object(), person(request)))

    @starts_a_run
    @action(["POST"], detail=True)
    def reimport(self, request: Request, pk: int) -> Response:
        """Take in what has changed in a source."""
        return accepted(actions.import_again(self.get_object(), person(request)))
