"""What moderators are asked."""

from enum import StrEnum
from typing import Self

from msgspec import Struct

from pipeline.core.categories import Category, Facet
from pipeline.core.reasons import Reason

DOUBTFUL = 0.5  # a filing that scores less is worth a moderator's glance
SCREENFUL = 24  # photos on one card


class QuestionKind(StrEnum):
    RELATION = "relation"  # is `other` the parent of `term` in `facet`?
    MERGE = "merge"  # does `term` mean the same as `other`?
    CATEGORY = "category"  # which category is `term` of?
    SENSE = "sense"  # which of the doubtful photos under `term` do not belong there?
    REPORT = "report"  # has the report on `term` whose number is `other` been seen to? Visitors raise these.


class Question(Struct, frozen=True):
    """It names terms, so it can still be answered after a retraining."""

    kind: QuestionKind
    term: str
    other: str = ""
    facet: Facet | None = None

    @property
    def terms(self) -> tuple[str, ...]:
        return (self.term, self.other) if self.kind in (QuestionKind.RELATION, QuestionKind.MERGE) else (self.term,)

    @property
    def key(self) -> str:
        """No term holds a tab."""
        return "\t".join((self.kind, self.term, self.other, self.facet or ""))

    @classmethod
    def from_key(cls, key: str) -> Self:
        """Raises ValueError."""
        kind, term, other, facet = key.split("\t")
        return cls(QuestionKind(kind), term, other, Facet(facet) if facet else None)


class ScoredQuestion(Struct, frozen=True):
    """A question, with the case for saying yes: the model's, or the words of a visitor."""

    question: Question
    confidence: float | None = None
    reasons: tuple[Reason | str, ...] = ()
    category: Category | None = None
    in_force: bool = False  # the model acts on it unasked
