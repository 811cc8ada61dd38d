"""The tail: photos that changed after a snapshot was written, laid over it in memory.

A changed photo leaves its old row unused and takes a new one at the end. Terms, concepts and values that are new follow
the stored ones. Nothing is renumbered, so the work grows with the tail and the vocabulary but not with the library.
"""

from collections.abc import Iterable
from copy import copy

import numpy as np
import pyarrow as pa

from pipeline.core.corpus import Corpus
from pipeline.core.filings import Filings
from pipeline.index.appending import Appender, longer_lookup, longer_names, longer_order
from pipeline.index.attributes import Attribute, AttributeColumns, CodedColumn, distinct_values
from pipeline.index.bitmaps import bitmap_of, rows_of, span
from pipeline.index.build import coded, filed_by_row, row_arrays, row_marks
from pipeline.index.build_concepts import ConceptArrays, alphabetically, names_of, terms_of
from pipeline.index.labelled import Labelled, Values
from pipeline.index.names import Names
from pipeline.index.snapshot import UNDATED, Snapshot
from pipeline.index.storage import Array, Lists, Lookup, hashes


def without_photos(snapshot: Snapshot, keys: Array) -> Snapshot:
    """Keys that it does not have are ignored."""
    rows = snapshot.row_of.find_all(keys)
    gone = bitmap_of(np.sort(rows[rows >= 0])) & snapshot.everything
    if not gone:
        return snapshot
    new = copy(snapshot)
    new.everything, new.public = snapshot.everything - gone, snapshot.public - gone
    new.carried = snapshot.carried - _carried(snapshot, rows_of(gone))
    new.carried_publicly = snapshot.carried_publicly - _carried(snapshot, rows_of(gone & snapshot.public))
    return new


def with_photos(
    snapshot: Snapshot, corpus: Corpus, filings: Filings, details: Iterable[pa.RecordBatch] = ()
) -> Snapshot:
    """The corpus's photos replace any that have their keys."""
    if not len(corpus):
        return snapshot
    new = copy(without_photos(snapshot, corpus.ids))
    first = len(snapshot)
    _add_concepts(new, corpus, filings)
    _add_rows(new, corpus)
    _add_filings(new, corpus, filings)
    rows = span(first, len(new))
    new.carried = new.carried + _carried(new, rows_of(rows))
    new.carried_publicly = new.carried_publicly + _carried(new, rows_of(rows & new.public))

    row_of = Lookup.of(corpus.ids)
    columns = AttributeColumns(corpus, np.arange(len(corpus)), row_of)
    new.words = new.words.extended(map(columns.read, details), row_of, first)
    new.values = {name: _longer_values(new, name, columns[name]) for name in Attribute}
    return new


def _carried(snapshot: Snapshot, rows: Array) -> Array:
    """How many of these rows carry each term. A photo carries a tag in whichever sense it is filed."""
    terms, lengths = snapshot.filed.gather(rows)
    photos, tags = np.arange(len(rows)).repeat(lengths) << 32, snapshot.tag_term[terms]
    pairs = np.sort((photos | tags)[tags >= 0])  # `np.unique` takes twenty times as long
    carrying = pairs[np.diff(pairs, prepend=-1) > 0] & 0xFFFFFFFF
    return np.bincount(np.append(terms[tags != terms], carrying), minlength=len(snapshot.terms))


def _add_rows(new: Snapshot, corpus: Corpus) -> None:
    first, arrays = len(new), row_arrays(corpus)
    for name, values in arrays.items():
        setattr(new, name, new.appender.array(name, getattr(new, name), values))
    marks = row_marks(corpus) | {"dated": arrays["age"] < UNDATED, "everything": np.ones(len(corpus), np.bool_)}
    for name, mask in marks.items():
        setattr(new, name, getattr(new, name) | bitmap_of(mask.nonzero()[0] + first))
    new.row_of = longer_lookup(new.row_of, corpus.ids, first)
    new.tail = span(new.base_size, len(new))


def _add_filings(new: Snapshot, corpus: Corpus, filings: Filings) -> None:
    numbers = new.terms.lookup.find_all(hashes("term", filings.terms))
    filed, scores, grounds = filed_by_row(filings, numbers, np.arange(len(corpus)), len(new.terms))
    new.filed = new.appender.lists("filed", new.filed, filed)
    starts = new.filed.starts
    new.scores = Lists(starts, new.appender.array("filed.scores", new.scores.items, scores))
    new.filing_grounds = Lists(starts, new.appender.array("filed.grounds", new.filing_grounds.items, grounds))
    tail = starts[new.base_size :]
    new.terms = _posted(new.terms, Lists(tail - tail[0], new.filed.items[tail[0] :]), new.base_size)


def _add_concepts(new: Snapshot, corpus: Corpus, filings: Filings) -> None:
    """Those that the vocabulary lacks may be in the snapshot already, for other photos' sake."""
    concepts = alphabetically(concept for concept in filings.concepts if new.terms.find(concept.id) is None)
    if not concepts:
        return
    added = {concept.id for concept in concepts}
    relations = [relation for relation in filings.relations if relation.child in added]
    made = ConceptArrays(concepts, relations, filings.readings, corpus, new)
    new.terms = _longer(new.appender, new.terms, terms_of(concepts), names_of(concepts, len(new.terms)))
    for name, values in made.arrays.items():
        setattr(new, name, new.appender.array(name, getattr(new, name), values))
    for name, lists in made.lists.items():
        setattr(new, name, new.appender.lists(name, getattr(new, name), lists))
    new.carried, new.carried_publicly = (_padded(counts, new.terms) for counts in (new.carried, new.carried_publicly))

    def sort_key(concept: int) -> tuple[str, str]:
        return new.labels.text(concept).casefold(), new.terms.texts.text(new.first_term[concept])

    new.concept_order = longer_order(new.concept_order, len(new.labels), sort_key)


def _longer_values(new: Snapshot, attribute: Attribute, column: CodedColumn) -> Values:
    values, appender = new.values[attribute], new.appender
    if not column.texts and not len(values):
        return values
    names = distinct_values(attribute, column.texts)
    if unmet := [name for name in names if values.find(name) is None]:
        values = _longer(appender, values, unmet, attribute.names(unmet, len(values)))
        values.order = longer_order(values.order, len(values), values.texts.text)
    values = copy(values)
    number_of = dict(zip(names, values.lookup.find_all(hashes(attribute, names)).tolist(), strict=True))
    codes, groups = coded(attribute, column, number_of)
    if groups is not None and values.groups is not None:
        codes[codes >= 0] += len(values.groups)
        values.groups = appender.lists(f"{attribute}.groups", values.groups, groups)
    earlier = values.codes if len(values.codes) else np.full(len(new) - len(codes), -1, np.int32)
    values.codes = appender.array(attribute, earlier, codes)
    values.sizes = _padded(values.sizes, values) + np.bincount(values.of_codes(codes).items, minlength=len(values))
    return _posted(values, values.of_codes(values.codes[new.base_size :]), new.base_size)


def _longer[L: Labelled](appender: Appender, labelled: L, texts: list[str], names: Names) -> L:
    new, kind, keys = copy(labelled), labelled.kind, hashes(labelled.kind, texts)
    new.texts = appender.lists(f"{kind}.texts", labelled.texts, Lists.of_texts(texts))
    new.hashes = appender.array(f"{kind}.hashes", labelled.hashes, keys)
    new.lookup = longer_lookup(labelled.lookup, keys, len(labelled))
    new.names = longer_names(labelled.names, names)
    new.base_keys = _padded(labelled.base_keys, new)
    return new


def _posted[L: Labelled](labelled: L, by_row: Lists, first: int) -> L:
    """`by_row` lists the things of each row of the tail."""
    new, postings = copy(labelled), by_row.transposed(len(labelled))
    new.tail_postings = Lists(postings.starts, postings.items + first)
    # A key is the sum of the rows' hashes, so a set that an edit leaves alone keeps its key, and its cached bitmap.
    sums = np.append(np.uint64(0), _scrambled(new.tail_postings.items).cumsum())
    new.tail_keys = np.diff(sums[postings.starts])
    return new


def _scrambled(rows: Array) -> Array:
    """64 bits a row, by the mixing steps of SplitMix64."""
    bits = (rows.astype(np.uint64) + 1) * np.uint64(0x9E3779B97F4A7C15)
    for shift, factor in ((30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB)):
        bits = (bits ^ bits >> shift) * np.uint64(factor)
    return bits ^ bits >> 31


def _padded(array: Array, labelled: Labelled) -> Array:
    return np.append(array, np.zeros(len(labelled) - len(array), array.dtype))
