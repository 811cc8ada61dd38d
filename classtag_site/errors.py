"""Answers to requests that fail: JSON under /api/, and a page elsewhere."""

import sys

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.utils.translation import gettext as _
from django.views import defaults

from accounts.middleware import is_api
from pipeline.library.outages import outage

RETRY_SECONDS = 3


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    if is_api(request):
        return JsonResponse({"detail": _("No such endpoint. /api/docs/ lists them.")}, status=404)
    return defaults.page_not_found(request, exception)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if is_api(request):
        return JsonResponse({"detail": _("The request is too large or cannot be read.")}, status=400)
    return defaults.bad_request(request, exception)


def server_error(request: HttpRequest) -> HttpResponse:
    if cause := outage(sys.exception()):
        return unavailable(request, cause)
    if is_api(request):
        return JsonResponse({"detail": _("Something went wrong. The site's log says what.")}, status=500)
    return defaults.server_error(request)


def unavailable(request: HttpRequest, detail: str) -> HttpResponse:
    """The page is drawn without the request, whose user would have to come from the database."""
    headers = {"Retry-After": str(RETRY_SECONDS)}
    if is_api(request):
        return JsonResponse({"detail": detail}, status=503, headers=headers)
    if request.method == "GET":
        headers["Refresh"] = str(RETRY_SECONDS)
    return HttpResponse(render_to_string("503.html", {"detail": detail}), status=503, headers=headers)
