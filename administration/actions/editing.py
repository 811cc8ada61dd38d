"""Editing one photo or many, the history of edits, and the removed photos."""

from collections.abc import Collection, Sequence

from django.core.exceptions import ValidationError
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext as _
from rest_framework.exceptions import ValidationError as BadParameters

from administration.actions.errors import blamed_on
from browse.query.parameters import Filters, sentences_of
from browse.visit import Visit
from pipeline.core.errors import ClassTagError
from pipeline.core.reasons import because
from pipeline.index.selection import Selection
from pipeline.library import editing
from pipeline.library.edits import Edit
from pipeline.models import Change, Photo, User
from pipeline.wording import worded

# An edit is one transaction, for which other writers wait.
MOST_EDITED = 100_000


def chosen_photos(
    request: HttpRequest,
    photos: Sequence[int] = (),
    selection: str | None = None,
    without: Collection[int] = (),
    count: int | None = None,
) -> list[int]:
    """Either these photos, or those of a selection, given as the query of its address, less some.

    `count` is how many the admin was told they are. An edit must not reach photos that have arrived since.
    """
    if (selection is None) != bool(photos):
        raise ValidationError({"photos": _("Choose some photos, or else a selection.")})
    chosen = list(photos)
    if selection is not None:
        selected = selection_at(request, selection)
        _check_size(selected.count - len(without))
        chosen = list(set(selected.ids().tolist()).difference(without))
    _check_size(len(chosen))
    if count not in (None, len(chosen)):
        message = _("The selection has changed since this page was loaded. Reload it and choose again.")
        raise ValidationError({"count": message})
    return chosen


def selection_at(request: HttpRequest, query: str) -> Selection:
    try:
        return Visit.of(request, Filters.of_address(query, "selection")).selection
    except BadParameters as error:
        raise ValidationError({"selection": [fault for _name, fault in sentences_of(error)]}) from None


def edit_photos(by: User, photos: Sequence[int], edit: Edit, blame: str) -> Change | None:
    """None if the photos were so already. An edit that no photo can hold is refused under the name `blame`."""
    with blamed_on(blame):
        return editing.edit_photos(photos, edit, by)


def edits_and_undos() -> QuerySet[Change]:
    changes = Change.objects.filter(kind__in=[Change.Kind.EDIT, Change.Kind.UNDO])
    return changes.select_related("by", "undo").defer("undo__photos").order_by("-id")


def removed_photos() -> QuerySet[Photo]:
    """Those that an admin can bring back, which leaves out any whose file has been deleted."""
    return Photo.objects.filter(removed=True, withdrawn=False).order_by("-id")


def bring_back(by: User, photos: Sequence[int]) -> Change | None:
    if len(photos) > MOST_EDITED:
        raise ClassTagError(_too_many())
    return editing.edit_photos(photos, Edit(removed=False), by)


def _check_size(photos: int) -> None:
    if photos > MOST_EDITED:
        raise ValidationError({"photos": _too_many()})


def _too_many() -> str:
    return worded(because("One edit can change at most {count:,} photos. Narrow the selection.", count=MOST_EDITED))
