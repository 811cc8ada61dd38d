"""The history of edits with their undos, and the removed photos."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from django_htmx.http import HttpResponseClientRefresh
from django_htmx.middleware import HtmxDetails

from accounts.permissions import admin_required, person
from administration.actions import editing as actions
from administration.pages.base import button, page_with_form
from administration.pages.editing import LAST_CHANGE
from browse.tiles import tiles_of
from pipeline.core.errors import ClassTagError
from pipeline.library import editing
from pipeline.library.changes import keys_in
from pipeline.models import Photo
from pipeline.wording import worded

_CHANGES_A_PAGE = 30
_EXAMPLES = 5
_REMOVED_A_PAGE = 120


@admin_required
@never_cache
@require_safe
def history(request: HttpRequest) -> HttpResponse:
    page = Paginator(actions.edits_and_undos(), _CHANGES_A_PAGE).get_page(request.GET.get("page"))
    examples = {change: keys_in(change.photos[:_EXAMPLES])[:_EXAMPLES].tolist() for change in page}
    photos = Photo.objects.in_bulk([pk for keys in examples.values() for pk in keys])
    entries = [(change, tiles_of([photos[pk] for pk in keys if pk in photos])) for change, keys in examples.items()]
    return render(request, "administration/history.html", {"page": page, "entries": entries})


@button(back="administration:history")
def undo(request: HttpRequest, pk: int) -> HttpResponse:
    change = get_object_or_404(actions.edits_and_undos(), pk=pk)
    try:
        request.session[LAST_CHANGE] = editing.undo(change, person(request)).pk
    except ClassTagError as error:
        messages.error(request, worded(error))
    return HttpResponseClientRefresh() if HtmxDetails(request) else redirect("administration:history")


@page_with_form
def removed(request: HttpRequest) -> HttpResponse:
    photos = actions.removed_photos()
    if request.method == "POST":
        ticked = [key for key in request.POST.getlist("photo") if key.isascii() and key.isdigit() and len(key) < 19]
        chosen = photos if "all" in request.POST else photos.filter(pk__in=ticked)
        try:
            if change := actions.bring_back(person(request), list(chosen.values_list("pk", flat=True))):
                request.session[LAST_CHANGE] = change.pk
            else:
                messages.info(request, _("Tick the photos to bring back."))
        except ClassTagError as error:
            messages.error(request, worded(error))
        return redirect(request.get_full_path())
    page = Paginator(photos, _REMOVED_A_PAGE).get_page(request.GET.get("page"))
    tiles = tiles_of(list(page))
    return render(request, "administration/removed.html", {"page": page, "tiles": tiles})
