"""The page of someone's saved selections, and the forms that change them."""

from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST
from rest_framework.exceptions import PermissionDenied, ValidationError

from accounts.permissions import person
from browse.query.parameters import sentences_of
from browse.saved import keeping, showing
from browse.visit import Visit
from pipeline.models import SavedSelection


@login_required
@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def selections(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        query = request.POST.get("query", "").removeprefix("?")
        _save(request, None, query=query)
        return redirect(f"{reverse('browse:photos')}?{query}")
    visit = Visit.of(request, {})
    listed = showing.shown(visit, keeping.changeable_by(person(request)))
    return render(request, "browse/saved.html", {"visit": visit, "selections": listed})


@login_required
@require_POST
def change(request: HttpRequest, pk: int) -> HttpResponse:
    saved = get_object_or_404(keeping.changeable_by(person(request)), pk=pk)
    if "delete" in request.POST:
        saved.delete()
        messages.success(request, _("“{name}” is deleted. Its photos stay.").format(name=saved.name))
    else:
        _save(request, saved)
    return redirect("saved:selections")


def _save(request: HttpRequest, saved: SavedSelection | None, **more: Any) -> None:
    name, on_front_page = request.POST.get("name", ""), "on_front_page" in request.POST
    try:
        saved = keeping.save(request, saved, name=name, on_front_page=on_front_page, **more)
        messages.success(request, _("“{name}” is saved.").format(name=saved.name))
        if saved.on_front_page and (reason := showing.why_visitors_miss(saved)):
            messages.warning(request, reason)
    except ValidationError as error:
        messages.error(request, " ".join(fault for _name, fault in sentences_of(error)))
    except PermissionDenied as error:
        messages.error(request, str(error))
