"""The index of the words in titles and descriptions, in segments, so that building it takes flat memory."""

from collections.abc import Iterable, Iterator

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from pyroaring import BitMap
from scipy.sparse import csr_array

from pipeline.index.bitmaps import Rows, bitmap_of
from pipeline.index.names import words
from pipeline.index.storage import Array, Lists, Lookup, Reader, Writer, hashes

_SEGMENT_BYTES = 48 << 20


class WordIndex:
    def __init__(self, reader: Reader) -> None:
        names = [f"words.{number}" for number in range(reader.array("words.segments").item())]
        self._segments = [(reader.lookup(name), reader.lists(name)) for name in names]

    def having(self, text: str, rows: Rows) -> Rows:
        """Those of `rows` that have every word of the text; none if it has no word."""
        keys = hashes("word", list(set(words(text)))).tolist()
        found = BitMap()
        for lookup, postings in self._segments if keys else ():
            lists = [postings[position] for position in map(lookup.find, keys) if position is not None]
            if len(lists) == len(keys):
                found |= BitMap.intersection(*map(bitmap_of, lists))
        return found & rows


def write_words(writer: Writer, texts: Iterable[pa.RecordBatch], row_of: Lookup) -> None:
    """Each batch has the columns id, title and description."""
    count = 0
    for segment in _segments(texts):
        rows = row_of.find_all(segment["id"].to_numpy().astype(np.int64))
        order = rows.argsort()[(rows < 0).sum() :]  # a photo may have arrived since the corpus was read
        vocabulary, uses = _tokenise(segment.take(order))
        by_word = uses.tocsc()
        writer.add_lookup(f"words.{count}", Lookup.of(hashes("word", vocabulary)))
        writer.add_lists(f"words.{count}", Lists(by_word.indptr, rows[order][by_word.indices]))
        count += 1
    writer.add("words.segments", np.array([count]))


def _segments(texts: Iterable[pa.RecordBatch]) -> Iterator[pa.Table]:
    batches, size = [], 0
    for batch in texts:
        batches.append(batch)
        size += batch.nbytes
        if size >= _SEGMENT_BYTES:
            yield pa.Table.from_batches(batches)
            batches, size = [], 0
    if size:
        yield pa.Table.from_batches(batches)


def _tokenise(table: pa.Table) -> tuple[list[str], csr_array]:
    """The words, and which photo has which. Arrow cuts at spaces, so that Python sees each distinct piece once."""
    texts = pc.binary_join_element_wise(table["title"], table["description"], " ", null_handling="replace")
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
