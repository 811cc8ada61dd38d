"""The library as one moderator sees it at one moment: what they may know of, and what they may change."""

from collections.abc import Collection

from moderation.decision_cache import Entry, current_decisions
from moderation.refusals import NotAllowed, Unknown
from pipeline.core.categories import Facet
from pipeline.core.rulings import Action
from pipeline.core.terms import tag_of
from pipeline.index.results import Node, Status
from pipeline.library import serving
from pipeline.models import Decision, User

ADDED = "added:"


class Context:
    def __init__(self, user: User) -> None:
        self.user = user
        self.served = serving.current()
        # The checks read this view too, so that not even a refusal can depend on a private photo.
        self.catalogue = self.served.tree.catalogue(user.is_admin)
        self.decisions = current_decisions(self.served.folder)
        self.branches: list[str] = [] if user.is_admin else user.branches

    def concept(self, term: str) -> Node:
        concept = self.catalogue.concept(term)
        if concept is None:
            raise Unknown("There is no such concept.")
        return concept

    def may_change(self, term: str) -> bool:
        return not self.branches or any(self.catalogue.is_under(term, branch) for branch in self.branches)

    def require_own(self, *concepts: Node) -> None:
        for concept in concepts:
            if not self.may_change(concept.id):
                raise NotAllowed(f"{concept.label} is outside the branches that you moderate.")

    def may_read(self, decision: Decision) -> bool:
        """A decision that names a tag of private photos alone is for admins."""
        unknown = [term for term in named_by(decision) if not self.catalogue.concept(term)]
        # A decision can empty a seeded heading, which then drops out of sight but is no secret to its author.
        own = decision.by_id == self.user.pk
        return self.user.is_admin or all(term.startswith(ADDED) or (own and not tag_of(term)) for term in unknown)

    def said_of(self, concept: Node, *actions: Action) -> list[Entry]:
        """The standing rulings of these kinds whose subject is the concept, oldest first."""
        terms = set(self.catalogue.terms(concept.id))
        found = (e for e in self.decisions.naming(terms) if e.ruling.action in actions and e.ruling.term in terms)
        return sorted(found, key=lambda entry: entry.decision)

    def said_between(self, concept: Node, other: Node, actions: Collection[Action]) -> Entry | None:
        """The newest standing ruling of these kinds that joins the two, whichever way round."""
        found = [
            entry for entry in self.decisions.naming(self.catalogue.terms(concept.id)) if entry.ruling.action in actions
        ]
        if not found:
            return None
        others = set(self.catalogue.terms(other.id))
        joining = (entry for entry in found if entry.ruling.term in others or entry.ruling.other in others)
        return max(joining, key=lambda entry: entry.decision, default=None)

    def standing(self, concept: Node, facet: Facet) -> tuple[Node, Status] | None:
        """Its parent and how it came by it; None for a root, or a concept that merely lies on a shelf."""
        parent = self.catalogue.parent(concept.id, facet)
        status = parent and self.catalogue.status(parent.id, concept.id, facet)
        return (parent, status) if parent and status else None


def named_by(decision: Decision) -> set[str]:
    ends = (term for ruling in decision.ruling_list for term in (ruling.term, ruling.other))
    return {decision.term, *ends} - {""}
