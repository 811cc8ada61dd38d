"""An admin's edits, to any number of photos at once. Each is one `Change`, outlasts imports, and can be undone."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain
from typing import Any

import msgspec
from django.utils.translation import gettext as _
from msgspec.structs import replace

from pipeline.core.errors import ClassTagError
from pipeline.core.records import MAX_TAGS
from pipeline.library import photo_rows, statement_rows
from pipeline.library.changes import keys_in, record_change
from pipeline.library.edits import Edit, applied, too_many_tags, valid
from pipeline.library.hierarchies import refresh_hierarchies
from pipeline.library.merging import MergedPhoto, grounds_for_privacy, merged
from pipeline.library.writing import save, writers_turn
from pipeline.models import Change, User

_BATCH = 10_000

_Photos = dict[int, MergedPhoto]
# From a photo's edits and its grounds for privacy to its new edits.
_Revision = Callable[[list[Edit], set[str]], list[Edit]]


def edit_photos(ids: Iterable[int], edit: Edit, by: User | None = None) -> Change | None:
    """None if all the photos were so already."""
    edit = valid(edit)
    with writers_turn():
        batches = [_affected(photos, edit) for photos in _loaded(sorted(set(map(int, ids))))]
        affected = chain.from_iterable(batches)
        change = record_change(affected, Change.Kind.EDIT, by, asked=msgspec.to_builtins(edit))
        if change:
            _revise(batches, _adding(replace(edit, change=change.pk)))
    return change


def undo(change: Change, by: User | None = None) -> Change:
    """Take an edit off its photos, whatever has been done to them since. Undoing an undo puts it back."""
    with writers_turn():
        if Change.objects.filter(undoes=change).exists():
            raise ClassTagError(_("That has been undone already."))
        original, again = change, False
        while original.undoes:
            original, again = original.undoes, not again
        if original.kind != Change.Kind.EDIT:
            raise ClassTagError(_("Only edits can be undone."))
        ids = keys_in(original.photos).tolist()
        if again:
            _revise(_loaded(ids), _adding(replace(msgspec.convert(original.asked, Edit), change=original.pk)))
        else:
            _revise(_loaded(ids), lambda edits, grounds: [edit for edit in edits if edit.change != original.pk])
        undone = record_change(ids, Change.Kind.UNDO, by, asked=original.asked, undoes=change)
    assert undone  # a change has photos
    return undone


def _adding(edit: Edit) -> _Revision:
    def revision(edits: list[Edit], grounds: set[str]) -> list[Edit]:
        its_own = replace(edit, overruled=sorted(grounds)) if edit.private is False else edit
        return sorted([*edits, its_own], key=lambda one: one.change)

    return revision


def _affected(photos: _Photos, edit: Edit) -> _Photos:
    return {pk: photo for pk, photo in photos.items() if _would_change(photo, edit)}


def _would_change(photo: MergedPhoto, edit: Edit) -> bool:
    """A wish for privacy or removal counts though a source has the same effect, since the source may change."""
    if edit.private is False and photo.record.private:
        return True
    if edit.private and not _last(photo, "private"):
        return True
    if edit.removed is not None and edit.removed != bool(_last(photo, "removed")):
        return True
    record = applied(edit, photo.record)
    if len(record.tags) > MAX_TAGS:
        raise too_many_tags()
    return record != photo.record


def _last(photo: MergedPhoto, wish: str) -> Any:
    return next((value for edit in reversed(photo.edits) if (value := getattr(edit, wish)) is not None), None)


def _revise(batches: Iterable[_Photos], revision: _Revision) -> None:
    sources, touched_paths = statement_rows.all_sources(), False
    for photos in batches:
        statements = statement_rows.of_photos(photos, sources)
        revised = {
            pk: (merged(group, revision(photos[pk].edits, grounds_for_privacy(group, sources)), sources), group)
            for pk, group in statements.items()
        }
        save(photos, statements, revised)
        touched_paths |= any(_shown_paths(photos[pk]) != _shown_paths(now) for pk, (now, _) in revised.items())
    if touched_paths:
        refresh_hierarchies()


def _shown_paths(photo: MergedPhoto) -> list[list[str]]:
    return [] if photo.removed or photo.record.private else photo.record.hierarchy


def _loaded(ids: Sequence[int]) -> Iterator[_Photos]:
    return (photo_rows.load(ids[start : start + _BATCH]) for start in range(0, len(ids), _BATCH))
