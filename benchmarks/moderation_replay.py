"""Giving labelled relations as a moderator's answers, and counting the placements that each mends. Needs Django."""

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from moderation import deciding, queue
from moderation.context import Context
from moderation.inputs import Answer, Scope
from moderation.refusals import Refused
from moderation.verdicts import SCHMITZ, Verdict
from pipeline.core.questions import Question, QuestionKind
from pipeline.core.terms import normalise, tag_term
from pipeline.evaluation.labels import RelationLabel
from pipeline.index.catalogue import Catalogue
from pipeline.models import User

# The project's own labels do not tell related from noise.
_VERDICTS: dict[str, Verdict] = {verdict: verdict for verdict in SCHMITZ} | {"wrong": Verdict.NOISE}


class LabelledQuestion(NamedTuple):
    question: Question
    verdict: Verdict
    photos: int  # under the child, before any decision

    def misplaced(self, catalogue: Catalogue) -> int:
        """The child's photos, if it is under a wrong parent or missing from a right one."""
        child, parent = self.question.terms
        placed = catalogue.is_under(child, parent) and catalogue.concept(child) != catalogue.concept(parent)
        return self.photos if placed != (self.verdict == Verdict.CORRECT) else 0


class Replay(NamedTuple):
    answers: list[tuple[LabelledQuestion, int]]  # in the queue's order, each with the photos that it mended
    open_relations: int  # labelled or not
    mean_photos: float  # of those, or a little more


def replay(labels: list[RelationLabel]) -> Replay:
    context = Context(User.objects.create_user("replay", role=User.Role.MODERATOR))
    questions = [proposal.question for proposal in queue.models_questions(context, Scope(QuestionKind.RELATION))]
    photos = context.catalogue.sizes([question.term for question in questions])
    answers = list(_answer(context.user, _labelled(context.catalogue, questions, labels)))
    return Replay(answers, len(questions), float(photos.mean()))


def _answer(user: User, labelled: list[LabelledQuestion]) -> Iterator[tuple[LabelledQuestion, int]]:
    def misplaced() -> int:
        catalogue = Context(user).catalogue
        return sum(item.misplaced(catalogue) for item in labelled)

    before = misplaced()
    for item in labelled:
        with suppress(Refused):
            deciding.answer(user, Answer(item.question, item.verdict))
        after = misplaced()
        yield item, before - after
        before = after


def _labelled(catalogue: Catalogue, questions: list[Question], labels: list[RelationLabel]) -> list[LabelledQuestion]:
    """A label may name its ends by any of their tags or terms."""
    verdicts: dict[tuple[str, ...], Verdict] = {}
    for label in labels:
        ends = (label.child, label.parent)
        child, parent = (catalogue.concept(tag_term(normalise(end))) or catalogue.concept(end) for end in ends)
        if child and parent and label.verdict in _VERDICTS:
            verdicts[child.id, parent.id] = _VERDICTS[label.verdict]
    return [
        LabelledQuestion(question, verdicts.pop(question.terms), catalogue.size(question.term))
        for question in questions
        if question.terms in verdicts
    ]
