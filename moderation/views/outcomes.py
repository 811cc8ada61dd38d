"""What the pages do about bad input and refusals, and where a form leads back to."""

from collections.abc import Callable
from functools import wraps
from http import HTTPStatus

from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme

from moderation.refusals import Refused

View = Callable[[HttpRequest], HttpResponse]


def explaining(view: View) -> View:
    """Answer bad input or a refusal with a page that gives the reason."""

    @wraps(view)
    def explained(request: HttpRequest) -> HttpResponse:
        try:
            return view(request)
        except Refused as refusal:
            reason, status = str(refusal), refusal.status
        except ValidationError as error:
            reason, status = faults(error), HTTPStatus.BAD_REQUEST
        return render(request, "moderation/refused.html", {"reason": reason, "back": way_back(request)}, status=status)

    return explained


def faults(error: ValidationError) -> str:
    return " ".join(f"{field.capitalize()}: {fault}" for field, found in error.message_dict.items() for fault in found)


def way_back(request: HttpRequest, otherwise: str = "") -> str:
    """The page that the form came from, if it is on this site."""
    wanted = request.POST.get("next") or request.GET.get("next", "")
    return wanted if url_has_allowed_host_and_scheme(wanted, None) else otherwise


def link(name: str, **query: str) -> str:
    return reverse(name, query=query)
