"""What a run learns: how each tag reads, the concepts, and the relations between them."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any, Self, get_type_hints

import msgspec
import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from pipeline.core.categories import Category, Facet, Method
from pipeline.core.reasons import Reason
from pipeline.core.scoring import Scoring


class Sense(Struct, frozen=True, omit_defaults=True):
    """Another meaning of an ambiguous tag, which some of its photos have."""

    category: Category
    label: str
    confidence: float
    reason: Reason | str
    cues: dict[str, float] = {}  # companion tags, and how far each speaks for this sense


class Reading(Struct, frozen=True, omit_defaults=True, gc=False):
    """The classifier's answer about one tag."""

    tag: str
    label: str
    category: Category | None = None  # None is an abstention
    confidence: float = 0.0  # in `category`, or else in `guess`
    source: str = ""
    reason: Reason | str = ""
    guess: Category | None = None  # the likeliest category where it abstains
    words: tuple[str, ...] = ()  # the tag, split
    english: str = ""  # the translation of a foreign word
    named: bool = False  # a proper name, not a kind of thing
    broader: str = ""  # squashed: what a catalogue's term says it is under, as `boat` in `boat, sailing`
    senses: tuple[Sense, ...] = ()
    # Only of a foreign tag.
    language: str = ""
    base: str = ""  # the singular with its accents, if it is one word
    translated: float = 0.0  # the chance that `english`, or else `doubtful_english`, is right
    doubtful_english: str = ""
    sense: str = ""  # the WordNet sense of `english`, or else of the head noun
    possible: tuple[tuple[str, float], ...] = ()  # English words that a search may mean it by, with their chances


class Extent(Struct, frozen=True, array_like=True, gc=False):
    """A circle outside which no photo is of a place."""

    lat: float
    lon: float
    km: float


class Concept(Struct, frozen=True, omit_defaults=True, gc=False):
    id: str  # one of `terms`
    label: str
    terms: tuple[str, ...]  # each term is in one concept only
    category: Category | None = None
    seeded: bool = False  # it comes from WordNet, GeoNames or the calendar, so its label gives no tag away
    aliases: tuple[str, ...] = ()  # further names that search should know
    extent: Extent | None = None  # of a place that GeoNames lacks
    shelved: bool = True  # with no parent, it is listed on its category's shelf, and not under More tags
    mentions: str = ""  # the term of the region or country in its name, if its photos were taken there


class Relation(Struct, frozen=True, omit_defaults=True, gc=False):
    """Of a child's relations in a facet at most one is `confident`; the rest wait for a moderator."""

    parent: str
    child: str
    facet: Facet
    source: str  # "induced", or the seed that it comes from: "geonames", "wordnet", "calendar"
    confidence: float
    confident: bool
    reasons: tuple[Reason | str, ...] = ()

    @property
    def seeded(self) -> bool:
        return self.source != "induced"


class Merge(Struct, frozen=True, omit_defaults=True, gc=False):
    """Two concepts that may be one, left for a moderator."""

    concept: str
    into: str
    confidence: float
    reasons: tuple[Reason | str, ...] = ()


class Vocabulary(Struct):
    """Each part is a file of its own, so that a reader loads only what it needs."""

    method: Method = Method.BEST
    readings: list[Reading] = []
    concepts: list[Concept] = []
    relations: list[Relation] = []
    merges: list[Merge] = []
    # The concept that lists a category's concepts which have no parent; without one they are roots.
    shelves: dict[Category, str] = {}
    scoring: Scoring = Scoring()

    def save(self, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        for name in self.__struct_fields__:
            (folder / f"{name}.msgpack").write_bytes(msgspec.msgpack.encode(getattr(self, name)))

    @classmethod
    def load(cls, folder: Path) -> Self:
        """Release 0.1.0 stored no scoring."""
        parts = [name for name in cls.__struct_fields__ if name != "scoring" or (folder / "scoring.msgpack").exists()]
        return cls(**{name: cls.load_part(folder, name) for name in parts})

    @classmethod
    def load_part(cls, folder: Path, name: str) -> Any:
        return msgspec.msgpack.decode((folder / f"{name}.msgpack").read_bytes(), type=get_type_hints(cls)[name])


Placements = Mapping[str, NDArray[np.int32]]
"""The sorted corpus rows of each term that is not a plain tag: other senses, places and dates."""
