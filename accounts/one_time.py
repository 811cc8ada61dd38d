"""Showing a new token or link once."""

from django.contrib import messages
from django.http import HttpRequest


def show_once(request: HttpRequest, secret: str, purpose: str) -> None:
    """On the page that the request is redirected to, so that reloading neither shows it again nor makes another."""
    messages.success(request, purpose)
    messages.info(request, secret, extra_tags="secret")
