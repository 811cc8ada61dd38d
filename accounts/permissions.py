"""Roles, as decorators for pages and as permission classes for the API."""

from collections.abc import Callable
from functools import wraps
from typing import Any, cast

from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.utils.translation import gettext_lazy as _
from django_htmx.http import HttpResponseClientRedirect
from django_htmx.middleware import HtmxDetails
from rest_framework.permissions import BasePermission
from rest_framework.request import Request
from rest_framework.views import APIView

from pipeline.models import User


def is_moderator(request: HttpRequest) -> bool:
    return request.user.is_authenticated and request.user.is_moderator


def is_admin(request: HttpRequest) -> bool:
    return request.user.is_authenticated and request.user.is_admin


def person(request: HttpRequest) -> User:
    """Who is asking, in a view that has already turned anonymous visitors away."""
    return cast(User, request.user)


class IsModerator(BasePermission):
    message = _("Only moderators and admins may do this.")

    def has_permission(self, request: Request, view: APIView) -> bool:
        return is_moderator(request)


class IsAdmin(BasePermission):
    message = _("Only admins may do this.")

    def has_permission(self, request: Request, view: APIView) -> bool:
        return is_admin(request)


def moderator_required[View: Callable[..., HttpResponseBase]](view: View) -> View:
    return _guarded(view, is_moderator, IsModerator.message)


def admin_required[View: Callable[..., HttpResponseBase]](view: View) -> View:
    return _guarded(view, is_admin, IsAdmin.message)


def to_sign_in(request: HttpRequest) -> HttpResponse:
    """htmx would put the sign-in page inside the current one, so it is told to load it whole."""
    if htmx := HtmxDetails(request):
        return HttpResponseClientRedirect(redirect_to_login(htmx.current_url_abs_path or "/").url)
    return redirect_to_login(request.get_full_path())


def _guarded[View: Callable[..., HttpResponseBase]](
    view: View, allowed: Callable[[HttpRequest], bool], refusal: object
) -> View:
    @wraps(view)
    def guard(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        if not request.user.is_authenticated:
            return to_sign_in(request)
        if not allowed(request):
            raise PermissionDenied(refusal)
        return view(request, *args, **kwargs)

    return cast(View, guard)
