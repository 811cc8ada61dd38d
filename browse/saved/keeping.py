"""Saving, changing and listing selections."""

from django.db import IntegrityError, transaction
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext as _
from rest_framework.exceptions import PermissionDenied, ValidationError

from accounts.permissions import person
from browse.query.parameters import Displayed
from browse.visit import Visit
from pipeline.core.cleaning import one_line
from pipeline.models import SavedSelection, User

MOST_SAVED = 200  # by one person
MOST_ON_FRONT_PAGE = 24
LONGEST_NAME = 100


def changeable_by(user: User) -> QuerySet[SavedSelection]:
    """The front page is the admins' together, and no one else's."""
    own, front = Q(by=user), Q(on_front_page=True)
    return SavedSelection.objects.filter(own | front if user.is_admin else own & ~front)


def save(
    request: HttpRequest,
    saved: SavedSelection | None = None,
    *,
    name: str | None = None,
    query: str | None = None,
    on_front_page: bool | None = None,
) -> SavedSelection:
    """A new one, or changes to `saved`. Raises `ValidationError`, or `PermissionDenied`."""
    user = person(request)
    saved = saved or SavedSelection(by=user)
    if name is not None:
        saved.name = one_line(name)
    if query is not None:
        # A search is kept as it was read, so that it goes on meaning the same.
        saved.query = Visit.of(request, Displayed.of_address(query, "query")).query.string().removeprefix("?")
        Displayed.of_address(saved.query, "query")  # with the search's filters, they may be too many
    if on_front_page is not None:
        saved.on_front_page = on_front_page
    others = SavedSelection.objects.exclude(pk=saved.pk)
    if not 0 < len(saved.name) <= LONGEST_NAME:
        raise ValidationError({"name": [_("Give a name of at most {count} characters.").format(count=LONGEST_NAME)]})
    if others.filter(by=saved.by).count() >= MOST_SAVED:
        raise ValidationError(
            {"name": [_("You can keep {count} selections. Delete one first.").format(count=MOST_SAVED)]}
        )
    if saved.on_front_page and not user.is_admin:
        raise PermissionDenied(_("Only admins may do this."))
    if saved.on_front_page and others.filter(on_front_page=True).count() >= MOST_ON_FRONT_PAGE:
        message = _("The front page has room for {count} selections.").format(count=MOST_ON_FRONT_PAGE)
        raise ValidationError({"on_front_page": [message]})
    try:
        with transaction.atomic():
            saved.save()
    except IntegrityError:
        raise ValidationError(
            {"name": [_("There is already a selection called “{name}”.").format(name=saved.name)]}
        ) from None
    return saved
