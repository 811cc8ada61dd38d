"""People and invitations."""

from django.contrib import messages
from django.db.models import Count, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from accounts.addresses import link
from accounts.invitations import reset_path
from administration.pages.base import button, form_for, page_with_form, saved
from administration.serializers.people import InvitationSerializer, PersonSerializer
from pipeline.models import Invitation, User


@page_with_form
def people(request: HttpRequest) -> HttpResponse:
    form = form_for(request, InvitationSerializer)
    made = saved(request, form, by=request.user)
    standing = Count("decisions", filter=Q(decisions__undone_at=None))
    context = {
        "form": InvitationSerializer() if made else form,
        "link": made and form.data["link"],
        "people": User.objects.annotate(decision_count=standing).order_by("username"),
        "invitations": Invitation.open().order_by("-id"),
    }
    return render(request, "administration/people.html", context)


@page_with_form
def person(request: HttpRequest, pk: int) -> HttpResponse:
    shown = get_object_or_404(User, pk=pk)
    form = form_for(request, PersonSerializer, shown)
    if saved(request, form):
        messages.success(request, f"The changes to {shown.username} are saved.")
        return redirect("browse:home" if shown == request.user and not shown.is_admin else "administration:people")
    return render(request, "administration/person.html", {"person": shown, "form": form})


@button(back="administration:people")
def reset_link(request: HttpRequest, pk: int) -> HttpResponse:
    shown = get_object_or_404(User, pk=pk)
    context = {"person": shown, "form": PersonSerializer(shown), "link": link(reset_path(shown), request)}
    return render(request, "administration/person.html", context)


@button(back="administration:people")
def withdraw(request: HttpRequest, pk: int) -> HttpResponse:
    get_object_or_404(Invitation, pk=pk).delete()
    messages.success(request, "The invitation is withdrawn.")
    return redirect("administration:people")
