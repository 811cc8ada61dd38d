"""A snapshot's things that have a name and a list of rows: the terms, and the values of each attribute."""

import numpy as np
import pyarrow.compute as pc

from pipeline.index.attributes import Attribute
from pipeline.index.bitmaps import Rows, bitmap_of, union
from pipeline.index.names import Names
from pipeline.index.storage import Array, Lists, Reader, hashes


class Labelled:
    def __init__(self, reader: Reader, kind: str) -> None:
        self.kind = kind
        self.texts = reader.lists(f"{kind}.texts")
        self.hashes = reader.array(f"{kind}.hashes")
        self.lookup = reader.lookup(kind)
        self.names = Names.read(reader, f"{kind}.names")
        self.postings = reader.lists(f"{kind}.postings")  # the base's rows; the tail's new things have no list here
        self.tail_postings = Lists.of_arrays([], np.int32)
        # For `Bitmaps`: what each one's rows in the base and in the tail add to a key. No rows add nothing.
        self.base_keys = self.hashes * (np.diff(self.postings.starts) > 0)
        self.tail_keys = np.zeros(len(self), np.uint64)

    def __len__(self) -> int:
        return len(self.hashes)

    def find(self, text: str) -> int | None:
        return self.lookup.find(hashes(self.kind, [text]).item())

    def rows(self, number: int) -> Rows:
        return self.base_rows(numbers := np.array([number])) | self.tail_rows(numbers)

    def key(self, number: int) -> int:
        return (self.base_keys.item(number) + self.tail_keys.item(number)) % 2**64

    def base_rows(self, numbers: Array) -> Rows:
        return union(self.postings, numbers[self.base_keys[numbers] != 0])

    def tail_rows(self, numbers: Array) -> Rows:
        return bitmap_of(np.sort(self.tail_postings.gather(numbers[self.tail_keys[numbers] != 0])[0]))


class Values(Labelled):
    """Each row has one code. It is its value's number or, if a photo can have many, the number of a group of them."""

    def __init__(self, reader: Reader, attribute: Attribute) -> None:
        super().__init__(reader, attribute)
        self.codes = reader.array(attribute)  # -1 for none; empty while no photo has a value
        self.groups = reader.lists(f"{attribute}.groups") if attribute.many else None
        self.sizes = np.diff(self.postings.starts)  # with the rows that have been replaced
        self.order = np.arange(len(self))  # each one's place in the alphabet

    def of_codes(self, codes: Array) -> Lists:
        return values_of_codes(codes, self.groups)

    def of_row(self, row: int) -> Array:
        if (code := self.codes.item(row)) < 0:
            return self.codes[:0]
        return self.codes[row : row + 1] if self.groups is None else self.groups[code]

    def children(self, parent: str) -> Array:
        """Of values that are paths, those one step longer than this one."""
        texts, prefix = self.texts.as_texts(), f"{parent}/" if parent else ""
        below = pc.and_(pc.starts_with(texts, prefix), pc.equal(pc.count_substring(texts, "/"), prefix.count("/")))
        return pc.indices_nonzero(below).to_numpy().astype(np.intp)

    def count(self, rows: Array) -> Array:
        """How many of these rows have each value."""
        if self.groups is None:
            return np.bincount(self.codes.take(rows) + 1, minlength=len(self) + 1)[1:]
        by_group = np.bincount(self.codes.take(rows) + 1, minlength=len(self.groups) + 1)[1:]
        return np.bincount(self.groups.items, by_group.repeat(np.diff(self.groups.starts)), len(self)).astype(np.intp)


def values_of_codes(codes: Array, groups: Lists | None) -> Lists:
    """The values of each of these codes."""
    lengths, values = (codes >= 0).astype(np.int64), codes[codes >= 0]
    if groups is not None:
        values, lengths[codes >= 0] = groups.gather(values)
    return Lists(np.append(0, lengths.cumsum()), values)
