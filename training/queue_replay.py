"""Answering the queue from labels, and counting the wrong filings that each answer mends.

Needs Django: see `ScratchLibrary.call`.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress

import numpy as np

from moderation import deciding, queue, undoing
from moderation.context import Context
from moderation.inputs import Answer, Scope
from moderation.refusals import Refused
from moderation.verdicts import Verdict
from pipeline.core.categories import Category
from pipeline.core.questions import Question, QuestionKind, ScoredQuestion
from pipeline.core.terms import tag_term
from pipeline.evaluation.labels import Label, RelationLabel, TagLabel, read_labels
from pipeline.index.catalogue import Catalogue
from pipeline.models import User
from training.sources import QUEUE_SAMPLES

ANSWERS = (10, 30, 100)

Order = Callable[[Context], Iterator[ScoredQuestion]]


def replay() -> str:
    """The queue in our order, beside the same questions ordered by their photos."""
    moderator = LabelledModerator([label for path in QUEUE_SAMPLES for label in read_labels(path)])
    ours, by_photos = (moderator.replay(order, max(ANSWERS)) for order in (in_our_order, by_photo_count))
    lines = [f"skipped, with no label: {q.kind} {q.other} {q.term}" for q in dict.fromkeys(moderator.unlabelled)]
    for count in ANSWERS:
        lines.append(f"{count} answers mend {sum(ours[:count]):,} filings; by photo count {sum(by_photos[:count]):,}")
    return "\n".join(lines)


def in_our_order(context: Context) -> Iterator[ScoredQuestion]:
    return queue.models_questions(context, Scope())


def by_photo_count(context: Context) -> Iterator[ScoredQuestion]:
    table = context.questions
    largest = np.argsort(-context.catalogue.sizes(table.terms()), kind="stable").tolist()
    return (table[number] for number in largest)


class LabelledModerator:
    """Labels of tags and pairs say nothing of single photos, so the cards of doubtful photos are passed over."""

    def __init__(self, labels: Sequence[Label]) -> None:
        self._user = User.objects.create_user("replay", role=User.Role.MODERATOR)
        self.unlabelled: list[Question] = []  # those that it met, and had to skip
        self._categories = {tag_term(one.tag): one.accepted for one in labels if isinstance(one, TagLabel)}
        self._verdicts = {
            (one.child, one.parent): Verdict(one.verdict) for one in labels if isinstance(one, RelationLabel)
        }

    def replay(self, order: Order, answers: int) -> list[int]:
        """What each answer mended. They are all undone at the end."""
        mended: list[int] = []
        met: set[Question] = set()
        while len(mended) < answers:
            context = Context(self._user)
            if (answer := self._next_answer(order, context, met)) is None:
                break
            with suppress(Refused):
                deciding.answer(self._user, answer)
            mended.append(_mended(answer.question, context.catalogue, Context(self._user).catalogue))
        with suppress(Refused):
            undoing.undo(self._user, person=self._user.get_username())
        return mended

    def _next_answer(self, order: Order, context: Context, met: set[Question]) -> Answer | None:
        for scored in order(context):
            question = scored.question
            if question not in met and question.kind != QuestionKind.SENSE and queue.is_open(context, scored):
                met.add(question)
                if answer := self._answer(scored):
                    return answer
                self.unlabelled.append(question)
        return None

    def _answer(self, scored: ScoredQuestion) -> Answer | None:
        question = scored.question
        if accepted := question.kind == QuestionKind.CATEGORY and self._categories.get(question.term):
            category = scored.category if scored.category in accepted else Category(accepted[0])
            return Answer(question, Verdict.RECATEGORISE, category=category)
        verdict = self._verdicts.get((question.term, question.other))
        if verdict and question.kind == QuestionKind.MERGE:
            verdict = Verdict.MERGE if verdict == Verdict.SYNONYM else Verdict.SPLIT
        return Answer(question, verdict) if verdict else None


def _mended(question: Question, before: Catalogue, after: Catalogue) -> int:
    """The photos that entered or left the branch that was asked about; for a category, those that changed facet."""
    if question.other:
        return abs(after.size(question.other) - before.size(question.other))
    then, now = (concept.facets[:1] for view in (before, after) if (concept := view.concept(question.term)))
    return before.size(question.term) if then != now else 0
