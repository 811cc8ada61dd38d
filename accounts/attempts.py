"""Limits on guessing passwords, counted in the database so that they hold across web processes.

A browser that has signed in before carries a cookie and is counted by itself, so strangers cannot lock its owner out.
"""

import secrets
from collections.abc import Callable
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponseBase
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.addresses import client_address
from pipeline.models import SignInAttempt
from pipeline.models.people import Credential

WINDOW = timedelta(minutes=15)
BY_CLIENT_FOR_A_NAME = 5
BY_ADDRESS = 30
FOR_A_NAME = 50
COOKIE = "classtag_browser"
TOO_MANY = "too_many_attempts"


def limited(request: HttpRequest, name: str, check_password: Callable[[], Any]) -> None:
    """`check_password` raises if it is wrong. The attempt is recorded first, so that parallel guesses count too."""
    limits = {Credential.digest_of(ascii(key)): limit for key, limit in _limits(request, name).items()}
    SignInAttempt.objects.filter(at__lt=timezone.now() - WINDOW).delete()
    recorded = SignInAttempt.objects.bulk_create(SignInAttempt(counter=counter) for counter in limits)
    this_attempt = SignInAttempt.objects.filter(pk__in=[attempt.pk for attempt in recorded])
    if any(SignInAttempt.objects.filter(counter=counter).count() > limit for counter, limit in limits.items()):
        this_attempt.delete()
        minutes = WINDOW // timedelta(minutes=1)
        message = _("Too many failed attempts. Try again in %(minutes)s minutes.")
        raise ValidationError(message, TOO_MANY, {"minutes": minutes})
    check_password()
    this_attempt.delete()


def remember_browser(response: HttpResponseBase, name: str) -> None:
    response.set_signed_cookie(
        COOKIE,
        secrets.token_hex(16),
        salt=name,
        max_age=timedelta(days=365),
        httponly=True,
        samesite="Lax",
        secure=settings.SESSION_COOKIE_SECURE,
    )


def _limits(request: HttpRequest, name: str) -> dict[tuple[str, ...], int]:
    if browser := request.get_signed_cookie(COOKIE, None, salt=name):
        return {("browser", browser): BY_CLIENT_FOR_A_NAME}
    address = client_address(request)
    return {("both", address, name): BY_CLIENT_FOR_A_NAME, ("address", address): BY_ADDRESS, ("name", name): FOR_A_NAME}
