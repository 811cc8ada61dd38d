"""What the admin's pages share: sending a form to an action, and buttons that act."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.forms import Form
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from accounts.permissions import admin_required
from pipeline.core.errors import ClassTagError
from pipeline.wording import worded

View = Callable[..., HttpResponse]


def page_with_form(view: View) -> View:
    return admin_required(never_cache(require_http_methods(["GET", "HEAD", "POST"])(view)))


def button(back: str) -> Callable[[View], View]:
    """A view that only acts. If it is refused, the page named `back` says why."""

    def decorate(view: View) -> View:
        @wraps(view)
        def act(request: HttpRequest, **arguments: int) -> HttpResponse:
            try:
                return view(request, **arguments)
            except ClassTagError as error:
                messages.error(request, worded(error))
                return redirect(back)

        return admin_required(require_POST(act))

    return decorate


def form_for[F: Form](request: HttpRequest, kind: type[F], initial: dict[str, Any] | None = None) -> F:
    return kind(request.POST, request.FILES, initial=initial) if request.method == "POST" else kind(initial=initial)


def submit[T](form: Form, action: Callable[..., T], *arguments: Any) -> T | None:
    """What the action returns for the form's values; None if the form was not sent, or has errors to show."""
    if form.is_valid():
        try:
            return action(*arguments, **form.cleaned_data)
        except ValidationError as error:
            form.add_error(None, error)
    return None
