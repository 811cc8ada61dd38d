"""People and invitations."""

from django.contrib import messages
from django.db.models import Count, Q
from django.forms import model_to_dict
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _

from accounts.addresses import link
from accounts.invitations import reset_path
from accounts.one_time import show_once
from administration.actions.people import change_person, invite_person
from administration.forms.people import InvitationForm, PersonForm
from administration.pages.base import button, form_for, page_with_form, submit
from pipeline.models import Invitation, User


@page_with_form
def people(request: HttpRequest) -> HttpResponse:
    form = form_for(request, InvitationForm)
    if made := submit(form, invite_person, request.user):
        show_once(request, link(made[1], request), _("Send this link to the person you are inviting. It works once."))
        return redirect("administration:people")
    standing = Count("decisions", filter=Q(decisions__undone_at=None))
    context = {
        "form": form,
        "people": User.objects.annotate(decision_count=standing).order_by("username"),
        "invitations": Invitation.open().order_by("-id"),
    }
    return render(request, "administration/people.html", context)


@page_with_form
def person(request: HttpRequest, pk: int) -> HttpResponse:
    shown = get_object_or_404(User, pk=pk)
    form = form_for(request, PersonForm, model_to_dict(shown, PersonForm.base_fields))
    if submit(form, change_person, shown):
        messages.success(request, _("The changes to %(person)s are saved.") % {"person": shown.username})
        return redirect("browse:home" if shown == request.user and not shown.is_admin else "administration:people")
    return render(request, "administration/person.html", {"person": shown, "form": form})


@button(back="administration:people")
def reset_link(request: HttpRequest, pk: int) -> HttpResponse:
    shown = get_object_or_404(User, pk=pk)
    purpose = _("At this link they choose a new password. It works once, within three days.")
    show_once(request, link(reset_path(shown), request), purpose)
    return redirect("administration:person", pk)


@button(back="administration:people")
def withdraw(request: HttpRequest, pk: int) -> HttpResponse:
    get_object_or_404(Invitation, pk=pk).delete()
    messages.success(request, _("The invitation is withdrawn."))
    return redirect("administration:people")
