"""The company that each heading keeps: the direction in which the vectors of the tags under it point."""

from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pipeline.core.corpus import Corpus
from pipeline.core.scoring import DIMENSIONS, Subject
from pipeline.filing.subjects import SubjectStanding
from pipeline.filing.tag_vectors import TagVectors, unit
from pipeline.ontology.headings import headings

# In log odds. They were set on photos whose subjects people had labelled: see docs/filing.md.
BASE, CONFIDENCE, DOUBT = -2.3, 2.4, 0.4
CARE = 1.2  # for a library in which every tag is meant
COMPANIONS = (0.45, 0.75, 0.75)  # for companions that point to a term's root, its topic and its own heading
ITSELF = (0.9, 0.8, 0.8)  # for a term that points there itself
ECHO = 0.4  # against companions that only point to the term, since they come with it in any sense
KINSHIP, BLIND_KINSHIP = 0.15, 0.8  # for a companion of the same topic; more where its direction is unknown
USUAL = 0.35  # how far a tag points to its topic where the library cannot say
ENOUGH = 8.0  # a topic whose tags weigh this much is believed by half


class Topics:
    """A tag is judged without itself, or it would always fit where it stands."""

    def __init__(self, corpus: Corpus, found: TagVectors, standings: list[SubjectStanding], care: float) -> None:
        self._base = BASE + CARE * care
        self.row_of = {corpus.tags[column]: row for row, column in enumerate(found.columns.tolist())}
        self._vectors = found.vectors
        self._weights = np.zeros((len(self.row_of), len(headings().paths)), np.float32)
        for one in standings:
            if one.is_usual_sense and (row := self.row_of.get(one.tag)) is not None:
                self._weights[row, _line(one.heading)] = found.contributors[row] ** 0.5 * one.confidence
        self._sums, self._totals = self._weights.T @ self._vectors, self._weights.sum(axis=0)
        # Where a heading's tags have little in common, it says nothing against a tag that it does not point there.
        lengths, squares = (self._sums**2).sum(axis=1), (self._weights**2).sum(axis=0)
        agreement = (lengths - squares) / (self._totals * np.sqrt(lengths)).clip(1e-6)
        self._allowance = (USUAL - agreement).clip(0, USUAL)
        self._known: dict[tuple[int, int], tuple[int, float, float]] = {}
        self._directions: list[NDArray[Any]] = []

    @property
    def directions(self) -> NDArray[Any]:
        """Those of the subjects made so far."""
        return np.array(self._directions).reshape(-1, DIMENSIONS)

    def subject(
        self, tag: str, heading: int, confidence: float, doubtful: bool = False, ambiguous: bool = False
    ) -> Subject:
        key = self.row_of.get(tag, -1), heading
        if key not in self._known:
            self._known[key] = self._measure(*key)
        direction, fit, kinship = self._known[key]
        root, topic, _ = _levels(heading)
        odds = round(self._base + CONFIDENCE * confidence + fit - DOUBT * doubtful, 2)
        return Subject(direction, odds, topic, root, kinship, doubtful, ambiguous)

    def _measure(self, row: int, heading: int) -> tuple[int, float, float]:
        """Its `Subject.direction`, the log odds for its own pointing that way, and its `Subject.kinship`."""
        levels = _levels(heading)
        vector = self._vectors[row] if row >= 0 else np.zeros(DIMENSIONS)
        own = self._weights[row, levels] if row >= 0 else np.zeros(len(levels))
        weight = (self._totals[levels] - own).clip(0)
        trust = weight / (weight + ENOUGH)
        pointing = unit(self._sums[levels] - own[:, None] * vector) * trust[:, None]
        for level in range(1, len(levels)):  # a heading with few tags borrows from the one above
            pointing[level] += (1 - trust[level]) * pointing[level - 1]
        self._directions.append(np.dot(COMPANIONS, pointing) - ECHO * trust[0] * vector)
        known = trust[0] * vector.any()
        fits = pointing @ vector + known * self._allowance[levels] + (1 - known) * USUAL
        return (
            len(self._directions) - 1,
            float(fits @ ITSELF),
            round(float(KINSHIP + BLIND_KINSHIP * (1 - trust[1])), 2),
        )


@cache
def _line(heading: int) -> list[int]:
    return [headings().by_term[seed.term] for seed in reversed(headings().paths[heading].seeds)]


def _levels(heading: int) -> list[int]:
    """Its root, its topic and itself, which may be the same."""
    line = _line(heading)
    return [line[0], line[:2][-1], heading]
