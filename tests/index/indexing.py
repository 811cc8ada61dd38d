"""Snapshots of small libraries, with no database."""

import numpy as np
import pyarrow as pa

from pipeline.core.corpus import Corpus
from pipeline.core.records import PhotoRecord
from pipeline.index.build import build_snapshot
from pipeline.index.snapshot import Snapshot


def photo(tags="", **fields):
    return PhotoRecord(id="", tags=tags.split(), **fields)


def snapshot_of(folder, photos, vocabulary, placements=None, ids=None):
    """Photos have the keys 1, 2, 3… unless `ids` says otherwise; placements list positions in `photos`."""
    corpus = Corpus.from_records(photos)
    if ids is not None:
        corpus.ids.setflags(write=True)
        corpus.ids[:] = ids
    rows = {term: np.array(sorted(listed), np.int32) for term, listed in (placements or {}).items()}
    columns = {name: pa.array([getattr(one, name) for one in photos], pa.string()) for name in ("title", "description")}
    texts = pa.record_batch({"id": corpus.ids, **columns})
    build_snapshot(folder, corpus, vocabulary, rows, [texts[start : start + 7] for start in range(0, len(texts), 7)])
    return Snapshot(folder)
