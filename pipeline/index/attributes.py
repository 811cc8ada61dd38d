"""The flat facets: what a photo has besides tags, each counted, filtered and searched in the same way."""

from collections.abc import Sequence
from enum import StrEnum
from itertools import accumulate
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from pipeline.core.corpus import Corpus, TextCodes
from pipeline.index.names import Names
from pipeline.index.storage import Array, Lookup


class Attribute(StrEnum):
    OWNER = "owner"
    LICENSE = "license"
    FOLDER = "folder"
    ALBUM = "album"
    PERSON = "person"
    RATING = "rating"
    FAVOURITE = "favourite"
    CAMERA = "camera"
    LENS = "lens"

    @property
    def many(self) -> bool:
        """A photo can have several values."""
        return self in (Attribute.FOLDER, Attribute.ALBUM, Attribute.PERSON)

    def values_in(self, text: str) -> list[str]:
        """`text` is a photo's column. A photo in a folder is in every folder above it too."""
        values = text.split("\n") if self.many else [text]
        if self == Attribute.FOLDER:
            values = [folder for path in values for folder in accumulate(path.split("/"), "{}/{}".format)]
        return list(dict.fromkeys(filter(None, values)))

    def own_name(self, value: str) -> str:
        """A folder's is the last step of its path."""
        return value.rpartition("/")[2] if self == Attribute.FOLDER else value

    def names(self, values: Sequence[str], first: int = 0) -> Names:
        """For finding these values, which are numbered from `first`."""
        numbered = enumerate(values, first)
        return Names.of((name, number) for number, value in numbered for name in (value, self.own_name(value)))


FAVOURITE = "yes"  # the only value of its attribute
REJECTED_RATING = "rejected"  # the other ratings are 1 to 5
FILE_NAME = "file_name"
# Only admins see these columns, or find photos by them, until the site shows them.
RESTRICTED: frozenset[str] = frozenset({Attribute.FOLDER, Attribute.PERSON, FILE_NAME})
# What the index reads of a photo besides the corpus's columns. Any but `id` may be left out.
DETAILS = pa.schema(
    {"id": pa.int64()}
    | dict.fromkeys(["title", "description", FILE_NAME], pa.string())
    | {str(name): pa.string() for name in Attribute if name not in (Attribute.OWNER, Attribute.LICENSE)}
)


class CodedColumn(NamedTuple):
    texts: list[str]  # the distinct ones
    codes: Array  # of each photo; -1 for no text


class AttributeColumns:
    """Collects the attributes of some photos, in the order of their rows."""

    def __init__(self, corpus: Corpus, order: Array, row_of: Lookup) -> None:
        self._row_of, self._size = row_of, len(order)
        self._given = {
            Attribute.OWNER: CodedColumn(corpus.owners, corpus.owner[order]),
            Attribute.LICENSE: CodedColumn(corpus.licenses, corpus.license[order]),
        }
        self._coders = {attribute: TextCodes() for attribute in Attribute}
        self._codes: dict[Attribute, Array] = {}

    def read(self, details: pa.RecordBatch) -> pa.RecordBatch:
        """Passes the batch on."""
        rows = self._row_of.find_all(details["id"].to_numpy().astype(np.int64))
        for attribute in (attribute for attribute in Attribute if attribute in details.schema.names):
            codes = self._coders[attribute].encode(details[attribute])
            if (kept := (rows >= 0) & (codes >= 0)).any():
                if attribute not in self._codes:
                    self._codes[attribute] = np.full(self._size, -1, np.int32)
                self._codes[attribute][rows[kept]] = codes[kept]
        return details

    def __getitem__(self, attribute: Attribute) -> CodedColumn:
        if attribute in self._codes:
            return CodedColumn(self._coders[attribute].texts(), self._codes[attribute])
        return self._given.get(attribute) or CodedColumn([], np.full(self._size, -1, np.int32))


def distinct_values(attribute: Attribute, texts: Sequence[str]) -> list[str]:
    """Alphabetically, which is how ties are listed."""
    return sorted({value for text in texts for value in attribute.values_in(text)} if attribute.many else texts)
