"""Writing a snapshot."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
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
from pipeline.index.attributes import Attribute, AttributeColumns, CodedColumn, distinct_values
from pipeline.index.bitmaps import Bitmaps, bitmap_of, serialize
from pipeline.index.build_concepts import write_concepts, write_labelled
from pipeline.index.labelled import values_of_codes
from pipeline.index.sets import LARGE, ValueSets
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
    details: Iterable[pa.RecordBatch] = (),
    progress: Progress = silent,
    rulings: Sequence[Ruling] = (),
) -> None:
    """Make `folder`, whole or not at all.

    `details` has the schema `DETAILS`. The rulings change no answer: they only tell which unions of postings are worth
    storing.
    """
    with atomic(folder) as scratch:
        writer = Writer(scratch)
        order, row_of = _write_rows(writer, corpus)
        progress(0.1)
        number_of = write_concepts(writer, corpus, filings.added_to(vocabulary), filings)
        progress(0.3)
        _write_filings(writer, filings, number_of, order)
        progress(0.5)
        columns = AttributeColumns(corpus, order, row_of)
        write_words(writer, map(columns.read, _reporting(details, len(corpus), part(progress, 0.5, 0.8))), row_of)
        for attribute in Attribute:
            _write_values(writer, attribute, columns[attribute])
        if filings.sightings:
            filings.sightings.write(writer.add)
        Bitmaps.write(writer, {})
        writer.commit()
        Bitmaps.write(writer, _unions(Tree(Snapshot(scratch), rulings), part(progress, 0.8, 1)))
        writer.commit()
    progress(1)


def row_arrays(corpus: Corpus) -> dict[str, Array]:
    """What a snapshot holds of each photo, under its names for them."""
    moment = corpus.taken.astype(np.int64) * TICKS_A_DAY + corpus.second + 1
    # An area has no north and east edges, so the world's own must hold no photo.
    lat, lon = (
        values.clip(-limit, np.nextafter(np.float32(limit), np.float32(0)))
        for values, limit in ((corpus.lat, 90), (corpus.lon, 180))
    )
    return {
        "ids": corpus.ids.astype(np.int64),
        "age": -np.where(corpus.taken >= 10_000, moment, corpus.uploaded),
        "rank": _ranks(corpus.ids, np.diff(corpus.uses.indptr)),
        "lat": lat,
        "lon": lon,
    }


def row_marks(corpus: Corpus) -> dict[str, Array]:
    """Masks of the photos, for the snapshot's bitmaps of these names."""
    placed, tagged = ~(np.isnan(corpus.lat) | np.isnan(corpus.lon)), np.diff(corpus.uses.indptr) > 0
    return {"public": ~corpus.private, "placed": placed, "tagged": tagged, "pictured": corpus.pictured}


def filed_by_row(filings: Filings, numbers: Array, order: Array, terms: int) -> tuple[Lists, Array, Array]:
    """Each row's terms, and those filings' scores and grounds. `numbers` are those of `filings.terms`."""
    row_of_photo = np.empty(len(order), np.int32)
    row_of_photo[order] = np.arange(len(order))
    places = row_of_photo[filings.row], numbers.astype(np.int32)[filings.term]
    scores_and_grounds = score_levels(filings.score).astype(np.uint16) << 8 | filings.ground
    by_row = coo_array((scores_and_grounds, places), (len(order), terms)).tocsr()
    return Lists(by_row.indptr, by_row.indices), (by_row.data >> 8).astype(np.uint8), by_row.data.astype(np.uint8)


def coded(attribute: Attribute, column: CodedColumn, number_of: Mapping[str, int]) -> tuple[Array, Lists | None]:
    """The column as the codes and groups of `Values`."""
    if not attribute.many:
        return np.array([*map(number_of.__getitem__, column.texts), -1], np.int32)[column.codes], None
    groups = [np.array([number_of[value] for value in attribute.values_in(text)], np.int32) for text in column.texts]
    return column.codes, Lists.of_arrays(groups, np.int32)


def _write_rows(writer: Writer, corpus: Corpus) -> tuple[Array, Lookup]:
    """Returns the corpus's photo for each row, and the row for each database key."""
    arrays, marks = row_arrays(corpus), row_marks(corpus)
    order = np.lexsort((corpus.ids, arrays["age"])).astype(np.int32)
    for name in arrays:
        arrays[name] = arrays[name][order]
        writer.add(name, arrays[name])
    for name, mask in marks.items():
        writer.add(name, np.frombuffer(serialize(bitmap_of(mask[order].nonzero()[0])), np.uint8))
    placed = marks["placed"][order].nonzero()[0].astype(np.int32)
    eastward = placed[arrays["lon"][placed].argsort()]
    writer.add("eastward", eastward)
    writer.add("eastward.lat", arrays["lat"][eastward])
    writer.add("eastward.lon", arrays["lon"][eastward])
    writer.add_lookup("ids", row_of := Lookup.of(arrays["ids"]))
    return order, row_of


def _ranks(ids: Array, tag_counts: Array) -> Array:
    """A handful of tags says what a photo is about, where one or seventy do not. Equals are shuffled."""
    vagueness = np.abs(np.log2((tag_counts + 0.5) / _TELLING_TAGS)).astype(np.uint16)
    shuffle = (ids.astype(np.uint32) * np.uint32(0x9E3779B1) >> 20).astype(np.uint16)
    return vagueness.clip(0, 15) << 12 | shuffle


def _write_values(writer: Writer, attribute: Attribute, column: CodedColumn) -> None:
    names = distinct_values(attribute, column.texts)
    number_of = {name: number for number, name in enumerate(names)}
    codes, groups = coded(attribute, column if names else CodedColumn([], column.codes[:0]), number_of)
    writer.add(attribute, codes)
    if groups is not None:
        writer.add_lists(f"{attribute}.groups", groups)
    write_labelled(writer, attribute, names, attribute.names(names))
    writer.add_lists(f"{attribute}.postings", values_of_codes(codes, groups).transposed(len(names)))


def _write_filings(writer: Writer, filings: Filings, number_of: Mapping[str, int], order: Array) -> None:
    """Twice: by row and by term."""
    numbers = np.array([number_of[term] for term in filings.terms], np.int32)
    filed, scores, grounds = filed_by_row(filings, numbers, order, len(number_of))
    writer.add_lists("filed", filed)
    writer.add("filed.scores", scores)
    writer.add("filed.grounds", grounds)
    writer.add_lists("term.postings", filed.transposed(len(number_of)))


def _reporting(details: Iterable[pa.RecordBatch], photos: int, progress: Progress) -> Iterator[pa.RecordBatch]:
    done = 0
    for batch in details:
        yield batch
        done += len(batch)
        progress(min(done / max(photos, 1), 1))


def _unions(tree: Tree, progress: Progress) -> dict[int, bytes]:
    audiences = (False, True) if len(tree.snapshot.public) < len(tree.snapshot) else (False,)
    subtrees = [tree.catalogue(admin).outline.sets for admin in audiences]
    wanted = {
        sets.base_keys.item(member): (sets, member)
        for sets in (*subtrees, *(ValueSets(tree.snapshot, attribute) for attribute in Attribute))
        for member in (sets.bounds >= LARGE).nonzero()[0].tolist()
    }
    unions = {}
    for key, (sets, member) in wanted.items():
        unions[key] = serialize(sets.base_rows(member))
        if len(unions) % 256 == 0:
            progress(len(unions) / len(wanted))
    return unions
