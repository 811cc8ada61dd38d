"""What moderators are asked, and what they can answer."""

from enum import StrEnum
from typing import Self

from msgspec import Struct

from pipeline.core.categories import Category, Facet
from pipeline.index.doubts import QuestionKind


class Verdict(StrEnum):
    # Schmitz's, section 4.1.
    CORRECT = "correct"
    INVERTED = "inverted"
    SYNONYM = "synonym"
    RELATED = "related"
    NOISE = "noise"
    # Edits of the tree, of which the first five also answer questions.
    MOVE = "move"
    MERGE = "merge"
    SPLIT = "split"
    RECATEGORISE = "recategorise"
    HIDE = "hide"
    DETACH = "detach"
    RENAME = "rename"
    ADD = "add"
    # The ends of a report.
    FIXED = "fixed"
    DISMISSED = "dismissed"


SCHMITZ = (Verdict.CORRECT, Verdict.INVERTED, Verdict.SYNONYM, Verdict.RELATED, Verdict.NOISE)
ANSWERS = {
    QuestionKind.RELATION: (*SCHMITZ, Verdict.MOVE, Verdict.HIDE),
    QuestionKind.MERGE: (Verdict.MERGE, Verdict.INVERTED, Verdict.SPLIT),  # inverted merges them the other way round
    QuestionKind.CATEGORY: (Verdict.RECATEGORISE,),
    QuestionKind.REPORT: (Verdict.FIXED, Verdict.DISMISSED),
}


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


class Proposal(Struct, frozen=True):
    """A question, with the case for saying yes: the model's, or the words of a visitor."""

    question: Question
    confidence: float | None = None
    reasons: tuple[str, ...] = ()
    category: Category | None = None
