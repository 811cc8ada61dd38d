"""Snapshots of small libraries, with no database."""

from dataclasses import replace

import pyarrow as pa

from pipeline.core.corpus import Corpus
from pipeline.core.filings import Filings, Ground
from pipeline.core.records import PhotoRecord
from pipeline.core.vocabulary import Concept
from pipeline.filing.tags import file_by_tags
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
    known = {term for concept in vocabulary.concepts for term in concept.terms}
    placed = [Filings.under(term, rows, Ground.TAG) for term, rows in (placements or {}).items() if term in known]
    spelled = {f"tag:{tag}": spelling for tag, spelling in zip(corpus.tags, corpus.spellings, strict=True)}
    new = [Concept(term, spelling, (term,)) for term, spelling in spelled.items() if term not in known]
    filings = replace(file_by_tags(corpus, Filings.join(placed)), concepts=new)
    columns = {name: pa.array([getattr(one, name) for one in photos], pa.string()) for name in ("title", "description")}
    texts = pa.record_batch({"id": corpus.ids, **columns})
    build_snapshot(folder, corpus, vocabulary, filings, [texts[start : start + 7] for start in range(0, len(texts), 7)])
    return Snapshot(folder)
