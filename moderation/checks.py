"""What would make a cycle or a contradiction, or has been settled already."""

from collections.abc import Iterable

from django.utils.translation import gettext as _
from msgspec import Struct

from moderation.context import Context
from moderation.names import summary_of
from moderation.refusals import Refused
from pipeline.core.categories import Category, Facet
from pipeline.core.questions import Question, QuestionKind
from pipeline.core.reasons import Reason, because
from pipeline.core.rulings import Action
from pipeline.index.results import Node, Status
from pipeline.models import Decision
from pipeline.wording import worded

# Whoever gave a verdict on a relation was also offered "synonym", so the pair is not asked about again as a merge.
_SETTLING = {
    QuestionKind.RELATION: (Action.APPROVE, Action.REJECT, Action.MERGE),
    QuestionKind.MERGE: (Action.APPROVE, Action.REJECT, Action.MERGE, Action.SPLIT),
}


class Objection(Struct, frozen=True):
    reason: Reason
    decision: int | None = None  # the one that it rests on

    def refusal(self, context: Context, kind: type[Refused] = Refused) -> Refused:
        decision = Decision.objects.get(pk=self.decision) if self.decision else None
        if decision is None or not context.may_read(decision):
            return kind(worded(self.reason))
        said = _("You decided: {summary}.") if decision.by == context.user else _("{person} decided: {summary}.")
        said = said.format(person=decision.by.get_username(), summary=summary_of(decision))
        return kind(f"{worded(self.reason)} {said}", [decision.pk])


def uphold(context: Context, objection: Objection | None, kind: type[Refused] = Refused) -> None:
    if objection:
        raise objection.refusal(context, kind)


def settled(context: Context, question: Question, concepts: list[Node]) -> Objection | None:
    """Concepts are compared, not terms, so an answer given under one spelling holds for all."""
    concept, other = concepts[0], concepts[-1]
    if hidings := context.said_of(concept, Action.HIDE):
        return Objection(because("{concept} is hidden now.", concept=concept.label), hidings[-1])
    if merged := context.merged_by(question.term):
        # The case was made for a concept that is no more, and the answer would move the one that took its place.
        return Objection(because("It has been merged into {concept}.", concept=concept.label), merged)
    decision = None
    if question.kind == QuestionKind.CATEGORY:
        decision = next(reversed(context.said_of(concept, Action.CATEGORISE)), None)
    elif question.kind in _SETTLING and concept == other:
        said = (n for n, ruling in context.decisions.naming([question.term]) if ruling.action == Action.MERGE)
        if (decision := max(said, default=context.merged_by(question.other))) or question.facet:
            return Objection(because("These are one concept now."), decision)
    elif question.kind in _SETTLING:
        decision = context.said_between(concept, other, _SETTLING[question.kind])
        if not decision and question.facet and context.standing(concept, question.facet) == (other, Status.APPROVED):
            return Objection(because("This relation came with an imported hierarchy, and is approved already."))
    return Objection(because("This has been answered already."), decision) if decision else None


def against_placing(context: Context, child: Node, parent: Node, facet: Facet) -> Objection | None:
    names = {"child": child.label, "parent": parent.label}
    if child.id == parent.id:
        return Objection(because("{child} cannot be its own parent.", **names))
    if child.category == Category.NOISE:
        return Objection(because("{child} is noise, which stands in no tree. Give it another category first.", **names))
    if context.catalogue.is_under(parent.id, child.id):
        return Objection(because("That would make a cycle: {parent} is under {child}.", **names))
    if decision := _rejection(context, child, context.catalogue.lineage(parent.id, facet), facet):
        return Objection(because("Putting {child} under {parent} would contradict a rejection.", **names), decision)
    return None


def against_displacing(context: Context, child: Node, parent: Node, facet: Facet) -> Objection | None:
    """An answer may bring an approved concept to a nearer parent; taking it elsewhere needs an edit of the tree."""
    held = context.standing(child, facet)
    if held and held[1] == Status.APPROVED and not context.catalogue.is_under(parent.id, held[0].id, facet):
        reason = because("{child} has an approved parent already, and can have only one.", child=child.label)
        return Objection(reason, context.said_between(child, held[0], [Action.APPROVE]))
    return None


def against_skipping_levels(context: Context, child: Node, parent: Node, facet: Facet) -> Objection | None:
    """A relation that a chain of others implies can be neither added nor rejected. A shelf is no such chain."""
    held = context.standing(child, facet)
    nearest = held and held[0]
    if nearest and nearest.id != parent.id and context.catalogue.is_under(nearest.id, parent.id, facet):
        names = {"child": child.label, "parent": parent.label}
        reason = because("{child} is under {parent} already, by way of a nearer parent.", **names)
        return Objection(reason, context.said_between(child, nearest, [Action.APPROVE]))
    return None


def against_approving(context: Context, child: Node, parent: Node, facet: Facet) -> Objection | None:
    checks = (against_skipping_levels, against_displacing, against_placing)
    return next(filter(None, (check(context, child, parent, facet) for check in checks)), None)


def against_flipping(context: Context, child: Node, parent: Node, facet: Facet) -> Objection | None:
    """The parent's other children come under the child with it."""
    if decision := _rejection(context, parent, [child], facet):
        reason = because(
            "Putting {child} under {parent} would contradict a rejection.", child=parent.label, parent=child.label
        )
        return Objection(reason, decision)
    return None


def against_merging(context: Context, concept: Node, into: Node) -> Objection | None:
    if concept.id == into.id:
        return Objection(because("These are one concept already."))
    if decision := context.said_between(concept, into, [Action.SPLIT]):
        return Objection(because("Merging them would contradict a split."), decision)
    contradiction = because("Merging them would contradict a rejection.")
    for facet in Facet:
        above = context.catalogue.lineage(into.id, facet)
        if concept in above[2:]:
            names = {"child": into.label, "parent": concept.label}
            return Objection(because("That would make a cycle: {child} is several levels under {parent}.", **names))
        others = [ancestor for ancestor in above if ancestor != concept]
        if decision := _rejection(context, concept, others, facet) or _rejection(context, into, [concept], facet):
            return Objection(contradiction, decision)
    return None


def _rejection(context: Context, branch: Node, ancestors: Iterable[Node], facet: Facet) -> int | None:
    """A decision whose rejection would be overruled by putting these concepts above that branch."""
    for ancestor in ancestors:
        terms = set(context.catalogue.terms(ancestor.id))
        for decision, ruling in context.decisions.naming(terms):
            rejected = ruling.action == Action.REJECT and ruling.other in terms
            inside = rejected and context.catalogue.is_under(ruling.term, branch.id, facet)
            if inside and not context.catalogue.is_under(ruling.term, ancestor.id, facet):
                return decision
    return None
