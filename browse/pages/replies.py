"""What every page's view shares: the methods it takes, its headers, and its answer to a bad address."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe
from django.views.decorators.vary import vary_on_headers
from rest_framework.exceptions import ValidationError

from browse.query.parameters import Display, Parameters, sentences_of
from browse.queueing import visitors
from browse.visit import Visit


def page(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    @require_safe
    @vary_on_headers("HX-Request")
    @cache_control(private=True)
    @wraps(view)
    def answer(request: HttpRequest, **arguments: Any) -> HttpResponse:
        try:
            with visitors.turn():
                return view(request, **arguments)
        except ValidationError as error:
            problems = [f"{name}: {fault}" for name, fault in sentences_of(error)]
            return render(request, "400.html", {"problems": problems}, status=400)

    return answer


def visit_of(request: HttpRequest, parameters: type[Parameters]) -> tuple[Visit, dict[str, Any]]:
    """Any page's links keep the view and the grouping that it was reached with."""
    given = parameters.of(request.GET) | Display.of(request.GET)
    return Visit.of(request, given), given


def wants_fragment(request: HttpRequest) -> bool:
    return "HX-Request" in request.headers
