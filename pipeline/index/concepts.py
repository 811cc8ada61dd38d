"""Which terms make which concept, and what each is called, as a snapshot stores it."""

from collections.abc import Sequence

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from pipeline.core.categories import Category
from pipeline.core.terms import sense_term, tag_of
from pipeline.core.vocabulary import Reading
from pipeline.index.names import Names
from pipeline.index.snapshot import Snapshot
from pipeline.index.storage import Array

_FIND_COSTS = 100  # as much as this many terms cost `find_all`


class Concepts:
    """What the model alone thinks. `RuledConcepts` answers the same questions with rulings laid over it."""

    def __init__(self, snapshot: Snapshot) -> None:
        self.snapshot = snapshot
        # By term.
        self.concept_of = np.arange(len(snapshot.category), dtype=np.int32).repeat(np.diff(snapshot.first_term))
        self.added = np.zeros(len(self.concept_of), np.bool_)  # a ruling made it a concept, with or without photos
        # By concept.
        self.category = snapshot.category
        self.hidden = np.zeros(len(self), np.bool_)
        self.recategorised: set[int] = set()  # concepts whose category is a moderator's
        self.headings: list[int] = []  # the terms of those that moderators made
        self.unfiled: dict[int, set[int]] = {}  # concept -> the keys of the photos that are not under it

    def __len__(self) -> int:
        return len(self.category)

    @property
    def names(self) -> list[Names]:
        """The labels that rulings gave, each leading to a term."""
        return []

    @property
    def all_terms(self) -> pa.Array:
        texts = self.snapshot.terms.texts
        return pa.LargeStringArray.from_buffers(len(texts), pa.py_buffer(texts.starts), pa.py_buffer(texts.items))

    def by_term(self, values: Array) -> Array:
        """One of the snapshot's arrays by term, with zeros for the terms that rulings added."""
        return np.pad(values, (0, len(self.concept_of) - len(values)))

    def find(self, term: str) -> int | None:
        return self.snapshot.terms.find(term)

    def find_all(self, terms: Sequence[str]) -> Array:
        """-1 for those that are unknown."""
        if not terms:
            return np.empty(0, np.intp)
        return pc.index_in(pa.array(terms, pa.large_string()), self.all_terms).fill_null(-1).to_numpy()

    def numbers_of(self, terms: Sequence[str]) -> dict[str, int]:
        """Of those that are known. A few are looked up one by one, since `find_all` goes through the vocabulary."""
        if len(terms) * _FIND_COSTS < len(self.concept_of):
            return {term: number for term in terms if (number := self.find(term)) is not None}
        return {term: number for term, number in zip(terms, self.find_all(terms).tolist(), strict=True) if number >= 0}

    def term(self, number: int) -> str:
        return self.snapshot.terms.texts.text(number)

    def members(self, concept: int) -> list[int]:
        """Its terms, the id first."""
        return list(range(*self.snapshot.first_term[concept : concept + 2]))

    def own_members(self, concept: int) -> list[int]:
        """Without those that the topmost rulings merged into it."""
        return self.members(concept)

    def label(self, concept: int) -> str:
        return self.snapshot.labels.text(concept)

    def named_by(self, concept: int) -> int | None:
        """The term by which a ruling gave it its label."""
        return None

    def seeded(self, concept: int) -> bool:
        return concept < len(self.snapshot.seeded) and self.snapshot.seeded.item(concept)

    def reading(self, term: int) -> Reading | None:
        return self.snapshot.reading(term) if term < len(self.snapshot.terms) else None

    def alone(self, term: int) -> tuple[str, Category | None]:
        """The label and the category that a term has by itself."""
        text, reading = self.term(term), self.reading(term)
        if reading is None:
            return tag_of(text) or text.partition(":")[2], None
        senses = (sense for sense in reading.senses if text == sense_term(reading.tag, sense.category))
        sense = next(senses, reading)
        return sense.label, sense.category
