"""A snapshot: the library and its vocabulary as memory-mapped arrays, before any ruling.

Photos are *rows*, numbered from the newest, so that a date range is a range of rows and the first page is the first
bits of a bitmap. Terms and concepts are numbered too, each concept's terms side by side.

Those stored rows are the *base*. The rows that `tail.py` adds come after them, in no order.
"""

from pathlib import Path

import msgspec
import numpy as np
from pyroaring import BitMap

from pipeline.core.categories import Category, Facet, facet_of
from pipeline.core.sightings import Sightings
from pipeline.core.vocabulary import Reading
from pipeline.index.appending import Appender
from pipeline.index.attributes import Attribute
from pipeline.index.bitmaps import NOTHING, Bitmaps, Rows, rows_of, span
from pipeline.index.labelled import Labelled, Values
from pipeline.index.storage import Array, Lists, Reader
from pipeline.index.words import WordIndex

# Arrays hold positions in these tuples.
FACETS = tuple(Facet)
FACET_NUMBERS = range(len(FACETS))
CATEGORIES: tuple[Category | None, ...] = (None, *Category)
HOME_FACET = np.array([FACETS.index(facet) if (facet := facet_of(category)) else -1 for category in CATEGORIES])

TICKS_A_DAY = 100_000
UNDATED = -9999_99_99  # the least age that an undated photo can have


class Snapshot:
    def __init__(self, folder: Path) -> None:
        """Raises `CorruptSnapshot`. Only the sizes and the start of each array are checked here; see `verify`."""
        self.folder = folder
        self._reader = reader = Reader(folder)
        self.appender = Appender(reader)

        # By row.
        self.ids = reader.array("ids")
        self.row_of = reader.lookup("ids")
        self.age = reader.array("age")  # -(yyyymmdd × TICKS_A_DAY + time), or -yyyymmdd of the upload
        self.lat = reader.array("lat")
        self.lon = reader.array("lon")
        self.rank = reader.array("rank")  # the lower, the more relevant
        self.filed = reader.lists("filed")  # its terms
        self.scores = Lists(self.filed.starts, reader.array("filed.scores"))  # of those filings, to `SCORE_LEVELS`
        self.filing_grounds = Lists(self.filed.starts, reader.array("filed.grounds"))  # positions in `GROUNDS`

        self.base_size = len(self.ids)
        self.base_age = self.age  # ascending
        self.base_dated = int(self.age.searchsorted(UNDATED))

        # The base's rows that have a position, from west to east.
        self.eastward = reader.array("eastward")
        self.eastward_lat = reader.array("eastward.lat")
        self.eastward_lon = reader.array("eastward.lon")

        # By term.
        self.terms = Labelled(reader, "term")
        self.of_tag = reader.array("of_tag")  # it is a tag, or a sense of one
        self.tag_term = reader.array("tag_term")  # that tag's own term, or -1
        self.carried = reader.array("carried")  # by how many photos; for a `tag:`, in any sense
        self.carried_publicly = reader.array("carried_publicly")
        self.spellings = reader.lists("spellings")
        self.readings = reader.lists("readings")

        # By concept.
        self.first_term = reader.array("first_term")  # its id; the next concept's ends its terms
        self.labels = reader.lists("labels")
        self.category = reader.array("category")
        self.shelved = reader.array("shelved")
        self.seeded = reader.array("seeded")
        self.concept_order = np.arange(len(self.labels))  # its place in the alphabet

        # By relation, in the order of their children.
        self.parent = reader.array("parent")
        self.child = reader.array("child")
        self.facet = reader.array("facet")
        self.induced = reader.array("induced")
        self.linked = reader.array("linked")  # confident, and part of no cycle
        self.grounds = reader.lists("grounds")  # source, confidence and reasons

        self.shelves = reader.array("shelves")  # by category; -1 for none
        # Those other than English, with their shares of the public tags, the largest first.
        self.languages = msgspec.msgpack.decode(reader.array("languages").tobytes(), type=dict[str, float])
        self.values = {attribute: Values(reader, attribute) for attribute in Attribute}
        self.words = WordIndex(reader)
        self.bitmaps = Bitmaps(reader)
        self.sightings = Sightings.read(reader.array) if "sightings.ids" in reader else None

        # `everything` and `public` leave out the rows that have been replaced. No other set of rows does.
        self.everything = span(0, len(self.ids))
        self.public, self.placed, self.tagged, self.pictured = (
            BitMap.deserialize(reader.array(name).tobytes()) for name in ("public", "placed", "tagged", "pictured")
        )
        self.dated = span(0, self.base_dated)
        self.tail = NOTHING

    def __len__(self) -> int:
        return len(self.ids)

    @property
    def owner(self) -> Array:
        """By row; -1 for none."""
        codes = self.values[Attribute.OWNER].codes
        return codes if len(codes) else np.broadcast_to(np.int32(-1), len(self))

    def tail_of(self, rows: Rows) -> Array:
        return rows_of(rows & self.tail)

    def reading(self, term: int) -> Reading | None:
        data = self.readings[term]
        return msgspec.msgpack.decode(data.data, type=Reading) if len(data) else None

    def verify(self) -> None:
        """Check every byte, at about a gigabyte a second. Raises `CorruptSnapshot`."""
        self._reader.verify()
