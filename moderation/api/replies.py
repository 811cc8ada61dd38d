"""What the API answers with, where the pages' own types will not do."""

from datetime import datetime
from typing import Self

from msgspec import Struct

from moderation.cards import Card
from moderation.context import Context
from moderation.refusals import Refused
from moderation.trees import Family, Located
from pipeline.core.rulings import Ruling
from pipeline.models import Decision


class Refusal(Struct):
    detail: str
    code: str
    decisions: list[int]  # those that stand in the way

    @classmethod
    def of(cls, refused: Refused) -> Self:
        return cls(str(refused), refused.code, refused.decisions)


class Decided(Struct):
    id: int
    by: str
    at: datetime
    verdict: str
    term: str
    summary: str
    rulings: list[Ruling]
    undone_at: datetime | None
    undone_by: str | None
    reports: list[str]  # the words of those that it closed

    @classmethod
    def of(cls, decision: Decision, context: Context) -> Self:
        """A ruling may repeat another for a spelling that only private photos carry."""
        return cls(
            decision.pk,
            decision.by.get_username(),
            decision.at,
            decision.verdict,
            decision.term,
            decision.summary,
            [ruling for ruling in decision.ruling_list if context.may_read_ruling(ruling)],
            decision.undone_at,
            decision.undone_by.get_username() if decision.undone_by else None,
            [report.text for report in decision.reports.all()],
        )


class Cards(Struct):
    cards: list[Card]
    next: str | None


class DecisionList(Struct):
    decisions: list[Decided]
    next: str | None = None


class TickedOff(Struct):
    decisions: list[Decided]
    refusals: list[Refusal]


class Forest(Struct):
    roots: list[Family]
    found: list[Located]
