"""What every page's view shares: the methods it takes, its headers, and its answer to a bad address."""

from collections.abc import Callable
from functools import wraps
from typing import Any, cast

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe
from django.views.decorators.vary import vary_on_headers
from rest_framework.exceptions import ValidationError

from browse.query.parameters import Choice, Parameters
from browse.query.state import View
from browse.visit import Visit
from pipeline.core.categories import Facet


class _Shown(Parameters):
    view = Choice(View, default=View.GRID)
    group = Choice(Facet, default=None)


def page(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    @require_safe
    @vary_on_headers("HX-Request")
    @cache_control(private=True)
    @wraps(view)
    def answer(request: HttpRequest, **arguments: Any) -> HttpResponse:
        try:
            return view(request, **arguments)
        except ValidationError as error:
            faults = cast(dict[str, list[str]], error.detail)
            problems = [f"{name}: {fault}" for name, listed in faults.items() for fault in listed]
            return render(request, "400.html", {"problems": problems}, status=400)

    return answer


def visit_of(request: HttpRequest, parameters: type[Parameters]) -> tuple[Visit, dict[str, Any]]:
    """Any page's links keep the view and the grouping that it was reached with."""
    given = parameters.of(request.GET) | _Shown.of(request.GET)
    return Visit.of(request, given), given


def wants_fragment(request: HttpRequest) -> bool:
    return "HX-Request" in request.headers
