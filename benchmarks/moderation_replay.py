"""Giving labelled relations as a moderator's answers, and counting the placements that each mends. Needs Django."""

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from moderation import deciding, queue
from moderation.answers import Answer
from moderation.desk import Desk
from moderation.questions import Question, Verdict
from moderation.refusals import Refused
from pipeline.categories import Facet
from pipeline.doubts import Kind
from pipeline.evaluation.labels import RelationLabel
from pipeline.index.catalogue import Catalogue
from pipeline.models import User
from pipeline.terms import normalise, tag_term


class Labelled(NamedTuple):
    question: Question
    verdict: Verdict
    photos: int  # under the child, before any decision
    asked: bool  # the queue has it

    def misplaced(self, catalogue: Catalogue) -> int:
        """The child's photos, if it is under a wrong parent or missing from a right one."""
        child, parent = self.question.terms
        placed = catalogue.is_under(child, parent) and catalogue.concept(child) != catalogue.concept(parent)
        return self.photos if placed != (self.verdict == Verdict.CORRECT) else 0


def replay(labels: list[RelationLabel]) -> Iterator[tuple[Labelled, int]]:
    """In the queue's order, and then the labels that it does not ask about."""
    user = User.objects.create_user("replay", role=User.Role.MODERATOR)
    labelled = _in_order(Desk(user), labels)

    def misplaced() -> int:
        catalogue = Desk(user).catalogue
        return sum(item.misplaced(catalogue) for item in labelled)

    before = misplaced()
    for item in labelled:
        with suppress(Refused):
            deciding.answer(user, Answer(item.question, item.verdict))
        after = misplaced()
        yield item, before - after
        before = after


def _in_order(desk: Desk, labels: list[RelationLabel]) -> list[Labelled]:
    """One for each pair of concepts."""
    left: dict[tuple[str, ...], Labelled] = {}
    for label in labels:
        child, parent = (desk.catalogue.concept(tag_term(normalise(tag))) for tag in (label.child, label.parent))
        if child and parent:
            shared = [facet for facet in parent.facets if facet in child.facets]
            question = Question(Kind.RELATION, child.id, parent.id, [*shared, *parent.facets, Facet.WHAT][0])
            left[question.terms] = Labelled(question, Verdict(label.verdict), desk.catalogue.size(child.id), False)
    questions = (proposal.question for proposal in queue.doubts(desk, queue.Scope(Kind.RELATION)))
    asked = [left.pop(one.terms)._replace(question=one, asked=True) for one in questions if one.terms in left]
    return [*asked, *left.values()]
