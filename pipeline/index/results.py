"""What the index answers with."""

from enum import StrEnum

from msgspec import Struct

from pipeline.core.categories import Category, Facet
from pipeline.core.filings import Ground
from pipeline.core.reasons import Reason
from pipeline.core.vocabulary import Reading
from pipeline.index.filters import Area, Dates


class Node(Struct, frozen=True, gc=False):
    """A concept as it stands after all rulings."""

    id: str  # one of its terms
    label: str
    category: Category | None
    facets: tuple[Facet, ...]  # its category's comes first; none under More tags
    seeded: bool
    offered: bool  # False if it is hidden or noise


class ConceptCount(Struct, frozen=True, gc=False):
    """Adding `Under(concept.id)` to the selection leaves exactly `count` photos, never none."""

    concept: Node
    count: int
    expandable: bool  # it has children in the facet asked for, though perhaps none in this selection


class Tally(Struct, frozen=True, gc=False):
    """An owner, a licence or a spelling, with its number of photos."""

    name: str
    count: int


class Top[T](Struct, frozen=True):
    values: list[T]  # the largest first
    more: bool


class Order(StrEnum):
    NEWEST = "newest"
    OLDEST = "oldest"
    RELEVANCE = "relevance"


class PhotoPage(Struct, frozen=True):
    ids: list[int]  # the photos' database keys
    next: str | None  # the cursor of the next page


class Unit(StrEnum):
    YEAR = "year"
    MONTH = "month"
    DAY = "day"


class DateCount(Struct, frozen=True, gc=False):
    dates: Dates  # the filter that leaves exactly `count` photos
    count: int


class DateCounts(Struct, frozen=True):
    unit: Unit
    bars: list[DateCount]  # from the first photo to the last, empty ones included


class AreaCount(Struct, frozen=True, gc=False):
    lat: float
    lon: float
    count: int
    area: Area  # the filter that leaves exactly `count` photos
    photo: int  # the key of one of them


class Filing(Struct, frozen=True):
    """A concept that a photo is filed under."""

    concept: Node
    tags: tuple[str, ...]  # the photo's normalised tags that put it there; none if its position or date did
    score: float  # from 0 to 1; the best, if several of the concept's terms put it there
    ground: Ground  # of that best one


class TagEntry(Struct, frozen=True, gc=False):
    spelling: str  # as it is most often typed
    photos: int  # that carry it, in any sense
    concept: Node  # of its main sense
    reading: Reading | None


class Status(StrEnum):
    APPROVED = "approved"
    REJECTED = "rejected"
    SEEDED = "seeded"
    PROPOSED = "proposed"


class Edge(Struct, frozen=True, gc=False):
    """A relation as it stands after all rulings."""

    parent: Node
    child: Node
    facet: Facet
    source: str  # as in the vocabulary, or "decision" if only a ruling speaks of it
    status: Status
    confidence: float
    shown: bool
    reasons: tuple[Reason | str, ...] = ()
