"""Turning a function from checked parameters to a Struct into a documented API view."""

from collections.abc import Callable
from functools import wraps
from typing import Any, get_type_hints

import msgspec
from django.http import HttpResponse, HttpResponseBase
from drf_spectacular.utils import OpenApiResponse, extend_schema
from rest_framework.decorators import api_view, content_negotiation_class
from rest_framework.negotiation import DefaultContentNegotiation
from rest_framework.renderers import BaseRenderer
from rest_framework.request import Request

from browse.query.parameters import Parameters
from browse.queueing import visitors
from browse.visit import Visit

Given = dict[str, Any]

_DETAIL = {"type": "object", "properties": {"detail": {"type": "string"}}, "required": ["detail"]}
_FAULTS = {"type": "object", "additionalProperties": {"type": "array", "items": {"type": "string"}}}
_REFUSALS = {
    400: OpenApiResponse(_FAULTS, "What is wrong, under the name of each bad parameter."),
    401: OpenApiResponse(_DETAIL, "The library is not public, or the token is unknown."),
    404: OpenApiResponse(_DETAIL, "What was asked for does not exist."),
    429: OpenApiResponse(_DETAIL, "Too many requests; `Retry-After` says how long to wait."),
}


class _NoNegotiation(DefaultContentNegotiation):
    """An endpoint has one kind of answer, whatever a client says that it accepts."""

    def select_renderer(self, request: Request, renderers: Any, format_suffix: Any = None) -> tuple[BaseRenderer, str]:
        return renderers[0], renderers[0].media_type


def endpoint(parameters: type[Parameters], files: dict[Any, Any] | None = None) -> Callable[..., Any]:
    """The function's return type is the documented answer, unless it sends `files` of these media types."""

    def decorate(answer: Callable[..., Any]) -> Any:
        @extend_schema(
            operation_id=answer.__name__,
            tags=["browse"],
            parameters=[parameters] if parameters().fields else [],
            responses=(files or {200: get_type_hints(answer)["return"]}) | _REFUSALS,
        )
        @api_view(["GET", "HEAD"])
        @content_negotiation_class(_NoNegotiation)
        @wraps(answer)
        def view(request: Request, **arguments: Any) -> HttpResponseBase:
            given = parameters.strictly(request.query_params)
            with visitors.turn():
                result = answer(Visit.of(request, given, api=True), given, **arguments)
            if files:
                return result
            return HttpResponse(msgspec.json.encode(result), "application/json", headers={"Cache-Control": "private"})

        return view

    return decorate
