"""The edits of the tree. Each checks itself against the tree as it is and the moderator's rights, and drafts itself."""

import secrets

from django.utils.translation import gettext as _

from moderation import rights
from moderation.checks import against_merging, against_placing, uphold
from moderation.context import Context
from moderation.drafting import approvals, draft, rejections, spellings
from moderation.names import NAMES
from moderation.refusals import NotAllowed, Refused
from moderation.verdicts import Verdict
from pipeline.core.categories import Category, Facet, facet_of
from pipeline.core.reasons import because
from pipeline.core.rulings import Action, Ruling
from pipeline.core.terms import ADDED, tag_of
from pipeline.core.text import squash
from pipeline.index.results import Node, Status
from pipeline.models import Decision
from pipeline.wording import worded


def move(context: Context, concept: Node, parent: Node, facet: Facet | None) -> Decision:
    facet = facet_under(parent, facet or next((own for own in concept.facets if own in parent.facets), None))
    rights.require_movable(context, concept, facet)
    rights.require_own(context, parent, facet)
    held, names = context.standing(concept, facet), {"child": concept.label, "parent": parent.label}
    if held == (parent, Status.APPROVED):
        raise Refused(_("{child} is under {parent} already.").format(**names))
    uphold(context, against_placing(context, concept, parent, facet))
    rulings = approvals(context, concept, parent, facet)
    if held and held[0] != parent and context.catalogue.is_under(held[0].id, parent.id, facet):
        # Otherwise the queue would offer the old parent again, as a nearer one.
        rulings += rejections(context, concept, held[0], facet)
    return draft(Verdict.MOVE, concept.id, because("Moved {child} under {parent}", **names), rulings)


def detach(context: Context, concept: Node, facet: Facet) -> Decision:
    rights.require_movable(context, concept, facet)
    if not (held := context.standing(concept, facet)):
        message = _("{concept} has no parent to leave in {facet}.")
        raise Refused(message.format(concept=concept.label, facet=worded(NAMES[facet])))
    summary = because("Took {child} out of {parent}", child=concept.label, parent=held[0].label)
    return draft(Verdict.DETACH, concept.id, summary, rejections(context, concept, held[0], facet))


def merge(context: Context, concept: Node, into: Node, verdict: Verdict = Verdict.MERGE) -> Decision:
    rights.require_movable(context, concept)
    rights.require_own(context, into)
    uphold(context, against_merging(context, concept, into))
    catalogue = context.catalogue
    if not catalogue.is_under(into.id, concept.id):
        rights.protect_top(context, concept)
    if not catalogue.is_under(concept.id, into.id) and any(catalogue.children(concept.id, f) for f in concept.facets):
        rights.protect_top(context, into)
    summary = because("Merged {concept} into {other}", concept=concept.label, other=into.label)
    rulings = [Ruling(Action.MERGE, term, into.id) for term in spellings(context, concept)]
    return draft(verdict, concept.id, summary, rulings)


def split(context: Context, concept: Node, term: str) -> Decision:
    """Make a concept of one of its terms."""
    rights.require_own(context, concept)
    terms = context.catalogue.terms(concept.id)
    if term not in terms or len(terms) < 2:
        raise Refused(_("That is not one of several spellings of {concept}.").format(concept=concept.label))
    stays = concept.id if term != concept.id else next(other for other in terms if other != term)
    # Earlier decisions name the concept by its id, and must not leave with it.
    restated = _restated(context, concept, stays) if term == concept.id else []
    summary = because("Split “{spelling}” from {concept}", spelling=tag_of(term) or term, concept=concept.label)
    return draft(Verdict.SPLIT, concept.id, summary, [Ruling(Action.SPLIT, term, stays), *restated])


def _restated(context: Context, concept: Node, stays: str) -> list[Ruling]:
    rulings = []
    if context.said_of(concept, Action.RENAME):
        own = Ruling(Action.RENAME, concept.id, label=(tag_of(concept.id) or concept.label).capitalize())
        rulings += [own, Ruling(Action.RENAME, stays, label=concept.label)]
    for _number, ruling in context.decisions.naming([concept.id]):
        approved = ruling.action == Action.APPROVE and ruling.other == concept.id and ruling.facet
        if approved and context.catalogue.parent(ruling.term, approved) == concept:
            rulings.append(Ruling(Action.APPROVE, ruling.term, stays, ruling.facet))
    return rulings


def recategorise(context: Context, concept: Node, category: Category) -> Decision:
    home = facet_of(category)
    leaves = next((facet for facet in concept.facets[:1] if facet != home), None)
    rights.require_movable(context, concept)
    if not may_categorise(context, concept, category):
        raise NotAllowed(_("That would put it in a facet outside the branches that you moderate."))
    if concept.category == category and context.said_of(concept, Action.CATEGORISE):
        message = _("{concept} is in the category “{category}” already.")
        raise Refused(message.format(concept=concept.label, category=worded(NAMES[category])))
    if leaves:
        rights.protect_top(context, concept)
    summary = because("Put {concept} in the category “{category}”", concept=concept.label, category=NAMES[category])
    rulings = [Ruling(Action.CATEGORISE, term, "", leaves, category) for term in spellings(context, concept)]
    return draft(Verdict.RECATEGORISE, concept.id, summary, rulings)


def may_categorise(context: Context, concept: Node, category: Category) -> bool:
    """A category can take a concept out of its facet and into another, and both must be the moderator's."""
    facets = filter(None, (facet_of(category), *concept.facets[:1]))
    return all(rights.may_change(context, concept.id, facet) for facet in facets)


def rename(context: Context, concept: Node, label: str) -> Decision:
    rights.require_own(context, concept)
    if concept.label == label:
        raise Refused(_("It is called {label} already.").format(label=label))
    for facet in concept.facets:
        _require_no_namesake(context, label, context.catalogue.parent(concept.id, facet), facet, concept)
    summary = because("Renamed {concept} to {label}", concept=concept.label, label=label)
    return draft(Verdict.RENAME, concept.id, summary, [Ruling(Action.RENAME, concept.id, label=label)])


def hide(context: Context, concept: Node) -> Decision:
    rights.require_movable(context, concept)
    if context.said_of(concept, Action.HIDE):
        raise Refused(_("{concept} is hidden already.").format(concept=concept.label))
    rulings = [Ruling(Action.HIDE, term) for term in spellings(context, concept)]
    return draft(Verdict.HIDE, concept.id, because("Hid {concept}", concept=concept.label), rulings)


def add(context: Context, label: str, parent: Node | None, facet: Facet | None, category: Category | None) -> Decision:
    """A heading under a parent, or else at the top of its category."""
    category = category or (parent.category if parent else None)
    facet = facet_under(parent, facet) if parent else facet_of(category)
    if parent:
        rights.require_own(context, parent, facet)
    elif context.branches:
        raise NotAllowed(_("You can add headings only inside the branches that you moderate."))
    if facet is None:
        raise Refused(_("A heading needs a parent, or a category that belongs to What, Where or When."))
    _require_no_namesake(context, label, parent or context.catalogue.shelf(category), facet)
    # A landmark's category is of Where, though the heading may be added under it in What.
    heading = Node(
        ADDED + secrets.token_hex(6), label, category if facet_of(category) == facet else None, (), False, True
    )
    rulings = [Ruling(Action.ADD, heading.id, category=heading.category, label=label)]
    if parent:
        rulings += approvals(context, heading, parent, facet)
    summary = because("Added {child} under {parent}", child=label, parent=parent.label if parent else NAMES[facet])
    return draft(Verdict.ADD, heading.id, summary, rulings)


def facet_under(parent: Node, facet: Facet | None) -> Facet:
    if not parent.facets:
        raise Refused(_("{concept} is in none of the trees. Give it a category first.").format(concept=parent.label))
    if facet and facet not in parent.facets:
        raise Refused(_("{concept} is not in {facet}.").format(concept=parent.label, facet=worded(NAMES[facet])))
    return facet or parent.facets[0]


def _require_no_namesake(
    context: Context, label: str, parent: Node | None, facet: Facet, besides: Node | None = None
) -> None:
    for other in context.catalogue.lookup(label):
        beside = facet in other.facets and context.catalogue.parent(other.id, facet) == parent
        if beside and other.offered and other != besides and squash(other.label) == squash(label):
            message = _("{concept} is there already. Choose another label, or merge them.")
            raise Refused(message.format(concept=other.label))
