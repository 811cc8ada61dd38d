"""A photo's edit page, and what the bar for many photos sends."""

from http import HTTPStatus

from django.contrib import messages
from django.core.exceptions import NON_FIELD_ERRORS, ValidationError
from django.http import HttpRequest, HttpResponse, HttpResponseBadRequest, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRefresh

from accounts.permissions import admin_required, person
from administration import completions
from administration.actions import editing as actions
from administration.forms.editing import ChosenPhotosForm, ManyPhotosForm, PhotoForm
from administration.forms.photo_fields import split_tags
from administration.pages.base import form_for, page_with_form, submit
from browse.tiles import tiles_of
from pipeline.library import serving
from pipeline.library.following import prepare_for_edits
from pipeline.models import Change, Photo, SiteSettings

# The session's note of the change that the next page offers to undo.
LAST_CHANGE = "last_change"
_LONGEST_TYPED = 300


@page_with_form
def photo(request: HttpRequest, pk: int) -> HttpResponse:
    shown = get_object_or_404(Photo, pk=pk)
    prepare_for_edits(SiteSettings.load())
    form = form_for(request, PhotoForm, PhotoForm.values_of(shown))

    def save(**values: object) -> bool:
        change = actions.edit_photos(person(request), [pk], form.edit(), blame=NON_FIELD_ERRORS)
        if change:
            request.session[LAST_CHANGE] = change.pk
        else:
            messages.info(request, _("Nothing was changed."))
        return True

    if submit(form, save):
        return redirect("administration:photo", pk)
    return render(request, "administration/photo.html", {"photo": shown, "tile": tiles_of([shown])[0], "form": form})


@admin_required
@require_POST
def edit_many(request: HttpRequest) -> HttpResponse:
    """The page is loaded again if anything changed. Otherwise the bar says why not, and the photos stay ticked."""
    form = ManyPhotosForm(request.POST)

    def save(**values: object) -> Change | None:
        photos = actions.chosen_photos(request, **form.chosen())
        return actions.edit_photos(person(request), photos, form.edit(), blame=NON_FIELD_ERRORS)

    if change := submit(form, save):
        request.session[LAST_CHANGE] = change.pk
        return HttpResponseClientRefresh()
    problems = [problem for listed in form.errors.values() for problem in listed]
    return render(request, "administration/edit_problems.html", {"problems": problems})


@admin_required
@require_POST
def still_selected(request: HttpRequest) -> HttpResponse:
    """Which of the ticked photos are in the selection. An edit may have moved them far down the grid, or out of it."""
    form = ChosenPhotosForm(request.POST)
    if not form.is_valid():
        return HttpResponseBadRequest()
    try:
        selection = actions.selection_at(request, form.cleaned_data["selection"])
    except ValidationError:
        return HttpResponseBadRequest()
    return JsonResponse({"photos": selection.among(form.cleaned_data["photos"])})


@admin_required
@require_POST
def complete(request: HttpRequest) -> HttpResponse:
    """Offers for the field that is being typed in. It is a POST for the sake of a long list of photos."""
    field = request.POST.get("completing", "")
    text = request.POST.get(field, "")[-_LONGEST_TYPED:].replace("\0", "")
    last_tag = "".join(split_tags(text.rpartition(",")[2]))
    found = []
    if field == "added":
        found = completions.tags_to_add(serving.current().tree.catalogue(admin=True), last_tag)
    elif field == "place":
        found = completions.towns(text)
    elif field == "dropped" and (form := ChosenPhotosForm(request.POST)).is_valid():
        try:
            found = completions.tags_to_remove(actions.chosen_photos(request, **form.chosen()), last_tag)
        except ValidationError:
            return HttpResponse(status=HTTPStatus.NO_CONTENT)  # sending the edit will say what is wrong
    return render(request, "administration/completions.html", {"completions": found})
