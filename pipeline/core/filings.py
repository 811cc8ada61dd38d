"""Filings: which photo stands under which term, how surely, and on what ground."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any, Self

import numpy as np
from msgspec.structs import replace
from numpy.typing import ArrayLike, NDArray

from pipeline.core.sightings import Sightings
from pipeline.core.vocabulary import Concept, Reading, Relation, Vocabulary


class Ground(StrEnum):
    TAG = "tag"
    POSITION = "position"
    DATE = "date"
    PICTURE = "picture"
    SCENE = "scene"  # a tag names a scene that holds it


GROUNDS = tuple(Ground)  # arrays hold positions in this
SCORE_LEVELS = 255  # a stored score is one byte
SHOWN = 0.3  # the least score with which a photo stands in a branch


@dataclass(frozen=True)
class Filings:
    """One entry a filing, in four columns."""

    terms: list[str]
    row: NDArray[np.int32]  # the photo, in the corpus that was filed
    term: NDArray[np.int32]  # index into `terms`
    score: NDArray[np.float32]  # from 0 to 1: how surely a visitor who asks for the term wants this photo
    ground: NDArray[np.uint8]  # index into `GROUNDS`
    # What the filings need and the vocabulary lacks: tags that it has not met, and new places and dates.
    concepts: list[Concept] = field(default_factory=list)
    relations: list[Relation] = field(default_factory=list)
    readings: list[Reading] = field(default_factory=list)
    sightings: Sightings | None = None  # what the pictures show, which a snapshot keeps for its tail and for search

    def __len__(self) -> int:
        return len(self.row)

    @classmethod
    def of(cls, terms: Sequence[str], row: ArrayLike, term: ArrayLike, score: ArrayLike, ground: Ground) -> Self:
        """`term` and `score` may each be one number for all."""
        rows = np.asarray(row, np.int32)
        numbers = np.broadcast_to(np.asarray(term, np.int32), rows.shape)
        scores = np.broadcast_to(np.asarray(score, np.float32), rows.shape)
        return cls(list(terms), rows, numbers, scores, np.full(len(rows), GROUNDS.index(ground), np.uint8))

    @classmethod
    def under(cls, term: str, rows: ArrayLike, ground: Ground, score: ArrayLike = 1) -> Self:
        return cls.of([term], rows, 0, score, ground)

    @classmethod
    def end_to_end(cls, parts: Iterable[Filings]) -> Self:
        given: list[Filings] = [cls.of([], [], [], [], Ground.TAG), *parts]
        numbers: dict[str, int] = {}
        renumbered = [
            np.array([numbers.setdefault(term, len(numbers)) for term in part.terms], np.int32)[part.term]
            for part in given
        ]
        row, term = np.concatenate([part.row for part in given]), np.concatenate(renumbered)
        score, ground = np.concatenate([part.score for part in given]), np.concatenate([part.ground for part in given])
        concepts = [concept for part in given for concept in part.concepts]
        relations = [relation for part in given for relation in part.relations]
        readings = [reading for part in given for reading in part.readings]
        return cls(list(numbers), row, term, score, ground, concepts, relations, readings)

    @classmethod
    def join(cls, parts: Iterable[Filings]) -> Self:
        """In the order of the rows. Where a photo is under a term twice, the higher score stays, with its ground."""
        whole = cls.end_to_end(parts)
        pair = whole.row.astype(np.int64) * len(whole.terms) + whole.term
        order = np.argsort(pair * (SCORE_LEVELS + 1) - score_levels(whole.score), kind="stable")
        kept = order[np.diff(pair[order], prepend=-1) > 0]
        columns = whole.row[kept], whole.term[kept], whole.score[kept], whole.ground[kept]
        return cls(whole.terms, *columns, whole.concepts, whole.relations, whole.readings)

    def rows_under(self, term: str) -> NDArray[np.int32]:
        return self.row[self.term == self.terms.index(term)] if term in self.terms else self.row[:0]

    def added_to(self, vocabulary: Vocabulary) -> Vocabulary:
        """The vocabulary that has a concept for every term here."""
        return replace(
            vocabulary,
            concepts=vocabulary.concepts + self.concepts,
            relations=vocabulary.relations + self.relations,
            readings=vocabulary.readings + self.readings,
        )


def score_levels(scores: NDArray[Any]) -> NDArray[np.uint8]:
    return np.rint(scores * SCORE_LEVELS).astype(np.uint8)
