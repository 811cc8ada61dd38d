"""What the admin's pages share: forms that are the API's serializers, and buttons that act."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.datastructures import MultiValueDict
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST
from rest_framework.exceptions import ValidationError
from rest_framework.serializers import Serializer, as_serializer_error

from accounts.permissions import admin_required
from pipeline.core.errors import ClassTagError

View = Callable[..., HttpResponse]


def page_with_form(view: View) -> View:
    return admin_required(never_cache(require_http_methods(["GET", "HEAD", "POST"])(view)))


def button(back: str) -> Callable[[View], View]:
    """A view that only acts. If it is refused, the page named `back` says why."""

    def decorate(view: View) -> View:
        @wraps(view)
        def act(request: HttpRequest, pk: int) -> HttpResponse:
            try:
                return view(request, pk)
            except ClassTagError as error:
                messages.error(request, str(error))
                return redirect(back)

        return admin_required(require_POST(act))

    return decorate


def form_for(request: HttpRequest, kind: type[Serializer[Any]], instance: Any = None) -> Serializer[Any]:
    if request.method != "POST":
        return kind(instance)
    # With no file chosen, a browser sends an empty text in its place.
    sent: MultiValueDict[str, Any] = MultiValueDict(
        {**dict(request.POST.lists()), "files": request.FILES.getlist("files")}
    )
    return kind(instance, data=sent, context={"request": request})


def saved(request: HttpRequest, form: Serializer[Any], **extra: Any) -> Any:
    """What the form made or changed; None if it was not sent, or has errors to show."""
    if request.method != "POST" or not form.is_valid():
        return None
    try:
        return form.save(**extra)
    except ValidationError as error:
        form._errors = as_serializer_error(error)  # type: ignore[attr-defined]  # DRF has no `add_error`
        return None
