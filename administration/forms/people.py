"""People and their invitations."""

from django import forms
from django.utils.translation import gettext_lazy as _

from administration.actions.people import MOST_BRANCHES
from administration.forms.base import AdminForm, LinesField
from pipeline.models import User


class RoleForm(AdminForm):
    role = forms.ChoiceField(
        label=_("Role"),
        choices=[
            (User.Role.VISITOR, _("Visitor: browses")),
            (User.Role.MODERATOR, _("Moderator: also edits the trees")),
            (User.Role.ADMIN, _("Admin: does and sees everything")),
        ],
        initial=User.Role.MODERATOR,
    )
    branches = LinesField(
        label=_("Limit a moderator to branches"),
        help_text=_("Concepts by name or id, such as birds. With none there is no limit."),
        most=MOST_BRANCHES,
    )


class PersonForm(RoleForm):
    is_active = forms.BooleanField(
        label=_("May sign in"),
        help_text=_("Taking this away ends their sessions, tokens and reset links for good. Their decisions stay."),
        required=False,
    )


class InvitationForm(RoleForm):
    note = forms.CharField(
        label=_("Who it is for"), help_text=_("Only admins see this."), max_length=200, required=False
    )
