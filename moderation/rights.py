"""What a moderator who is limited to branches may change, and keeping those limits as an admin set them."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from moderation.context import Context
from moderation.refusals import NotAllowed, Refused
from pipeline.core.categories import Facet
from pipeline.core.questions import Question, QuestionKind
from pipeline.index.results import Node
from pipeline.models import User


def may_change(context: Context, term: str, facet: Facet | None = None) -> bool:
    """A concept can be theirs in one facet and not in another: Crater Lake is in Oregon, and under Lakes."""
    tops = filter(None, map(context.catalogue.concept, context.branches))
    return not context.branches or any(
        facet in (None, *top.facets) and context.catalogue.is_under(term, top.id, facet) for top in tops
    )


def may_move(context: Context, concept: Node, facet: Facet | None = None) -> bool:
    """The top of a branch stands in what is not theirs, so it stays where it is."""
    parents = ((context.catalogue.parent(concept.id, one), one) for one in ([facet] if facet else concept.facets))
    return not context.branches or any(parent and may_change(context, parent.id, one) for parent, one in parents)


def may_answer(context: Context, question: Question, concepts: list[Node]) -> bool:
    """They are asked about what their branch holds, and about what the model would bring into it."""
    if not context.branches:
        return True
    if question.kind == QuestionKind.SENSE or question.kind == QuestionKind.REPORT:
        return may_change(context, question.term)
    if not may_change(context, concepts[-1].id, question.facet):
        return False
    child = concepts[0]
    if may_move(context, child, question.facet):
        return True
    if not question.facet:
        return False
    # Bringing it in must take nothing from another branch, and must not swamp this one.
    parent, held = concepts[1], context.standing(child, question.facet)
    free = not held or context.catalogue.is_under(parent.id, held[0].id, question.facet)
    return free and context.catalogue.size(child.id) <= context.catalogue.size(parent.id)


def require_own(context: Context, concept: Node, facet: Facet | None = None) -> None:
    if not may_change(context, concept.id, facet):
        raise outside(concept)


def require_movable(context: Context, concept: Node, facet: Facet | None = None) -> None:
    require_own(context, concept, facet)
    if not may_move(context, concept, facet):
        raise NotAllowed(_("{concept} is the top of your branch, so you cannot move it.").format(concept=concept.label))


def outside(concept: Node) -> NotAllowed:
    return NotAllowed(_("{concept} is outside the branches that you moderate.").format(concept=concept.label))


def protect_top(context: Context, concept: Node) -> None:
    """Refuse an edit that would widen or empty a moderator's branch, if this is the top of one."""
    for moderator in _limited_to(context.catalogue.terms(concept.id)):
        message = _(
            "{moderator} moderates {concept}, and this would change what they may edit. "
            "An admin must give them other branches first."
        )
        raise Refused(message.format(moderator=moderator.get_username(), concept=concept.label))


def hand_over(term: str, stays: str) -> None:
    """When a spelling is split off, the branches that were named by it stay with the concept."""
    for moderator in _limited_to([term]):
        moderator.branches = [stays if branch == term else branch for branch in moderator.branches]
        moderator.save(update_fields=["branches"])


def _limited_to(terms: list[str]) -> Iterator[User]:
    moderators = User.objects.filter(role=User.Role.MODERATOR)
    return (moderator for moderator in moderators if set(moderator.branches).intersection(terms))
