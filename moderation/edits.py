"""The edits of the tree. Each checks itself against the tree as it is, and drafts the rulings that carry it out."""

import secrets

from msgspec import Struct

from moderation.checks import against_merging, against_placing, uphold
from moderation.context import ADDED, Context
from moderation.questions import Verdict
from moderation.refusals import Refused
from pipeline.core.categories import Category, Facet, facet_of
from pipeline.core.rulings import Action, Ruling
from pipeline.core.terms import normalise, tag_of, tag_term
from pipeline.index.results import Node, Status

SPELLINGS_REJECTED = 3


class Draft(Struct, frozen=True):
    """A decision that has passed its checks."""

    verdict: Verdict
    term: str
    summary: str
    rulings: list[Ruling]


def approval(child: Node, parent: Node, facet: Facet) -> Ruling:
    return Ruling(Action.APPROVE, child.id, parent.id, facet)


def rejections(context: Context, child: Node, parent: Node, facet: Facet) -> list[Ruling]:
    """One for each pair of common spellings, so that the relation stays out even if a later run parts them."""
    return [
        Ruling(Action.REJECT, term, other, facet)
        for term in _names(context, child)
        for other in _names(context, parent)
    ]


def move(context: Context, concept: Node, parent: Node, facet: Facet | None) -> Draft:
    facet = facet_under(parent, facet or next((own for own in concept.facets if own in parent.facets), None))
    held = context.standing(concept, facet)
    if held == (parent, Status.APPROVED):
        raise Refused(f"{concept.label} is under {parent.label} already.")
    uphold(context, against_placing(context, concept, parent, facet))
    rulings = [approval(concept, parent, facet)]
    if held and held[0] != parent and context.catalogue.is_under(held[0].id, parent.id, facet):
        # Otherwise the queue would offer the old parent again, as a nearer one.
        rulings += rejections(context, concept, held[0], facet)
    return Draft(Verdict.MOVE, concept.id, f"Moved {concept.label} under {parent.label}", rulings)


def detach(context: Context, concept: Node, facet: Facet) -> Draft:
    held = context.standing(concept, facet)
    if not held:
        raise Refused(f"{concept.label} has no parent to leave in {facet.title()}.")
    parent = held[0]
    summary = f"Took {concept.label} out of {parent.label}"
    return Draft(Verdict.DETACH, concept.id, summary, rejections(context, concept, parent, facet))


def merge(context: Context, concept: Node, into: Node) -> Draft:
    uphold(context, against_merging(context, concept, into))
    summary = f"Merged {concept.label} into {into.label}"
    return Draft(Verdict.MERGE, concept.id, summary, [Ruling(Action.MERGE, concept.id, into.id)])


def split(context: Context, concept: Node, term: str) -> Draft:
    """Make a concept of one of its terms."""
    terms = context.catalogue.terms(concept.id)
    if term not in terms or len(terms) < 2:
        raise Refused(f"That is not one of several spellings of {concept.label}.")
    stays = concept.id if term != concept.id else next(other for other in terms if other != term)
    summary = f"Split “{tag_of(term) or term}” from {concept.label}"
    return Draft(Verdict.SPLIT, concept.id, summary, [Ruling(Action.SPLIT, term, stays)])


def recategorise(context: Context, concept: Node, category: Category) -> Draft:
    if concept.category == category and context.said_of(concept, Action.CATEGORISE):
        raise Refused(f"{concept.label} is in the category “{category}” already.")
    summary = f"Put {concept.label} in the category “{category}”"
    return Draft(Verdict.RECATEGORISE, concept.id, summary, [Ruling(Action.CATEGORISE, concept.id, category=category)])


def rename(concept: Node, label: str) -> Draft:
    if concept.label == label:
        raise Refused(f"It is called {label} already.")
    summary = f"Renamed {concept.label} to {label}"
    return Draft(Verdict.RENAME, concept.id, summary, [Ruling(Action.RENAME, concept.id, label=label)])


def hide(context: Context, concept: Node) -> Draft:
    if context.said_of(concept, Action.HIDE):
        raise Refused(f"{concept.label} is hidden already.")
    return Draft(Verdict.HIDE, concept.id, f"Hid {concept.label}", [Ruling(Action.HIDE, concept.id)])


def add(context: Context, label: str, parent: Node | None, facet: Facet | None, category: Category | None) -> Draft:
    """A heading under a parent, or else at the top of its category."""
    category = category or (parent.category if parent else None)
    facet = facet_under(parent, facet) if parent else facet_of(category)
    if facet is None:
        raise Refused("A heading needs a parent, or a category that belongs to What, Where or When.")
    for namesake in context.catalogue.lookup(label):
        beside = context.catalogue.parent(namesake.id, facet) == parent if parent else namesake.category == category
        if beside and namesake.offered:
            raise Refused(f"{namesake.label} is there already.")
    term = ADDED + secrets.token_hex(6)
    # A landmark's category is of Where, though the heading may be added under it in What.
    rulings = [Ruling(Action.ADD, term, category=category if facet_of(category) == facet else None, label=label)]
    if parent:
        rulings.append(Ruling(Action.APPROVE, term, parent.id, facet))
    return Draft(Verdict.ADD, term, f"Added {label} under {parent.label if parent else facet.title()}", rulings)


def facet_under(parent: Node, facet: Facet | None) -> Facet:
    if not parent.facets:
        raise Refused(f"{parent.label} is in none of the trees. Give it a category first.")
    if facet and facet not in parent.facets:
        raise Refused(f"{parent.label} is not in {facet.title()}.")
    return facet or parent.facets[0]


def _names(context: Context, concept: Node) -> list[str]:
    terms = context.catalogue.terms(concept.id)
    commonest = (tag_term(normalise(spelling.name)) for spelling in context.catalogue.spellings(concept.id))
    return list(dict.fromkeys([concept.id, *(term for term in commonest if term in terms)]))[:SPELLINGS_REJECTED]
