"""What each answer to a question does to the trees."""

import msgspec
from django.utils.translation import gettext as _

from moderation import checks, edits, photos, rights
from moderation.checks import uphold
from moderation.context import Context
from moderation.drafting import approvals, draft, rejections, spellings
from moderation.inputs import Answer
from moderation.refusals import AlreadyDecided, Unknown
from moderation.verdicts import Verdict
from pipeline.core.categories import Facet
from pipeline.core.questions import Question, QuestionKind
from pipeline.core.reasons import because
from pipeline.core.rulings import Action, Ruling
from pipeline.index.results import Node
from pipeline.models import Decision, Report


def draft_answer(context: Context, answer: Answer) -> Decision:
    question = answer.question
    concepts = [context.concept(term) for term in question.terms]
    concept, other = concepts[0], concepts[-1]
    if question.kind == QuestionKind.REPORT:
        return _on_report(context, answer, concept)
    uphold(context, checks.settled(context, question, concepts), AlreadyDecided)
    if not rights.may_answer(context, question, concepts):
        raise rights.outside(concept if rights.may_change(context, other.id, question.facet) else other)
    if question.facet:
        return _on_relation(context, answer, concept, other, question.facet)
    if answer.category:
        return edits.recategorise(context, concept, answer.category)
    if answer.verdict == Verdict.CHECKED:
        return photos.check(context, concept, answer.photos, answer.wrong)
    if answer.verdict == Verdict.UNFILE:
        return photos.unfile(context, concept, photos.unchecked(context, concept))
    return _on_merge(context, answer, concept, other)


def report_behind(context: Context, question: Question) -> Report:
    report = Report.objects.filter(pk=int(question.other), term=question.term).first()
    if report is None or not context.catalogue.concept(report.term):
        raise Unknown(_("There is no such report."))
    return report


def _on_relation(context: Context, answer: Answer, child: Node, parent: Node, facet: Facet) -> Decision:
    if not context.questions.find(answer.question):
        # A run since the card was dealt may have dropped it. The answer is still good, as an edit would be.
        rights.require_movable(context, child, facet)
        edits.facet_under(parent, facet)
    names = {"child": child.label, "parent": parent.label}
    match answer.verdict:
        case Verdict.CORRECT:
            uphold(context, checks.against_approving(context, child, parent, facet))
            summary, rulings = (
                because("Approved {child} under {parent}", **names),
                approvals(context, child, parent, facet),
            )
        case Verdict.INVERTED:
            summary, rulings = because("Flipped {child} above {parent}", **names), _flip(context, child, parent, facet)
        case Verdict.SYNONYM:
            return edits.merge(context, child, parent, Verdict.SYNONYM)
        case Verdict.MOVE:
            return _to_another_parent(context, child, parent, facet, context.concept(answer.parent))
        case Verdict.HIDE:
            return edits.hide(context, child)
        case _:
            uphold(context, checks.against_skipping_levels(context, child, parent, facet))
            summary = (
                because("Rejected {child} under {parent} as related", **names)
                if answer.verdict == Verdict.RELATED
                else because("Rejected {child} under {parent} as noise", **names)
            )
            rulings = rejections(context, child, parent, facet)
    return draft(answer.verdict, child.id, summary, rulings)


def _flip(context: Context, child: Node, parent: Node, facet: Facet) -> list[Ruling]:
    rights.require_own(context, child, facet)
    rights.require_movable(context, parent, facet)
    rulings = rejections(context, child, parent, facet)
    if context.catalogue.parent(child.id, facet) != parent:
        uphold(context, checks.against_approving(context, parent, child, facet))
    else:
        uphold(context, checks.against_flipping(context, child, parent, facet))
        if held := context.standing(parent, facet):
            # The child takes the parent's place, or the whole branch would fall out of the tree.
            rulings += approvals(context, child, held[0], facet)
    rights.protect_top(context, child)
    return [*rulings, *approvals(context, parent, child, facet)]


def _to_another_parent(context: Context, child: Node, proposed: Node, facet: Facet, chosen: Node) -> Decision:
    chosen_facet = edits.facet_under(chosen, facet if facet in chosen.facets else None)
    decision = edits.move(context, child, chosen, chosen_facet)
    uphold(context, checks.against_displacing(context, child, chosen, chosen_facet))
    if not context.catalogue.is_under(chosen.id, proposed.id):
        rulings = dict.fromkeys([*rejections(context, child, proposed, facet), *decision.ruling_list])
        decision.rulings = msgspec.to_builtins(list(rulings))
    return decision


def _on_merge(context: Context, answer: Answer, concept: Node, other: Node) -> Decision:
    if concept == other:
        return _on_a_merge_made(context, answer, concept)
    if answer.verdict == Verdict.SPLIT:
        summary = because("Kept {concept} apart from {other}", concept=concept.label, other=other.label)
        rulings = [Ruling(Action.SPLIT, term, other.id) for term in spellings(context, concept)]
        return draft(Verdict.SPLIT, concept.id, summary, rulings)
    return edits.merge(context, *((concept, other) if answer.verdict == Verdict.MERGE else (other, concept)))


def _on_a_merge_made(context: Context, answer: Answer, concept: Node) -> Decision:
    """The model has made them one already, with doubts: a translation, say."""
    term, other = answer.question.terms
    if answer.verdict == Verdict.SPLIT:
        return edits.split(context, concept, term)
    summary = because(
        "Kept “{spelling}” as a spelling of {concept}", spelling=term.partition(":")[2], concept=concept.label
    )
    return draft(Verdict.MERGE, concept.id, summary, [Ruling(Action.MERGE, term, other)])


def _on_report(context: Context, answer: Answer, concept: Node) -> Decision:
    rights.require_own(context, concept)
    if closed := report_behind(context, answer.question).decision:
        message = _("{person} has closed this report already.").format(person=closed.by.get_username())
        raise AlreadyDecided(message, [closed.pk])
    if answer.verdict == Verdict.FIXED:
        summary = because("Closed a report on {concept} as fixed", concept=concept.label)
    else:
        summary = because("Closed a report on {concept} as dismissed", concept=concept.label)
    return draft(answer.verdict, concept.id, summary, [])
