"""Taking a source out of the library."""

from django.db import transaction

from pipeline.core.statements import Basis
from pipeline.library import statement_rows
from pipeline.library.editing import edit_photos
from pipeline.library.edits import Edit
from pipeline.library.hierarchies import refresh_hierarchies
from pipeline.library.neighbours import Neighbours
from pipeline.library.stored_files import discard_unused, holder_of
from pipeline.library.writing import write, writers_turn
from pipeline.models import Photo, SiteSettings, Source, User
from pipeline.pictures.originals import original_path

_BATCH = 10_000


def remove_source(source: Source, by: User | None = None) -> None:
    """Delete its statements, the photos that have no others, and the library's own copies of its files.

    A photo that stays is not shown to anyone who could not see it before.
    """
    holders = {holder_of(original_path(source.location))}
    stubs = statement_rows.of_source(source.pk)
    for start in range(0, len(stubs), _BATCH):
        with writers_turn():
            statements = statement_rows.whole(stubs[start : start + _BATCH])
            photos = Photo.objects.values_list("id", flat=True)
            described = [one.photo for one in statements if one.basis != Basis.UNREAD]
            hidden = [pk for pk, photo in Neighbours([], described).photos.items() if photo.record.private]
            write([], statements, by=by)
            edit_photos(photos.filter(id__in=hidden, private=False), Edit(private=True), by)
        holders |= {holder_of(original_path(one.picture.path)) for one in statements if one.picture.path}
    with SiteSettings.changing_rulings():
        source.delete()
    refresh_hierarchies()
    transaction.on_commit(lambda: discard_unused(filter(None, holders)))
