"""What each answer to a question does to the trees."""

from msgspec import Struct, structs

from moderation import checks, edits
from moderation.checks import uphold
from moderation.desk import Desk
from moderation.edits import Draft, approval, rejections
from moderation.proposals import proposals_of
from moderation.questions import Question, Verdict
from moderation.refusals import AlreadyDecided, NotAllowed, Unknown
from pipeline.categories import Category, Facet
from pipeline.doubts import Kind
from pipeline.index.results import Node
from pipeline.models import Report
from pipeline.rulings import Action, Ruling


class Answer(Struct, frozen=True):
    question: Question
    verdict: Verdict
    parent: str = ""  # with `move`
    category: Category | None = None  # with `recategorise`


def is_theirs(desk: Desk, question: Question) -> bool:
    """A branch's moderator is asked about what it holds, and about what the model would bring into it."""
    return desk.may_change(question.terms[-1])


def draft_answer(desk: Desk, answer: Answer) -> Draft:
    question = answer.question
    concepts = [desk.concept(term) for term in question.terms]
    if question.kind == Kind.REPORT:
        desk.require_own(*concepts)
        return _on_report(desk, answer, concepts[0])
    uphold(desk, checks.settled(desk, question, concepts), AlreadyDecided)
    desk.require_own(concepts[-1])
    if not proposals_of(desk.served).find(question):
        # A run since the card was dealt may have dropped it. The answer is still good, as an edit would be.
        desk.require_own(*concepts)
        if question.facet:
            edits.facet_under(concepts[1], question.facet)
    if question.facet:
        return _on_relation(desk, answer, concepts[0], concepts[1], question.facet)
    if answer.category:
        return edits.recategorise(desk, concepts[0], answer.category)
    concept, other = concepts
    if answer.verdict == Verdict.MERGE:
        return edits.merge(desk, concept, other)
    if answer.verdict == Verdict.INVERTED:
        desk.require_own(concept)
        return edits.merge(desk, other, concept)
    summary = f"Kept {concept.label} apart from {other.label}"
    return Draft(Verdict.SPLIT, concept.id, summary, [Ruling(Action.SPLIT, concept.id, other.id)])


def report_behind(desk: Desk, question: Question) -> Report:
    report = Report.objects.filter(pk=int(question.other), term=question.term).first()
    if report is None or not desk.catalogue.concept(report.term):
        raise Unknown("There is no such report.")
    return report


def _on_relation(desk: Desk, answer: Answer, child: Node, parent: Node, facet: Facet) -> Draft:
    match answer.verdict:
        case Verdict.CORRECT:
            uphold(desk, checks.against_approving(desk, child, parent, facet))
            summary, rulings = f"Approved {child.label} under {parent.label}", [approval(child, parent, facet)]
        case Verdict.INVERTED:
            summary, rulings = f"Flipped {child.label} above {parent.label}", _flip(desk, child, parent, facet)
        case Verdict.SYNONYM:
            return structs.replace(edits.merge(desk, child, parent), verdict=Verdict.SYNONYM)
        case Verdict.MOVE:
            return _to_another_parent(desk, child, parent, facet, desk.concept(answer.parent))
        case Verdict.HIDE:
            desk.require_own(child)
            return edits.hide(desk, child)
        case _:
            uphold(desk, checks.against_skipping_levels(desk, child, parent, facet))
            summary = f"Rejected {child.label} under {parent.label} as {answer.verdict}"
            rulings = rejections(desk, child, parent, facet)
    return Draft(answer.verdict, child.id, summary, rulings)


def _flip(desk: Desk, child: Node, parent: Node, facet: Facet) -> list[Ruling]:
    rulings = rejections(desk, child, parent, facet)
    if desk.catalogue.parent(child.id, facet) != parent:
        desk.require_own(child)
        uphold(desk, checks.against_approving(desk, parent, child, facet))
    elif desk.branches and not any(desk.may_change(above.id) for above in desk.catalogue.path(parent.id, facet)):
        raise NotAllowed(f"{parent.label} is the top of your branch, so you cannot move it.")
    elif held := desk.standing(parent, facet):
        # The child takes the parent's place, or the whole branch would fall out of the tree.
        rulings.append(approval(child, held[0], facet))
    return [*rulings, approval(parent, child, facet)]


def _to_another_parent(desk: Desk, child: Node, proposed: Node, facet: Facet, chosen: Node) -> Draft:
    desk.require_own(chosen)
    chosen_facet = facet if facet in chosen.facets else None
    draft = edits.move(desk, child, chosen, chosen_facet)
    uphold(desk, checks.against_displacing(desk, child, chosen, chosen_facet or chosen.facets[0]))
    if desk.catalogue.is_under(chosen.id, proposed.id, facet):
        return draft
    rulings = dict.fromkeys([*rejections(desk, child, proposed, facet), *draft.rulings])
    return structs.replace(draft, rulings=list(rulings))


def _on_report(desk: Desk, answer: Answer, concept: Node) -> Draft:
    closed = report_behind(desk, answer.question).decision
    if closed:
        raise AlreadyDecided(f"{closed.by.get_username()} has closed this report already.", [closed.pk])
    return Draft(answer.verdict, concept.id, f"Closed a report on {concept.label} as {answer.verdict}", [])
