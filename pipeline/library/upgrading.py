"""Bringing what release 0.1.0 stored, in a database or a backup, to statements."""

from django.db.models import Q

from pipeline.library import photo_rows, statement_rows
from pipeline.library.merging import merged
from pipeline.library.writing import writers_turn
from pipeline.models import Source

_BATCH = 10_000


def upgrade() -> None:
    """Each photo keeps its number, and its row becomes its statement. The next import reads all its files again."""
    for source in Source.objects.filter(has_statements=False):
        plain = Q(path="", edits__isnull=True)
        ids = list(source.photos.exclude(plain).filter(statements=None).values_list("id", flat=True))
        sources = statement_rows.all_sources()
        for start in range(0, len(ids), _BATCH):
            with writers_turn():
                photos = photo_rows.load(ids[start : start + _BATCH])
                statements = statement_rows.of_photos(photos, sources)
                now = {pk: merged(statements[pk], photo.edits, sources) for pk, photo in photos.items()}
                photo_rows.update({pk: photo for pk, photo in now.items() if photo != photos[pk]}, photos)
                statement_rows.store(statements, photos)
        Source.objects.filter(pk=source.pk).update(has_statements=True)
