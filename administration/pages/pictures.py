"""Turning the pictures model on and off, and accepting or rejecting what it has seen."""

from urllib.parse import urlencode

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.permissions import person
from administration.actions import runs, seen
from administration.forms.seen import SeenForm
from administration.pages.base import page_with_form
from administration.pages.runs import switch_button
from browse.tiles import tiles
from moderation import deciding
from moderation.names import summary_of
from moderation.views.outcomes import way_back
from pipeline.core.errors import ClassTagError
from pipeline.core.questions import SCREENFUL
from pipeline.index.results import Order
from pipeline.library import serving
from pipeline.wording import worded

switch = switch_button(runs.switch_pictures)


@page_with_form
def review(request: HttpRequest) -> HttpResponse:
    """A screenful of the photos that are under a concept only for what was seen in them, the surest first."""
    if request.method == "POST":
        _judge(request)
        return redirect(way_back(request, f"{request.path}?{urlencode({'term': request.POST.get('term', '')})}"))
    catalogue = serving.current().tree.catalogue(admin=True)
    try:
        concept = seen.concept_of(catalogue, request.GET.get("term", ""))
    except ClassTagError as error:
        messages.warning(request, worded(error))
        return redirect("browse:home")
    waiting = seen.only_seen(catalogue, concept)
    shown = tiles(waiting.page(Order.RELEVANCE, size=SCREENFUL).ids, admin=True, catalogue=catalogue)
    context = {"concept": concept, "count": waiting.count, "tiles": shown, "tag": seen.tag_for(catalogue, concept)}
    return render(request, "administration/seen.html", context)


def _judge(request: HttpRequest) -> None:
    form = SeenForm(request.POST)
    if not form.is_valid():
        return messages.warning(request, _("Tick at least one photo."))
    term, photos = form.cleaned_data["term"], [photo.pk for photo in form.cleaned_data["photos"]]
    try:
        if form.cleaned_data["verdict"] == "reject":
            messages.success(request, f"{summary_of(deciding.unfile(person(request), term, photos))}.")
        elif change := seen.accept(person(request), term, photos):
            [tag] = (change.asked or {})["added"]
            said = ngettext("Tagged {count} photo “{tag}”.", "Tagged {count} photos “{tag}”.", change.count)
            messages.success(request, said.format(count=change.count, tag=tag))
        else:
            messages.warning(request, _("Those photos have been accepted or rejected already."))
    except ClassTagError as error:
        messages.warning(request, worded(error))
