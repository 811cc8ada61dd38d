"""An admin's changes to the photos. They outlast later imports."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

import msgspec
from django.db import transaction

from pipeline.core.cleaning import one_line
from pipeline.core.errors import ClassTagError
from pipeline.core.terms import normalise
from pipeline.importers.entries import MAX_TAG, MAX_TAGS
from pipeline.importers.hierarchies import refresh_hierarchies
from pipeline.library.changes import record_change
from pipeline.library.edits import Edits
from pipeline.library.stored_files import discard_unused, holder_of
from pipeline.models import Change, Photo, SiteSettings, Source
from pipeline.pictures.originals import original_path
from pipeline.pictures.thumbnails import forget

_BATCH = 10_000


def edit_tags(photo: Photo, tags: Sequence[str]) -> None:
    """Give the photo exactly these tags. Any that its source adds later still arrive."""
    wanted: dict[str, str] = {}
    for tag in filter(None, map(one_line, tags)):
        wanted.setdefault(normalise(tag), tag)
    if len(wanted) > MAX_TAGS or any(len(tag) > MAX_TAG for tag in wanted.values()):
        raise ClassTagError(f"A photo can have {MAX_TAGS:,} tags, each of up to {MAX_TAG} characters.")
    with _editing(photo) as edits:
        edits.retag(photo.tag_list, list(wanted.values()))
        photo.tags = "\n".join(wanted.values())


def remove_photo(photo: Photo) -> None:
    """The original is not touched."""
    with _editing(photo) as edits:
        photo.removed = edits.removed = True
    forget([(photo.pk, photo.stamp)])


def restore_photo(photo: Photo) -> None:
    with _editing(photo) as edits:
        photo.removed = edits.removed = False


def remove_source(source: Source) -> None:
    """Delete its photos with their edits, its hierarchies, and the library's own copies of its files."""
    holders = {holder_of(original_path(source.location))}
    while photos := list(source.photos.values_list("id", "path", "stamp")[:_BATCH]):
        with transaction.atomic():
            Photo.objects.filter(id__in=[pk for pk, _, _ in photos]).delete()
            record_change((pk for pk, _, _ in photos), Change.Kind.IMPORT)
        forget((pk, stamp) for pk, path, stamp in photos if path)
        holders |= {holder_of(original_path(path)) for _, path, _ in photos if path}
    with SiteSettings.changing_rulings():
        source.delete()
    transaction.on_commit(lambda: discard_unused(filter(None, holders)))


@contextmanager
def _editing(photo: Photo) -> Iterator[Edits]:
    with transaction.atomic():
        photo.refresh_from_db(from_queryset=Photo.objects.select_for_update())
        edits = Edits.load(photo.edits)
        yield edits
        photo.edits = msgspec.to_builtins(edits) or None
        photo.save(update_fields=["tags", "removed", "edits"])
        if photo.hierarchy:
            refresh_hierarchies()
        record_change([photo.pk], Change.Kind.EDIT)
