"""Importing, and sources."""

from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django_htmx.http import HttpResponseClientRedirect
from django_htmx.middleware import HtmxDetails

from accounts.permissions import person
from administration.actions import library as actions
from administration.forms.library import ImportForm
from administration.pages.base import button, form_for, page_with_form, submit
from administration.pages.runs import to_run
from pipeline.models import Source


@page_with_form
def imports(request: HttpRequest) -> HttpResponse:
    form = form_for(request, ImportForm)
    if run := submit(form, actions.start_import, person(request)):
        # htmx sends this form, for the sake of its progress bar.
        return HttpResponseClientRedirect(to_run(run).url) if HtmxDetails(request) else to_run(run)
    context = {
        "form": form,
        "sources": actions.all_sources(),
        "most_bytes": settings.UPLOAD_MAX_SIZE,
        "most_files": settings.DATA_UPLOAD_MAX_NUMBER_FILES,
    }
    return render(request, "administration/imports.html", context)


@button(back="administration:imports")
def reimport(request: HttpRequest, pk: int) -> HttpResponse:
    return to_run(actions.import_again(get_object_or_404(Source, pk=pk), person(request)))


@button(back="administration:imports")
def remove_source(request: HttpRequest, pk: int) -> HttpResponse:
    source = get_object_or_404(Source, pk=pk)
    actions.remove_source(source, person(request))
    messages.success(request, _("%(source)s and its photos are removed from the library.") % {"source": source.name})
    return redirect("administration:imports")
