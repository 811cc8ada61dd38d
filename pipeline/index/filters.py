"""What a visitor can ask of the library. A selection is a list of filters, all of which must hold."""

from enum import StrEnum

from msgspec import Struct

from pipeline.core.categories import Facet
from pipeline.index.attributes import Attribute


class Under(Struct, frozen=True):
    """The concept that has this term, with its descendants. An unknown term matches nothing."""

    term: str
    facet: Facet | None = None  # the tree that it was chosen in, for showing it; the photos are the same


class Only(Struct, frozen=True):
    """The concept that has this term, without its descendants."""

    term: str


class Tagged(Struct, frozen=True):
    """This tag in any sense, with its synonyms and descendants; or else the concept that goes by this name."""

    text: str


class Dates(Struct, frozen=True):
    """Taken from `start` to `end` inclusive, each yyyymmdd with 00 for "the whole of it", or 0 for no bound.

    A photo known only by its year or month matches if all of that year or month does.
    """

    start: int = 0
    end: int = 0


class Area(Struct, frozen=True):
    """In degrees, without its north and east edges. It crosses the antimeridian if `west` is beyond `east`."""

    west: float
    south: float
    east: float
    north: float


class Has(Struct, frozen=True):
    """One of the photo's values of this attribute is exactly this."""

    attribute: Attribute
    value: str


class Words(Struct, frozen=True):
    """All of these words are in the photo's texts, such as its title or album, whatever their case and accents."""

    text: str


class Looks(Struct, frozen=True):
    """The picture fits this description."""

    text: str


class WithoutSeen(Struct, frozen=True):
    """Every photo passes, but the other filters and the counts then go without what was seen. It does not nest."""


class Lacking(StrEnum):
    DATE = "date"
    PLACE = "place"
    TAGS = "tags"


class AnyOf(Struct, frozen=True):
    filters: tuple[Filter, ...]


class AllOf(Struct, frozen=True):
    filters: tuple[Filter, ...]


class Not(Struct, frozen=True):
    filter: Filter


Filter = Under | Only | Tagged | Dates | Area | Has | Words | Looks | WithoutSeen | Lacking | AnyOf | AllOf | Not

WORLD = Area(-180, -90, 180, 90)
