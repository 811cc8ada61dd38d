"""Runs and site settings."""

from django.db.models import QuerySet
from django.urls import reverse
from drf_spectacular.utils import extend_schema, extend_schema_view
from rest_framework import mixins
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.serializers import BaseSerializer

from accounts.permissions import person
from administration.actions import runs as actions
from administration.api.base import REFUSED, AdminViewSet, checked
from administration.serializers.runs import (
    PicturesSerializer,
    RunDetailSerializer,
    RunSerializer,
    SiteSettingsSerializer,
    TrainingSerializer,
)
from pipeline.models import Run, SiteSettings

starts_a_run = extend_schema(request=None, responses={202: RunDetailSerializer, 409: REFUSED})


def accepted(run: Run) -> Response:
    return Response(
        RunDetailSerializer(run).data,
        202,
        headers={"Location": reverse("administration:api-run-detail", args=[run.pk])},
    )


@extend_schema_view(
    list=extend_schema(description="Trainings, imports and the other runs, newest first."),
    retrieve=extend_schema(description="One run, with its log and its report."),
)
class Runs(mixins.ListModelMixin, mixins.RetrieveModelMixin, AdminViewSet):
    queryset = Run.objects.none()

    def get_queryset(self) -> QuerySet[Run]:
        return actions.all_runs().defer("log", "report") if self.action == "list" else actions.all_runs()

    def get_serializer_class(self) -> type[RunSerializer]:
        return RunSerializer if self.action == "list" else RunDetailSerializer

    @extend_schema(request=TrainingSerializer, responses={202: RunDetailSerializer})
    def create(self, request: Request) -> Response:
        """Start a training. It waits for any run that is under way; with no worker it fails at once and says so."""
        return accepted(actions.start_training(person(request), **checked(TrainingSerializer, request)))

    @extend_schema(request=PicturesSerializer, responses={202: RunDetailSerializer})
    @action(["POST"], detail=False)
    def pictures(self, request: Request) -> Response:
        """Start or stop filing photos by what their pictures show. The first time, it downloads a model of 1.5 GB."""
        return accepted(actions.switch_pictures(person(request), **checked(PicturesSerializer, request)))

    @extend_schema(request=None, responses={200: RunDetailSerializer, 409: REFUSED})
    @action(["POST"], detail=True)
    def cancel(self, request: Request, pk: int) -> Response:
        """Stop a run. The site stays as it was, except that an import keeps what it has read."""
        run = self.get_object()
        actions.cancel_run(run)
        return Response(RunDetailSerializer(run).data)

    @starts_a_run
    @action(["POST"], detail=True)
    def repeat(self, request: Request, pk: int) -> Response:
        """Start a new run with this one's options."""
        return accepted(actions.repeat_run(self.get_object(), person(request)))

    @starts_a_run
    @action(["POST"], detail=True)
    def restore(self, request: Request, pk: int) -> Response:
        """Serve what this training learned again, with today's photos and decisions."""
        return accepted(actions.restore_training(self.get_object(), person(request)))


class Settings(mixins.RetrieveModelMixin, mixins.UpdateModelMixin, AdminViewSet):
    """Who may browse, which relations are shown, and when trainings start by themselves."""

    serializer_class = SiteSettingsSerializer

    def get_object(self) -> SiteSettings:
        return SiteSettings.load()

    def perform_update(self, serializer: BaseSerializer[SiteSettings]) -> None:
        serializer.instance = actions.change_settings(**serializer.validated_data)
