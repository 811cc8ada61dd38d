"""Reading the database into the forms that the algorithms take."""

from collections.abc import Iterator, Sequence

import pyarrow as pa
import pyarrow.compute as pc
from django.db import connection
from django.db.models import Q, QuerySet

from pipeline.core.corpus import COLUMNS, Corpus
from pipeline.core.progress import Progress, silent
from pipeline.core.records import REJECTED
from pipeline.index.attributes import DETAILS, FAVOURITE, REJECTED_RATING, Attribute
from pipeline.models import Photo

BATCH = 100_000
KEYS_AT_ONCE = 10_000  # a query can have only so many parameters
_TEXTS = ["title", "description", "file_name", "folders", "albums", "people", "camera", "lens"]
_DETAIL_COLUMNS = pa.schema(
    {"id": pa.int64()} | dict.fromkeys(_TEXTS, pa.string()) | {"rating": pa.int8(), "favourite": pa.bool_()}
)
_EMPTY = dict.fromkeys(_TEXTS, "") | {"rating": 0, "favourite": False}


def load_corpus(progress: Progress = silent, after: int = 0) -> Corpus:
    """Of the photos whose keys come after this one."""
    corpus = Corpus.from_batches(_batches(_indexed(), COLUMNS, progress, after))
    pa.default_memory_pool().release_unused()
    return corpus


def detail_batches() -> Iterator[pa.RecordBatch]:
    """Of the photos that have any, with the schema `DETAILS`."""
    return map(_details, _batches(_indexed().exclude(**_EMPTY), _DETAIL_COLUMNS, silent))


def public_titles(most: int) -> list[str]:
    """Those of several words, of the oldest photos."""
    photos = Photo.objects.visible(admin=False).filter(title__contains=" ").order_by("id")
    return list(dict.fromkeys(photos.values_list("title", flat=True)[:most]))


def load_photos(keys: Sequence[int]) -> tuple[Corpus, list[pa.RecordBatch]]:
    """Those of these photos that are still in the library, and their details."""
    schema = pa.unify_schemas([COLUMNS, _DETAIL_COLUMNS])
    parts = (keys[start : start + KEYS_AT_ONCE] for start in range(0, len(keys), KEYS_AT_ONCE))
    batches = [batch for part in parts if (batch := _read(_indexed().filter(id__in=part), schema))]
    return Corpus.from_batches(batches), list(map(_details, batches))


def _indexed() -> QuerySet[Photo]:
    return Photo.objects.visible(admin=True).annotate(pictured=~Q(url="", path="")).order_by("id")


def _details(batch: pa.RecordBatch) -> pa.RecordBatch:
    columns = dict(zip(batch.schema.names, batch.columns, strict=True))
    stars = pc.if_else(pc.equal(batch["rating"], 0), "", batch["rating"].cast(pa.string()))
    columns |= {
        Attribute.FOLDER: batch["folders"],
        Attribute.ALBUM: batch["albums"],
        Attribute.PERSON: batch["people"],
        Attribute.RATING: pc.if_else(pc.equal(batch["rating"], REJECTED), REJECTED_RATING, stars),
        Attribute.FAVOURITE: pc.if_else(batch["favourite"], FAVOURITE, ""),
    }
    return pa.record_batch([columns[name] for name in DETAILS.names], DETAILS)


def _batches(photos: QuerySet[Photo], schema: pa.Schema, progress: Progress, last: int = 0) -> Iterator[pa.RecordBatch]:
    newest = Photo.objects.order_by("-id").values_list("id", flat=True).first() or 0
    while batch := _read(photos.filter(id__gt=last)[:BATCH], schema):
        last = batch["id"][-1].as_py()
        yield batch
        progress(min(last / max(newest, 1), 1))


def _read(photos: QuerySet[Photo], schema: pa.Schema) -> pa.RecordBatch | None:
    """Past the ORM's row handling, which would take most of the time."""
    with connection.cursor() as cursor:
        cursor.execute(*photos.values_list(*schema.names).query.sql_with_params())
        columns = [pa.array(column) for column in zip(*cursor.fetchall(), strict=True)]
    return pa.RecordBatch.from_arrays(columns, names=schema.names).cast(schema) if columns else None
