"""What the admin's endpoints share."""

from typing import Any

from django.conf import settings
from django.core.exceptions import TooManyFilesSent
from django.core.exceptions import ValidationError as InvalidInput
from django.utils.translation import gettext as _
from drf_spectacular.utils import OpenApiResponse, extend_schema
from rest_framework.exceptions import APIException, ValidationError
from rest_framework.pagination import CursorPagination
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.serializers import BaseSerializer
from rest_framework.viewsets import GenericViewSet

from accounts.permissions import IsAdmin
from pipeline.core.errors import ClassTagError

REFUSED = OpenApiResponse(description="It cannot be done now; `detail` says why.")


class Conflict(APIException):
    status_code = 409


def checked(kind: type[BaseSerializer[Any]], request: Request) -> dict[str, Any]:
    sent = kind(data=request.data)
    sent.is_valid(raise_exception=True)
    return sent.validated_data


class NewestFirst(CursorPagination):
    ordering = "-id"
    page_size = 50


@extend_schema(tags=["administration"])
class AdminViewSet(GenericViewSet[Any]):
    permission_classes = [IsAdmin]
    pagination_class = NewestFirst
    lookup_value_converter = "int"
    http_method_names = ["get", "head", "options", "post", "patch", "delete"]

    def handle_exception(self, exc: Exception) -> Response:
        if isinstance(exc, ClassTagError):
            exc = Conflict(str(exc))
        elif isinstance(exc, InvalidInput):
            exc = ValidationError(exc.message_dict)
        elif isinstance(exc, TooManyFilesSent):
            exc = ValidationError(
                {
                    "files": [
                        _("Send at most {most} files at a time.").format(most=settings.DATA_UPLOAD_MAX_NUMBER_FILES)
                    ]
                }
            )
        return super().handle_exception(exc)
