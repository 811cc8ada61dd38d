"""What would make a cycle or a contradiction, or has been settled already."""

from collections.abc import Iterable

from msgspec import Struct

from moderation.context import Context
from moderation.decision_cache import Entry
from moderation.questions import Question
from moderation.refusals import Refused
from pipeline.core.categories import Category, Facet
from pipeline.core.rulings import Action
from pipeline.index.doubts import QuestionKind
from pipeline.index.results import Node, Status
from pipeline.models import Decision

# Whoever gave a verdict on a relation was also offered "synonym", so the pair is not asked about again as a merge.
_SETTLING = {
    QuestionKind.RELATION: (Action.APPROVE, Action.REJECT, Action.MERGE),
    QuestionKind.MERGE: (Action.APPROVE, Action.REJECT, Action.MERGE, Action.SPLIT),
}


class Objection(Struct, frozen=True):
    reason: str
    entry: Entry | None = None  # the ruling that it rests on

    def refusal(self, context: Context, kind: type[Refused] = Refused) -> Refused:
        decision = Decision.objects.get(pk=self.entry.decision) if self.entry else None
        if decision is None or not context.may_read(decision):
            return kind(self.reason)
        who = "You" if decision.by == context.user else decision.by.get_username()
        return kind(f"{self.reason} {who} decided: {decision.summary}.", [decision.pk])


def uphold(context: Context, objection: Objection | None, kind: type[Refused] = Refused) -> None:
    if objection:
        raise objection.refusal(context, kind)


def settled(context: Context, question: Question, concepts: list[Node]) -> Objection | None:
    """Concepts are compared, not terms, so an answer given under one spelling holds for all."""
    if hidings := context.said_of(concepts[0], Action.HIDE):
        return Objection(f"{concepts[0].label} is hidden now.", hidings[-1])
    if question.kind == QuestionKind.CATEGORY:
        entry = next(reversed(context.said_of(concepts[0], Action.CATEGORISE)), None)
    elif concepts[0].id == concepts[1].id:
        merges = context.said_of(concepts[0], Action.MERGE)
        return Objection("These are one concept now.", next(reversed(merges), None))
    else:
        entry = context.said_between(concepts[0], concepts[1], _SETTLING[question.kind])
        if (
            not entry
            and question.facet
            and context.standing(concepts[0], question.facet) == (concepts[1], Status.APPROVED)
        ):
            return Objection("This relation came with an imported hierarchy, and is approved already.")
    return Objection("This has been answered already.", entry) if entry else None


def against_placing(context: Context, child: Node, parent: Node, facet: Facet) -> Objection | None:
    if child.id == parent.id:
        return Objection(f"{child.label} cannot be its own parent.")
    if child.category == Category.NOISE:
        return Objection(f"{child.label} is noise, which stands in no tree. Give it another category first.")
    if context.catalogue.is_under(parent.id, child.id):
        return Objection(f"That would make a cycle: {parent.label} is under {child.label}.")
    if entry := _rejection(context, child, [*context.catalogue.path(parent.id, facet), parent], facet):
        return Objection(f"Putting {child.label} under {parent.label} would contradict a rejection.", entry)
    return None


def against_displacing(context: Context, child: Node, parent: Node, facet: Facet) -> Objection | None:
    """An answer may bring an approved concept to a nearer parent; taking it elsewhere needs an edit of the tree."""
    held = context.standing(child, facet)
    if held and held[1] == Status.APPROVED and not context.catalogue.is_under(parent.id, held[0].id, facet):
        entry = context.said_between(child, held[0], [Action.APPROVE])
        return Objection(f"{child.label} has an approved parent already, and can have only one.", entry)
    return None


def against_skipping_levels(context: Context, child: Node, parent: Node, facet: Facet) -> Objection | None:
    """A relation that a chain of others implies can be neither added nor rejected."""
    nearest = context.catalogue.parent(child.id, facet)
    if nearest and nearest.id != parent.id and context.catalogue.is_under(nearest.id, parent.id, facet):
        entry = context.said_between(child, nearest, [Action.APPROVE])
        return Objection(f"{child.label} is under {parent.label} already, by way of a nearer parent.", entry)
    return None


def against_approving(context: Context, child: Node, parent: Node, facet: Facet) -> Objection | None:
    checks = (against_skipping_levels, against_displacing, against_placing)
    return next(filter(None, (check(context, child, parent, facet) for check in checks)), None)


def against_merging(context: Context, concept: Node, into: Node) -> Objection | None:
    if concept.id == into.id:
        return Objection("These are one concept already.")
    if entry := context.said_between(concept, into, [Action.SPLIT]):
        return Objection("Merging them would contradict a split.", entry)
    for facet in into.facets:
        above = context.catalogue.path(into.id, facet)
        if concept in above[:-1]:
            return Objection(f"That would make a cycle: {into.label} is several levels under {concept.label}.")
        others = [ancestor for ancestor in above if ancestor != concept]
        if entry := _rejection(context, concept, others, facet) or _rejection(context, into, [concept], facet):
            return Objection("Merging them would contradict a rejection.", entry)
    return None


def _rejection(context: Context, branch: Node, ancestors: Iterable[Node], facet: Facet) -> Entry | None:
    """A rejection that would be overruled by putting these concepts above that branch."""
    for ancestor in ancestors:
        if context.catalogue.is_under(branch.id, ancestor.id, facet):
            continue
        terms = set(context.catalogue.terms(ancestor.id))
        for entry in context.decisions.naming(terms):
            ruling = entry.ruling
            rejected = ruling.action == Action.REJECT and ruling.other in terms
            if rejected and context.catalogue.is_under(ruling.term, branch.id, facet):
                return entry
    return None
