"""Starting a training, following a run, its report, and the site's settings."""

from collections.abc import Callable

import msgspec
from django.conf import settings
from django.contrib import messages
from django.core.paginator import Paginator
from django.forms import model_to_dict
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from django_htmx.http import HttpResponseClientRefresh

from accounts.permissions import admin_required, person
from administration import plots
from administration.actions import runs as actions
from administration.forms.runs import SiteSettingsForm, TrainingForm
from administration.pages.base import View, button, form_for, page_with_form, submit
from pipeline.importers.report import ImportReport
from pipeline.models import Run, SiteSettings, User
from pipeline.runs import queue
from pipeline.runs.report import TrainingReport
from pipeline.runs.schedule import next_training

RUNS_A_PAGE = 20


@page_with_form
def runs(request: HttpRequest) -> HttpResponse:
    form = form_for(request, TrainingForm, msgspec.to_builtins(queue.usual_training()))
    if run := submit(form, actions.start_training, person(request)):
        return to_run(run)
    site = SiteSettings.load()
    listed = actions.all_runs().defer("log", "report")
    context = {
        "form": form,
        "site": site,
        "next_training": next_training(site),
        "active": actions.active_runs().reverse(),
        "page": Paginator(listed, RUNS_A_PAGE).get_page(request.GET.get("page")),
    }
    return render(request, "administration/runs.html", context)


@admin_required
@never_cache
@require_safe
def run(request: HttpRequest, pk: int) -> HttpResponse:
    shown = get_object_or_404(actions.all_runs(), pk=pk)
    context = {
        "run": shown,
        "site": SiteSettings.load(),
        "sources": msgspec.convert(shown.report.get("sources", []), list[ImportReport]),
    }
    if shown.kind == Run.Kind.TRAIN and shown.status == Run.Status.DONE:
        report = msgspec.convert(shown.report, TrainingReport)
        context |= {"report": report, "plots": plots.of(report)}
    return render(request, "administration/run.html", context)


@admin_required
@never_cache
@require_safe
def progress(request: HttpRequest, pk: int) -> HttpResponse:
    """Polled while a run is active. Its end changes much of the page, so that is loaded afresh."""
    shown = get_object_or_404(actions.all_runs(), pk=pk)
    if not shown.is_active:
        return HttpResponseClientRefresh()
    return render(request, "administration/progress.html", {"run": shown, "polled": True})


@button(back="administration:runs")
def cancel(request: HttpRequest, pk: int) -> HttpResponse:
    shown = get_object_or_404(actions.all_runs(), pk=pk)
    actions.cancel_run(shown)
    return to_run(shown)


@button(back="administration:runs")
def repeat(request: HttpRequest, pk: int) -> HttpResponse:
    return to_run(actions.repeat_run(get_object_or_404(actions.all_runs(), pk=pk), person(request)))


@button(back="administration:runs")
def restore(request: HttpRequest, pk: int) -> HttpResponse:
    return to_run(actions.restore_training(get_object_or_404(actions.all_runs(), pk=pk), person(request)))


def switch_button(switch: Callable[[User, bool], Run]) -> View:
    """The view behind the pair of buttons that turn a model on and off."""

    @button(back="administration:runs")
    def view(request: HttpRequest) -> HttpResponse:
        if (on := request.POST.get("on")) not in ("yes", "no"):
            return redirect("administration:runs")
        return to_run(switch(person(request), on == "yes"))

    return view


translation = switch_button(actions.switch_translation)


@page_with_form
def site_settings(request: HttpRequest) -> HttpResponse:
    form = form_for(request, SiteSettingsForm, model_to_dict(SiteSettings.load()))
    if submit(form, actions.change_settings):
        messages.success(request, _("The settings are saved."))
        return redirect("administration:settings")
    return render(request, "administration/settings.html", {"form": form, "always_public": settings.PUBLIC})


def to_run(run: Run) -> HttpResponseRedirect:
    return redirect("administration:run", run.pk)
