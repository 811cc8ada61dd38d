"""Saying what an edit did."""

from collections.abc import Iterator
from typing import Any

import msgspec
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from pipeline.core.records import REJECTED
from pipeline.library.edits import Edit
from pipeline.models import Change

_TAGS_NAMED = 6


def described(change: Change) -> str:
    done = "; ".join(_parts(msgspec.convert(change.asked or {}, Edit)))
    if change.kind == Change.Kind.EDIT:
        return done[:1].upper() + done[1:]
    return (_("Redone: {edit}") if is_redo(change) else _("Undone: {edit}")).format(edit=done)


def is_redo(change: Change) -> bool:
    """An undo of an undo. An edit counts as one too: taking it back is an undo."""
    return change.undoes is None or not is_redo(change.undoes)


def _parts(edit: Edit) -> Iterator[str]:
    if edit.added:
        yield ngettext("added the tag {tags}", "added the tags {tags}", len(edit.added)).format(tags=_named(edit.added))
    if edit.dropped:
        sentence = ngettext("removed the tag {tags}", "removed the tags {tags}", len(edit.dropped))
        yield sentence.format(tags=_named(edit.dropped))
    yield from (_field(name, value, edit) for name, value in edit.fields.items() if name != "lon")
    if edit.private is not None:
        yield _("made private") if edit.private else _("made public")
    if edit.removed is not None:
        yield _("removed from the library") if edit.removed else _("brought back")


def _field(name: str, value: Any, edit: Edit) -> str:
    match name:
        case "taken":
            return _("set the date to {date}").format(date=value) if value else _("cleared the date")
        case "lat" if value is None:
            return _("cleared the position")
        case "lat":
            return _("set the position to {position}").format(position=f"{value:.4f}, {edit.fields['lon']:.4f}")
        case "rating" if value > 0:
            return ngettext("rated {count} star", "rated {count} stars", value).format(count=value)
        case "rating":
            return _("rated as rejected") if value == REJECTED else _("cleared the rating")
        case "favourite":
            return _("added to the favourites") if value else _("taken from the favourites")
        case "title":
            return _("changed the title")
        case "description":
            return _("changed the description")
    return name


def _named(tags: list[str]) -> str:
    return ", ".join(f"“{tag}”" for tag in tags[:_TAGS_NAMED]) + ("…" if len(tags) > _TAGS_NAMED else "")
