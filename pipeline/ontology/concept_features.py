"""Terms or concepts with their usage and footprints, as the columns that evidence about pairs is drawn from."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from pipeline.core.categories import Category
from pipeline.core.corpus import Corpus
from pipeline.core.progress import Progress
from pipeline.core.shards import FanOut
from pipeline.knowledge.places import distance_km
from pipeline.languages.word_lists import is_everyday
from pipeline.ontology.anchors import is_common_word
from pipeline.ontology.model import Evidence
from pipeline.ontology.nodes import TermGroup
from pipeline.ontology.place_names import mentioned_places
from pipeline.ontology.word_senses import SITES
from pipeline.usage.footprints import Footprints, measure_footprints
from pipeline.usage.shares import Usage, measure_usage

type Column = NDArray[Any]

_CODES = {category: code for code, category in enumerate((None, *Category))}


class CandidatePairs(NamedTuple):
    """Pairs of nodes: a parent and a child, or a term and a rarer one that may mean the same."""

    first: Column
    second: Column
    evidence: Evidence


def as_columns(pairs: Iterable[tuple[int, int]]) -> tuple[Column, Column]:
    """The distinct pairs of different nodes, in order."""
    first, second = np.fromiter(chain.from_iterable(pairs), np.int64).reshape(-1, 2).T
    both = np.unique((first << 32 | second)[first != second])
    return both >> 32, both & 0xFFFF_FFFF


def as_pairs(first: Column, second: Column) -> Iterator[tuple[int, int]]:
    return zip(first.tolist(), second.tolist(), strict=True)


@dataclass(frozen=True)
class ConceptFeatures:
    nodes: list[TermGroup]
    usage: Usage
    footprints: Footprints

    @classmethod
    def of(
        cls,
        nodes: list[TermGroup],
        uses: csr_array,
        corpus: Corpus,
        contributor: Column,
        fan_out: FanOut,
        progress: Progress,
    ) -> Self:
        usage = measure_usage(uses, contributor, fan_out, progress)
        return cls(nodes, usage, measure_footprints(corpus, usage))

    def column(self, fact: Callable[[TermGroup], Any], dtype: type = bool) -> Column:
        return np.array([fact(node) for node in self.nodes], dtype)

    def each(self, fact: Callable[[TermGroup, TermGroup], Any], first: Column, second: Column) -> Column:
        return np.fromiter(map(fact, self._table[first], self._table[second], strict=True), np.float32, len(first))

    def within(self, *categories: Category | None) -> Column:
        return np.isin(self.category, [_CODES[category] for category in categories])

    @cached_property
    def _table(self) -> Column:
        return np.fromiter(self.nodes, object)

    @cached_property
    def number(self) -> dict[str, int]:
        return {term: index for index, node in enumerate(self.nodes) for term in node.terms}

    @cached_property
    def category(self) -> Column:
        return self.column(lambda node: _CODES[node.category], int)

    @cached_property
    def confidence(self) -> Column:
        return self.column(lambda node: node.confidence, float)

    @cached_property
    def place(self) -> Column:
        return self.column(lambda node: node.place, int)

    @cached_property
    def mention(self) -> Column:
        """The place whose name is part of each node's."""
        return np.fromiter(mentioned_places(self.nodes), int)

    @cached_property
    def named(self) -> Column:
        return self.column(lambda node: node.named or node.place >= 0)

    @cached_property
    def common(self) -> Column:
        """An everyday word or phrase, in any language."""
        return self.column(
            lambda node: (
                node.place < 0
                and (
                    is_common_word(node.english or node.name)
                    or (bool(node.base) and is_everyday(node.base, node.language))
                )
            )
        )

    @cached_property
    def site(self) -> Column:
        return self.column(lambda node: node.guess in SITES and node.source != "camera")

    @cached_property
    def trust(self) -> Column:
        """From 0 to 1: how far a share or a footprint from so many contributors can be believed."""
        return self.usage.contributors / (self.usage.contributors + 2)

    @cached_property
    def located(self) -> Column:
        """Enough of its contributors gave a position for its footprint to speak for them all."""
        return self.footprints.contributors > self.usage.contributors / 3

    @cached_property
    def gathered(self) -> Column:
        """From 0 to 1: how surely several contributors use it in one spot, in a much wider library."""
        radius, contributors = self.footprints.radius, self.footprints.contributors
        usual = np.average(radius, weights=contributors**2) if contributors.any() else 0
        return np.clip(np.log10((usual + 1) / (radius + 1)) / 2, 0, 1) * (contributors - 1).clip(0) / (contributors + 1)

    @cached_property
    def scattered(self) -> Column:
        """From 0 to 1: how far it is from being used in one place."""
        return np.clip(np.log10(self.footprints.radius / 30 + 1) / 1.5, 0, 1) * (self.place < 0)

    def km_apart(self, first: Column, second: Column) -> Column:
        return distance_km(self.footprints.centre[first], self.footprints.centre[second])
