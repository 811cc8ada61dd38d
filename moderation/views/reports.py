"""Where a visitor's report is sent."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from moderation.inputs import ReportSerializer, checked
from moderation.reports import file_report
from moderation.views.outcomes import explaining, link


@require_POST
@explaining
def report(request: HttpRequest) -> HttpResponse:
    sent = checked(ReportSerializer, request.POST)
    file_report(request, **sent)
    messages.success(request, "Thank you. A moderator will look at it.")
    return redirect(link("browse:concept", term=sent["term"]))
