"""What each answer to a question does to the trees."""

from msgspec import Struct, structs

from moderation import checks, edits
from moderation.checks import uphold
from moderation.context import Context
from moderation.edits import Draft, approval, rejections
from moderation.proposals import proposals_of
from moderation.questions import Question, Verdict
from moderation.refusals import AlreadyDecided, NotAllowed, Unknown
from pipeline.core.categories import Category, Facet
from pipeline.core.rulings import Action, Ruling
from pipeline.index.doubts import QuestionKind
from pipeline.index.results import Node
from pipeline.models import Report


class Answer(Struct, frozen=True):
    question: Question
    verdict: Verdict
    parent: str = ""  # with `move`
    category: Category | None = None  # with `recategorise`


def is_theirs(context: Context, question: Question) -> bool:
    """A branch's moderator is asked about what it holds, and about what the model would bring into it."""
    return context.may_change(question.terms[-1])


def draft_answer(context: Context, answer: Answer) -> Draft:
    question = answer.question
    concepts = [context.concept(term) for term in question.terms]
    if question.kind == QuestionKind.REPORT:
        context.require_own(*concepts)
        return _on_report(context, answer, concepts[0])
    uphold(context, checks.settled(context, question, concepts), AlreadyDecided)
    context.require_own(concepts[-1])
    if not proposals_of(context.served).find(question):
        # A run since the card was dealt may have dropped it. The answer is still good, as an edit would be.
        context.require_own(*concepts)
        if question.facet:
            edits.facet_under(concepts[1], question.facet)
    if question.facet:
        return _on_relation(context, answer, concepts[0], concepts[1], question.facet)
    if answer.category:
        return edits.recategorise(context, concepts[0], answer.category)
    concept, other = concepts
    if answer.verdict == Verdict.MERGE:
        return edits.merge(context, concept, other)
    if answer.verdict == Verdict.INVERTED:
        context.require_own(concept)
        return edits.merge(context, other, concept)
    summary = f"Kept {concept.label} apart from {other.label}"
    return Draft(Verdict.SPLIT, concept.id, summary, [Ruling(Action.SPLIT, concept.id, other.id)])


def report_behind(context: Context, question: Question) -> Report:
    report = Report.objects.filter(pk=int(question.other), term=question.term).first()
    if report is None or not context.catalogue.concept(report.term):
        raise Unknown("There is no such report.")
    return report


def _on_relation(context: Context, answer: Answer, child: Node, parent: Node, facet: Facet) -> Draft:
    match answer.verdict:
        case Verdict.CORRECT:
            uphold(context, checks.against_approving(context, child, parent, facet))
            summary, rulings = f"Approved {child.label} under {parent.label}", [approval(child, parent, facet)]
        case Verdict.INVERTED:
            summary, rulings = f"Flipped {child.label} above {parent.label}", _flip(context, child, parent, facet)
        case Verdict.SYNONYM:
            return structs.replace(edits.merge(context, child, parent), verdict=Verdict.SYNONYM)
        case Verdict.MOVE:
            return _to_another_parent(context, child, parent, facet, context.concept(answer.parent))
        case Verdict.HIDE:
            context.require_own(child)
            return edits.hide(context, child)
        case _:
            uphold(context, checks.against_skipping_levels(context, child, parent, facet))
            summary = f"Rejected {child.label} under {parent.label} as {answer.verdict}"
            rulings = rejections(context, child, parent, facet)
    return Draft(answer.verdict, child.id, summary, rulings)


def _flip(context: Context, child: Node, parent: Node, facet: Facet) -> list[Ruling]:
    rulings = rejections(context, child, parent, facet)
    if context.catalogue.parent(child.id, facet) != parent:
        context.require_own(child)
        uphold(context, checks.against_approving(context, parent, child, facet))
    elif context.branches and not any(
        context.may_change(above.id) for above in context.catalogue.path(parent.id, facet)
    ):
        raise NotAllowed(f"{parent.label} is the top of your branch, so you cannot move it.")
    elif held := context.standing(parent, facet):
        # The child takes the parent's place, or the whole branch would fall out of the tree.
        rulings.append(approval(child, held[0], facet))
    return [*rulings, approval(parent, child, facet)]


def _to_another_parent(context: Context, child: Node, proposed: Node, facet: Facet, chosen: Node) -> Draft:
    context.require_own(chosen)
    chosen_facet = facet if facet in chosen.facets else None
    draft = edits.move(context, child, chosen, chosen_facet)
    uphold(context, checks.against_displacing(context, child, chosen, chosen_facet or chosen.facets[0]))
    if context.catalogue.is_under(chosen.id, proposed.id, facet):
        return draft
    rulings = dict.fromkeys([*rejections(context, child, proposed, facet), *draft.rulings])
    return structs.replace(draft, rulings=list(rulings))


def _on_report(context: Context, answer: Answer, concept: Node) -> Draft:
    closed = report_behind(context, answer.question).decision
    if closed:
        raise AlreadyDecided(f"{closed.by.get_username()} has closed this report already.", [closed.pk])
    return Draft(answer.verdict, concept.id, f"Closed a report on {concept.label} as {answer.verdict}", [])
