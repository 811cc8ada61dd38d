"""Reading the database into the forms that the algorithms take."""

from collections.abc import Iterator

import pyarrow as pa
from django.db import connection
from django.db.models import Q, QuerySet

from pipeline.core.corpus import COLUMNS, Corpus
from pipeline.core.progress import Progress, silent
from pipeline.models import Photo

BATCH = 100_000
TEXT_COLUMNS = pa.schema({"id": pa.int64(), "title": pa.string(), "description": pa.string()})


def load_corpus(progress: Progress = silent) -> Corpus:
    photos = Photo.objects.visible(admin=True).annotate(pictured=~Q(url="", path=""))
    return Corpus.from_batches(_batches(photos, COLUMNS, progress))


def text_batches() -> Iterator[pa.RecordBatch]:
    """The photos that have a title or a description."""
    return _batches(Photo.objects.visible(admin=True).exclude(title="", description=""), TEXT_COLUMNS, silent)


def _batches(photos: QuerySet[Photo], schema: pa.Schema, progress: Progress) -> Iterator[pa.RecordBatch]:
    """Page by key, past the ORM's row handling, which would take most of the time."""
    newest = Photo.objects.order_by("-id").values_list("id", flat=True).first() or 0
    last = 0
    while True:
        page = photos.filter(id__gt=last).order_by("id").values_list(*schema.names)[:BATCH]
        with connection.cursor() as cursor:
            cursor.execute(*page.query.sql_with_params())
            rows = cursor.fetchall()
        if not rows:
            return
        last = rows[-1][0]
        columns = [pa.array(column) for column in zip(*rows, strict=True)]
        yield pa.RecordBatch.from_arrays(columns, names=schema.names).cast(schema)
        progress(min(last / newest, 1))
