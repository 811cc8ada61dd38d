"""One-time links: invitations, the first admin's, and those that reset a password."""

from collections.abc import Sequence

from django.contrib.auth.tokens import PasswordResetTokenGenerator
from django.urls import reverse
from django.utils.http import urlsafe_base64_encode
from django.utils.translation import gettext as _

from pipeline.core.errors import ClassTagError
from pipeline.models import Invitation, User


class _ResetTokens(PasswordResetTokenGenerator):
    def _make_hash_value(self, user: User, timestamp: int) -> str:
        return super()._make_hash_value(user, timestamp) + user.get_session_auth_hash()


RESET_TOKENS = _ResetTokens()


def invite(role: str, branches: Sequence[str] = (), note: str = "", by: User | None = None) -> tuple[Invitation, str]:
    """The invitation and its path, which cannot be had again."""
    invitation, secret = Invitation.issue(role=role, branches=list(branches), note=note, by=by)
    return invitation, reverse("accounts:join", args=[secret])


def first_admin_path() -> str | None:
    if User.admins().exists():
        return None
    _, secret = Invitation.issue(role=User.Role.ADMIN, first_admin=True)
    return reverse("accounts:join", args=[secret])


def reset_path(user: User) -> str:
    if not user.is_active:
        message = _("%(person)s is suspended. Let them back in on the People page first.")
        raise ClassTagError(message % {"person": user.username})
    key = urlsafe_base64_encode(str(user.pk).encode())
    return reverse("accounts:reset", args=[key, RESET_TOKENS.make_token(user)])
