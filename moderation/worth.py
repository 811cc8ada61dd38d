"""What an answer is worth: the wrong filings that it is expected to mend, as likely as visitors are to meet them."""

import heapq
from collections.abc import Iterator
from functools import lru_cache
from itertools import islice

import numpy as np

from moderation import photos
from moderation.context import Context
from pipeline.core.questions import SCREENFUL, Question, QuestionKind
from pipeline.index.questions import QuestionTable
from pipeline.index.storage import Array

# A wrong category often leaves a tag in the right facet, and choosing among fourteen takes longer than yes or no.
CATEGORY_WEIGHT = 1 / 3
# Visitors open a branch about as often as it is large, and then see at most so many of its photos. So each filing of
# a large branch is as likely to be met as any other, and those of a smaller one less so.
SEEN_OF_A_BRANCH = 300


class QueueOrder:
    """Counting a question's filings takes a moment, so it waits until an upper bound has brought it to the head."""

    def __init__(self, context: Context) -> None:
        table = self._table = context.questions
        self._chances = table.chances_of_a_mistake(context.served.site.approved_only)
        self._chances[table.having("kind", [QuestionKind.CATEGORY])] *= CATEGORY_WEIGHT
        sizes = context.catalogue.sizes(table.terms())
        self._bounds = self._chances * np.where(
            table.having("kind", [QuestionKind.SENSE]), sizes.clip(0, SCREENFUL), sizes
        )
        self._order = np.argsort(-self._bounds, kind="stable")
        self._order = self._order[sizes[self._order] > 0]
        self._counted: dict[int, float] = {}

    def best_first(self, context: Context, wanted: Array) -> Iterator[int]:
        """The numbers of the table's rows that are in this mask."""
        waiting: list[tuple[float, float, int]] = []
        for number in map(int, self._order[wanted[self._order]]):
            bound = self._bounds.item(number)
            while waiting and -waiting[0][0] >= bound:
                yield heapq.heappop(waiting)[-1]
            heapq.heappush(waiting, (-self._worth(context, number), -bound, number))
        yield from (number for *_, number in sorted(waiting))

    def recount(self, number: int) -> None:
        self._counted.pop(number, None)

    def _worth(self, context: Context, number: int) -> float:
        if number not in self._counted:
            self._counted[number] = self._chances.item(number) * filings_at_stake(context, self._table[number].question)
        return self._counted[number]


def queue_order(context: Context) -> QueueOrder:
    orders, view = _orders(context.questions), (context.user.is_admin, context.served.site.approved_only)
    if view not in orders:
        orders[view] = QueueOrder(context)
    return orders[view]


@lru_cache(maxsize=1)
def _orders(table: QuestionTable) -> dict[tuple[bool, bool], QueueOrder]:
    return {}


def filings_at_stake(context: Context, question: Question) -> float:
    """A photo that is under the parent anyway, by its position or another tag, is not at stake."""
    catalogue = context.catalogue
    if (concept := catalogue.concept(question.term)) is None:
        return 0
    branch = catalogue.size(question.terms[-1])
    if question.kind == QuestionKind.SENSE:
        at_stake = sum(1 - score for score in islice(photos.unchecked(context, concept).values(), SCREENFUL))
    elif question.kind == QuestionKind.CATEGORY:
        at_stake = branch
    else:
        at_stake = catalogue.brought_by(question.term, question.other)
    return at_stake * min(1, max(branch, at_stake) / SEEN_OF_A_BRANCH)
