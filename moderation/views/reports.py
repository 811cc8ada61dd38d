"""Where a visitor's report is sent."""

from http import HTTPStatus

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from moderation.forms import ReportForm
from moderation.refusals import Refused
from moderation.reports import file_report
from moderation.views.outcomes import link, way_back


@require_POST
def report(request: HttpRequest) -> HttpResponse:
    """A report that is refused comes back in its form, so that the visitor's words are not lost."""
    form = ReportForm(request.POST)
    if not form.is_valid():
        reason = " ".join(str(fault) for found in form.errors.values() for fault in found)
        return _form_again(request, reason, HTTPStatus.BAD_REQUEST)
    try:
        file_report(request, **form.cleaned_data)
    except Refused as refusal:
        return _form_again(request, str(refusal), refusal.status)
    messages.success(request, _("Thank you. A moderator will look at it."))
    return redirect(link("browse:concept", term=form.cleaned_data["term"]))


def _form_again(request: HttpRequest, reason: str, status: int) -> HttpResponse:
    page = {"reason": reason, "back": way_back(request)} | {
        name: request.POST.get(name, "") for name in ("term", "text")
    }
    return render(request, "moderation/report.html", page, status=status)
