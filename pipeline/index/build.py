"""Writing a snapshot."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

import numpy as np
import pyarrow as pa
from scipy.sparse import coo_array

from pipeline.core.corpus import Corpus
from pipeline.core.filings import Filings, score_levels
from pipeline.core.folders import atomic
from pipeline.core.progress import Progress, part, silent
from pipeline.core.rulings import Ruling
from pipeline.core.vocabulary import Vocabulary
from pipeline.index.bitmaps import Bitmaps, bitmap_of, serialize
from pipeline.index.build_concepts import write_concepts, write_labelled
from pipeline.index.names import Names
from pipeline.index.sets import LARGE
from pipeline.index.snapshot import TICKS_A_DAY, Snapshot
from pipeline.index.storage import Array, Lists, Lookup, Writer
from pipeline.index.tree import Tree
from pipeline.index.words import write_words

_TELLING_TAGS = 6


def build_snapshot(
    folder: Path,
    corpus: Corpus,
    vocabulary: Vocabulary,
    filings: Filings,
    texts: Iterable[pa.RecordBatch] = (),
    progress: Progress = silent,
    rulings: Sequence[Ruling] = (),
) -> None:
    """Make `folder`, whole or not at all.

    `texts` has the columns id, title and description. The rulings change no answer: they only tell which unions of
    postings are worth storing.
    """
    with atomic(folder) as scratch:
        writer = Writer(scratch)
        order, row_of = _write_rows(writer, corpus)
        progress(0.1)
        terms = write_concepts(writer, corpus, filings.added_to(vocabulary), filings)
        progress(0.3)
        _write_filings(writer, filings, terms, order)
        progress(0.5)
        write_words(writer, _reporting(texts, len(corpus), part(progress, 0.5, 0.8)), row_of)
        Bitmaps.write(writer, {})
        writer.commit()
        Bitmaps.write(writer, _unions(Tree(Snapshot(scratch), rulings), part(progress, 0.8, 1)))
        writer.commit()
    progress(1)


def _write_rows(writer: Writer, corpus: Corpus) -> tuple[Array, Lookup]:
    """Returns the corpus's photo for each row, and the row for each database key."""
    moment = corpus.taken.astype(np.int64) * TICKS_A_DAY + corpus.second + 1
    age = -np.where(corpus.taken >= 10_000, moment, corpus.uploaded)
    order = np.lexsort((corpus.ids, age)).astype(np.int32)
    ids, tag_counts = corpus.ids[order].astype(np.int64), np.diff(corpus.uses.indptr)[order]
    row_of = Lookup.of(ids)
    writer.add("ids", ids)
    writer.add_lookup("ids", row_of)
    writer.add("age", age[order])
    writer.add("rank", _ranks(ids, tag_counts))
    _write_column(writer, "owner", corpus.owners, corpus.owner[order])
    _write_column(writer, "license", corpus.licenses, corpus.license[order])
    placed = _write_positions(writer, corpus.lat[order], corpus.lon[order])
    public, pictured = ~corpus.private[order], corpus.pictured[order]
    marks = {"public": public, "placed": placed, "tagged": tag_counts > 0, "pictured": pictured}
    for name, mask in marks.items():
        writer.add(name, np.frombuffer(serialize(bitmap_of(mask.nonzero()[0])), np.uint8))
    return order, row_of


def _ranks(ids: Array, tag_counts: Array) -> Array:
    """A handful of tags says what a photo is about, where one or seventy do not. Equals are shuffled."""
    vagueness = np.abs(np.log2((tag_counts + 0.5) / _TELLING_TAGS)).astype(np.uint16)
    shuffle = (ids.astype(np.uint32) * np.uint32(0x9E3779B1) >> 20).astype(np.uint16)
    return vagueness.clip(0, 15) << 12 | shuffle


def _write_column(writer: Writer, kind: str, names: list[str], codes: Array) -> None:
    """Numbered alphabetically, which is how ties are listed."""
    order = sorted(range(len(names)), key=names.__getitem__)
    codes = np.append(np.argsort(order), -1).astype(np.int32)[codes]
    names = [names[code] for code in order]
    writer.add(kind, codes)
    write_labelled(writer, kind, names, Names.of((name, code) for code, name in enumerate(names)))
    starts = np.bincount(codes + 1, minlength=len(names) + 1).cumsum()
    writer.add_lists(f"{kind}.postings", Lists(starts, codes.argsort(kind="stable").astype(np.int32)))


def _write_positions(writer: Writer, lat: Array, lon: Array) -> Array:
    # An area has no north and east edges, so the world's own must hold no photo.
    lat, lon = (
        values.clip(-limit, np.nextafter(np.float32(limit), np.float32(0))) for values, limit in ((lat, 90), (lon, 180))
    )
    placed = ~(np.isnan(lat) | np.isnan(lon))
    rows = placed.nonzero()[0].astype(np.int32)
    eastward = rows[lon[rows].argsort()]
    writer.add("lat", lat)
    writer.add("lon", lon)
    writer.add("eastward", eastward)
    writer.add("eastward.lat", lat[eastward])
    writer.add("eastward.lon", lon[eastward])
    return placed


def _write_filings(writer: Writer, filings: Filings, terms: list[str], order: Array) -> None:
    """Twice: by term and by row."""
    number_of = {term: number for number, term in enumerate(terms)}
    numbers = np.array([number_of[term] for term in filings.terms], np.int32)[filings.term]
    row_of_photo = np.empty_like(order)
    row_of_photo[order] = np.arange(len(order))
    scores_and_grounds = score_levels(filings.score).astype(np.uint16) << 8 | filings.ground
    by_row = coo_array((scores_and_grounds, (row_of_photo[filings.row], numbers)), (len(order), len(terms))).tocsr()
    writer.add_lists("filed", Lists(by_row.indptr, by_row.indices))
    writer.add("filed.scores", (by_row.data >> 8).astype(np.uint8))
    writer.add("filed.grounds", by_row.data.astype(np.uint8))
    by_term = by_row.tocsc()
    writer.add_lists("term.postings", Lists(by_term.indptr.astype(np.int64), by_term.indices))


def _reporting(texts: Iterable[pa.RecordBatch], photos: int, progress: Progress) -> Iterator[pa.RecordBatch]:
    done = 0
    for batch in texts:
        yield batch
        done += len(batch)
        progress(min(done / max(photos, 1), 1))


def _unions(tree: Tree, progress: Progress) -> dict[int, bytes]:
    audiences = (False, True) if len(tree.snapshot.public) < len(tree.snapshot) else (False,)
    outlines = [tree.catalogue(admin).outline for admin in audiences]
    wanted = {
        sets.keys.item(member): (sets, member)
        for sets in (*(outline.sets for outline in outlines), outlines[0].owners.sets, outlines[0].licenses.sets)
        for member in (sets.bounds >= LARGE).nonzero()[0].tolist()
    }
    unions = {}
    for key, (sets, member) in wanted.items():
        unions[key] = serialize(sets.compute(member))
        if len(unions) % 256 == 0:
            progress(len(unions) / len(wanted))
    return unions
