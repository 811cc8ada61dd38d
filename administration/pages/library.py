"""Importing, sources, and editing a photo."""

from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django_htmx.http import HttpResponseClientRedirect
from django_htmx.middleware import HtmxDetails

from accounts.permissions import person
from administration import actions
from administration.pages.base import button, form_for, page_with_form, saved
from administration.pages.runs import to_run
from administration.serializers.library import ImportSerializer, ManagedPhotoSerializer
from pipeline.models import Photo, Source


@page_with_form
def imports(request: HttpRequest) -> HttpResponse:
    form = form_for(request, ImportSerializer)
    if run := saved(request, form, by=request.user):
        # htmx sends this form, for the sake of its progress bar.
        return HttpResponseClientRedirect(to_run(run).url) if HtmxDetails(request) else to_run(run)
    context = {
        "form": form,
        "sources": actions.sources(),
        "most_bytes": settings.UPLOAD_MAX_SIZE,
        "most_files": settings.DATA_UPLOAD_MAX_NUMBER_FILES,
    }
    return render(request, "administration/imports.html", context)


@button(back="administration:imports")
def reimport(request: HttpRequest, pk: int) -> HttpResponse:
    return to_run(actions.reimport(get_object_or_404(Source, pk=pk), person(request)))


@button(back="administration:imports")
def remove_source(request: HttpRequest, pk: int) -> HttpResponse:
    source = get_object_or_404(Source, pk=pk)
    actions.remove_source(source, person(request))
    messages.success(request, f"{source.name} and its photos are removed from the library.")
    return redirect("administration:imports")


@page_with_form
def photo(request: HttpRequest, pk: int) -> HttpResponse:
    shown = get_object_or_404(Photo, pk=pk)
    form = form_for(request, ManagedPhotoSerializer, shown)
    if saved(request, form, by=request.user):
        messages.success(request, "Saved. The trees and their counts follow in a moment.")
        return redirect("administration:photo", pk)
    return render(request, "administration/photo.html", {"photo": shown, "form": form})
