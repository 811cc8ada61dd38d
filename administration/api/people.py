"""People and invitations."""

from typing import Any, cast

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import mixins
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.serializers import BaseSerializer

from accounts.addresses import link
from accounts.invitations import reset_path
from accounts.permissions import person
from administration.actions.people import change_person, invite_person
from administration.api.base import REFUSED, AdminViewSet
from administration.serializers.people import InvitationSerializer, PersonSerializer, ResetLinkSerializer
from pipeline.models import Invitation, User


class People(mixins.ListModelMixin, mixins.RetrieveModelMixin, mixins.UpdateModelMixin, AdminViewSet):
    """Those who have an account. They are suspended rather than deleted, so that history keeps its names."""

    queryset = User.objects.all()
    serializer_class = PersonSerializer

    def perform_update(self, serializer: BaseSerializer[User]) -> None:
        assert serializer.instance
        change_person(serializer.instance, **serializer.validated_data)

    @extend_schema(request=None, responses={200: ResetLinkSerializer, 409: REFUSED})
    @action(["POST"], detail=True, url_path="reset-link")
    def reset_link(self, request: Request, pk: int) -> Response:
        """A link at which this person chooses a new password."""
        return Response({"link": link(reset_path(self.get_object()), request)})


class Invitations(mixins.ListModelMixin, mixins.CreateModelMixin, mixins.DestroyModelMixin, AdminViewSet):
    """Links that have not been used yet. Each makes one account."""

    queryset = Invitation.objects.none()
    serializer_class = InvitationSerializer

    def get_queryset(self) -> QuerySet[Invitation]:
        return Invitation.open().select_related("by")

    def perform_create(self, serializer: BaseSerializer[Invitation]) -> None:
        serializer.instance, path = invite_person(person(self.request), **serializer.validated_data)
        cast(dict[str, Any], serializer.context)["link"] = link(path, self.request)
