"""The rulings that carry out a decision.

A later training may part a concept's spellings, or drop one, so a ruling is repeated for each. The id comes last,
since a later ruling outranks an earlier one.
"""

import msgspec

from moderation.context import Context
from moderation.verdicts import Verdict
from pipeline.core.categories import Facet
from pipeline.core.reasons import Reason
from pipeline.core.rulings import Action, Ruling
from pipeline.core.terms import ADDED, tag_of
from pipeline.index.results import Node
from pipeline.models import Decision

SPELLINGS_OF_A_PARENT = 3


def draft(verdict: Verdict, term: str, summary: Reason, rulings: list[Ruling]) -> Decision:
    """A decision that has passed its checks, and is not stored yet."""
    stored = msgspec.to_builtins(list(dict.fromkeys(rulings)))
    return Decision(
        verdict=verdict, term=term, summary=str(summary), sentence=msgspec.to_builtins(summary), rulings=stored
    )


def spellings(context: Context, concept: Node, most: int | None = None) -> list[str]:
    """Not those that a decision merged into it: they would keep the ruling if that decision were undone."""
    others = [term for term in context.catalogue.own_terms(concept.id) if term != concept.id and tag_of(term)]
    return [*reversed(others[: most and most - 1]), concept.id]


def approvals(context: Context, child: Node, parent: Node, facet: Facet) -> list[Ruling]:
    children = spellings(context, child)
    parents = [parent.id] if tag_of(parent.id) else spellings(context, parent, 2)
    # Another training may not have a heading that is no tag, so the decision brings it along.
    headings = [
        Ruling(Action.ADD, end.id, category=end.category, label=context.stored_label(end))
        for end, terms in ((child, children), (parent, parents))
        if not any(map(tag_of, terms)) and not end.id.startswith(ADDED)
    ]
    return headings + [Ruling(Action.APPROVE, term, other, facet) for other in parents for term in children]


def rejections(context: Context, child: Node, parent: Node, facet: Facet) -> list[Ruling]:
    parents = spellings(context, parent, SPELLINGS_OF_A_PARENT)
    return [Ruling(Action.REJECT, term, other, facet) for other in parents for term in spellings(context, child)]
