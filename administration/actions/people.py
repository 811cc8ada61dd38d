"""Inviting people, and changing what they may do."""

from collections.abc import Sequence
from typing import Any

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import F
from django.utils.translation import gettext as _

from accounts.branches import branch_terms
from accounts.invitations import invite
from administration.actions.errors import blamed_on
from pipeline.models import Invitation, SiteSettings, User

MOST_BRANCHES = 100


def invite_person(by: User, role: str, branches: Sequence[str] = (), note: str = "") -> tuple[Invitation, str]:
    with blamed_on("branches"):
        return invite(role, branch_terms(branches, role), note, by)


def change_person(person: User, **changes: Any) -> User:
    role = changes.get("role", person.role)
    # Limits that stay as they were are not looked up again: their concepts may be gone for now.
    if (names := changes.get("branches", person.branches)) != person.branches:
        with blamed_on("branches"):
            changes["branches"] = branch_terms(names, role)
    if role != User.Role.MODERATOR:
        changes["branches"] = []
    with transaction.atomic():
        SiteSettings.objects.select_for_update().get_or_create(pk=1)  # two admins cannot demote each other
        if changes.get("is_active") is False:
            changes["suspensions"] = F("suspensions") + 1
            person.tokens.all().delete()
        User.objects.filter(pk=person.pk).update(**changes)
        if not User.admins().exists():
            raise ValidationError({"role": _("The site needs an admin. Make someone else one first.")})
        person.invitations.exclude(by__in=User.admins()).delete()
    person.refresh_from_db()
    return person
