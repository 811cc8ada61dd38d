"""Middleware that decides who must sign in."""

from collections.abc import Callable

from django.conf import settings
from django.core.exceptions import DisallowedHost
from django.http import HttpRequest, HttpResponse, HttpResponseBase, JsonResponse
from django.template.defaultfilters import filesizeformat
from django.utils.translation import get_language_from_request, override
from django.utils.translation import gettext as _

from accounts.addresses import from_this_machine, is_loopback
from accounts.permissions import is_admin, to_sign_in
from accounts.tokens import holder_of, presented_token
from pipeline.models import SiteSettings

Handler = Callable[[HttpRequest], HttpResponseBase]
OPEN_PATHS = ("/accounts/", "/health")


def known_host(get_response: Handler) -> Handler:
    """Django would refuse these too, but with advice that names a setting which users do not have."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        try:
            request.get_host()
        except DisallowedHost:
            with override(get_language_from_request(request)):  # Django's middleware for that comes later
                return _refusal(
                    request, 400, _("The site does not answer to this name. Its admin can set CLASSTAG_URL.")
                )
        return get_response(request)

    return middleware


def access(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponseBase:
        # Outside the API a token only reads, so that it fetches pictures but cannot make more tokens.
        if (token := presented_token(request)) is not None and (is_api(request) or request.method in ("GET", "HEAD")):
            if not (holder := holder_of(token)):
                return _refusal(request, 401, _("This token is unknown or has been revoked."))
            request.user = holder
        if not _may_enter(request):
            return _refusal(request, 401, _("Sign in or send a token.")) if is_api(request) else to_sign_in(request)
        # Django would store an upload on disk before any view could look at the sender's role.
        if (size := body_size(request)) > settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
            limit = settings.UPLOAD_MAX_SIZE if is_admin(request) else settings.DATA_UPLOAD_MAX_MEMORY_SIZE
            if size > limit:
                return _refusal(
                    request,
                    413,
                    _("The request is larger than the limit of {size}.").format(size=filesizeformat(limit)),
                )
        return get_response(request)

    return middleware


def body_size(request: HttpRequest) -> int:
    length = request.META.get("CONTENT_LENGTH") or ""
    return int(length) if length.isdecimal() else 0


def _may_enter(request: HttpRequest) -> bool:
    return (
        settings.PUBLIC
        or request.path_info.startswith(OPEN_PATHS)
        or (is_loopback(settings.LISTEN_HOST) and from_this_machine(request))
        or request.user.is_authenticated
        or SiteSettings.load().public
    )


def is_api(request: HttpRequest) -> bool:
    return request.path_info.startswith("/api/")


def _refusal(request: HttpRequest, status: int, reason: str) -> HttpResponse:
    headers = {"WWW-Authenticate": "Bearer"} if status == 401 else {}
    if is_api(request):
        return JsonResponse({"detail": reason}, status=status, headers=headers)
    return HttpResponse(reason, "text/plain; charset=utf-8", status, headers=headers)
