"""Snapshots of small libraries, with no database."""

from dataclasses import replace

import numpy as np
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
    corpus, filings, details = filed(photos, vocabulary, placements, ids)
    build_snapshot(folder, corpus, vocabulary, filings, details)
    return Snapshot(folder)


def filed(photos, vocabulary, placements=None, ids=None):
    corpus = Corpus.from_records(photos)
    if ids is not None:
        corpus = replace(corpus, ids=np.array(ids, np.int64))
    known = {term for concept in vocabulary.concepts for term in concept.terms}
    placed = [Filings.under(term, rows, Ground.TAG) for term, rows in (placements or {}).items() if term in known]
    spelled = {f"tag:{tag}": spelling for tag, spelling in zip(corpus.tags, corpus.spellings, strict=True)}
    new = [Concept(term, spelling, (term,)) for term, spelling in spelled.items() if term not in known]
    filings = replace(file_by_tags(corpus, Filings.join(placed)), concepts=new)
    texts = {name: [getattr(one, name) for one in photos] for name in ("title", "description", "camera", "file_name")}
    texts |= {name: ["\n".join(getattr(one, f"{name}s")) for one in photos] for name in ("album", "folder")}
    details = pa.record_batch({"id": corpus.ids} | {name: pa.array(own, pa.string()) for name, own in texts.items()})
    return corpus, filings, [details[start : start + 7] for start in range(0, len(details), 7)]
