"""The index of the words in photos' texts, in segments, so that building it takes flat memory."""

from collections.abc import Collection, Iterable, Iterator
from copy import copy
from functools import reduce
from operator import and_, or_
from typing import Self

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from pyroaring import BitMap
from scipy.sparse import csr_array

from pipeline.index.attributes import FILE_NAME, RESTRICTED, Attribute
from pipeline.index.bitmaps import NOTHING, Rows, bitmap_of
from pipeline.index.names import words
from pipeline.index.storage import Array, Lists, Lookup, Reader, Writer, hashes

_SEGMENT_BYTES = 48 << 20
# The columns that are searched, by the kind that their words are hashed as. Each restricted one is kept apart.
_OPEN = "word"
_COLUMNS = {_OPEN: ["title", "description", Attribute.ALBUM, Attribute.CAMERA, Attribute.LENS]} | {
    name: [name] for name in sorted(RESTRICTED)
}


class WordIndex:
    def __init__(self, reader: Reader) -> None:
        names = [f"words.{number}" for number in range(reader.array("words.segments").item())]
        self._segments = [(reader.lookup(name), reader.lists(name)) for name in names]
        # One entry for each word of each row of the tail, in the order of the words' hashes.
        self._tail_keys, self._tail_rows = np.empty(0, np.uint64), np.empty(0, np.int32)

    def having(self, text: str, rows: Rows, withheld: Collection[str]) -> Rows:
        """Those of `rows` that have every word of the text in columns that are not withheld; none if it has no word."""
        wanted = list(set(words(text)))
        if not wanted:
            return NOTHING
        keys = np.column_stack([hashes(kind, wanted) for kind in _COLUMNS if kind not in withheld])
        found = BitMap()
        for lookup, postings in self._segments:
            found |= _with_all([[postings[at] for at in lookup.find_all(own) if at >= 0] for own in keys])
        if len(self._tail_keys):
            found |= _with_all([list(map(self._in_tail, own)) for own in keys])
        return found & rows

    def extended(self, details: Iterable[pa.RecordBatch], row_of: Lookup, first: int) -> Self:
        """With these photos, whose rows are counted from `first`."""
        new = copy(self)
        for segment in _segments(details):
            keys, postings = _postings(segment, row_of)
            keys = keys.repeat(np.diff(postings.starts))
            order = keys.argsort(kind="stable")
            places = new._tail_keys.searchsorted(keys[order], "right")
            new._tail_keys = np.insert(new._tail_keys, places, keys[order])
            new._tail_rows = np.insert(new._tail_rows, places, postings.items[order] + first)
        return new

    def _in_tail(self, key: np.uint64) -> Array:
        return self._tail_rows[self._tail_keys.searchsorted(key) : self._tail_keys.searchsorted(key, "right")]


def _with_all(found: list[list[Array]]) -> Rows:
    """Takes each word's lists of rows."""
    return reduce(and_, (reduce(or_, map(bitmap_of, lists)) for lists in found)) if all(found) else NOTHING


def write_words(writer: Writer, details: Iterable[pa.RecordBatch], row_of: Lookup) -> None:
    count = 0
    for segment in _segments(details):
        keys, postings = _postings(segment, row_of)
        writer.add_lookup(f"words.{count}", Lookup.of(keys))
        writer.add_lists(f"words.{count}", postings)
        count += 1
    writer.add("words.segments", np.array([count]))


def _postings(segment: pa.Table, row_of: Lookup) -> tuple[Array, Lists]:
    """The hashes of the words, and the rows of each."""
    rows = row_of.find_all(segment["id"].to_numpy().astype(np.int64))
    order = rows.argsort()[(rows < 0).sum() :]  # a photo may have arrived since the corpus was read
    segment, rows = segment.take(order), rows[order].astype(np.int32)
    keys, lengths, items = [np.empty(0, np.uint64)], [np.zeros(1, np.int32)], [rows[:0]]
    for kind, names in _COLUMNS.items():
        columns = [segment[name] for name in names if name in segment.column_names]
        if columns := [column for column in columns if pc.max(pc.binary_length(column)).as_py()]:
            vocabulary, uses = _tokenise([*columns, _frame_numbers(columns[0])] if kind == FILE_NAME else columns)
            by_word = uses.tocsc()
            keys.append(hashes(kind, vocabulary))
            lengths.append(np.diff(by_word.indptr))
            items.append(rows[by_word.indices])
    return np.concatenate(keys), Lists(np.concatenate(lengths).cumsum(dtype=np.int32), np.concatenate(items))


def _frame_numbers(file_names: pa.ChunkedArray) -> pa.ChunkedArray:
    """People call `DSC01003.NEF` 01003, or 1003."""
    return pc.replace_substring_regex(file_names, r"(0*)(\d{3,})", r" \1\2 \2 ")


def _segments(details: Iterable[pa.RecordBatch]) -> Iterator[pa.Table]:
    batches, size = [], 0
    for batch in details:
        batches.append(batch)
        size += batch.nbytes
        if size >= _SEGMENT_BYTES:
            yield pa.Table.from_batches(batches)
            batches, size = [], 0
    if size:
        yield pa.Table.from_batches(batches)


def _tokenise(columns: list[pa.ChunkedArray]) -> tuple[list[str], csr_array]:
    """The words, and which photo has which. Arrow cuts at spaces, so that Python sees each distinct piece once."""
    texts = pc.binary_join_element_wise(*columns, " ", null_handling="replace")
    pieces = pc.utf8_split_whitespace(texts).combine_chunks()
    encoded = pc.dictionary_encode(pieces.flatten())
    numbers: dict[str, int] = {}
    codes: list[int] = []
    starts = [0]
    for piece in encoded.dictionary.to_pylist():
        codes += [numbers.setdefault(word, len(numbers)) for word in words(piece)]
        starts.append(len(codes))
    has_piece = _matrix(encoded.indices.to_numpy(), pieces.offsets.to_numpy(), len(encoded.dictionary))
    return list(numbers), has_piece @ _matrix(np.array(codes, np.int32), np.array(starts, np.int32), len(numbers))


def _matrix(columns: Array, starts: Array, width: int) -> csr_array:
    return csr_array((np.ones(len(columns), np.bool_), columns, starts), shape=(len(starts) - 1, width))
