"""The library as one moderator sees it at one moment, and what has been decided about it."""

from collections.abc import Collection
from functools import lru_cache
from pathlib import Path

from django.utils.translation import get_language
from django.utils.translation import gettext as _

from moderation.refusals import Unknown
from pipeline.core.categories import Facet
from pipeline.core.rulings import Action, Ruling
from pipeline.core.terms import ADDED, tag_of
from pipeline.index.editing_catalogue import EditingCatalogue
from pipeline.index.local_catalogue import with_local_headings
from pipeline.index.questions import QuestionTable
from pipeline.index.results import Node, Status
from pipeline.index.tree import Tree
from pipeline.languages.grammar import ENGLISH
from pipeline.library import serving
from pipeline.models import Decision, User


class Context:
    def __init__(self, user: User) -> None:
        self.user = user
        self.served = serving.current()
        # The checks read this view too, so that not even a refusal can depend on a private photo.
        self.catalogue = self._as_seen(self.served.tree)
        self.decisions = self.served.decisions
        self.branches: list[str] = [] if user.is_admin else user.branches

    @property
    def questions(self) -> QuestionTable:
        return _question_table(self.served.folder)

    def concept(self, term: str) -> Node:
        concept = self.catalogue.concept(term)
        if concept is None:
            raise Unknown(_("There is no such concept."))
        return concept

    def stored_label(self, concept: Node) -> str:
        """A heading's is English, whatever the moderator reads."""
        return (self.served.tree.catalogue(self.user.is_admin).concept(concept.id) or concept).label

    def supposing(self, rulings: list[Ruling]) -> EditingCatalogue:
        """The library if these were the rulings of the standing decisions."""
        return self._as_seen(self.served.tree.with_rulings(rulings))

    def _as_seen(self, tree: Tree) -> EditingCatalogue:
        outline = tree.catalogue(self.user.is_admin).outline
        return EditingCatalogue(with_local_headings(outline, get_language() or ENGLISH))

    def may_read(self, decision: Decision) -> bool:
        """A decision whose summary speaks of private photos, or of a tag that only they carry, is for admins."""
        if self.user.is_admin:
            return True
        # A decision can empty a seeded heading, which then drops out of sight but is no secret to its author.
        own = decision.by_id == self.user.pk
        unknown = [term for term in named_by(decision) if not self.catalogue.concept(term)]
        photos = [photo for ruling in decision.ruling_list for photo in ruling.photos]
        return (own or all(map(self.catalogue.has_photo, photos))) and all(
            term.startswith(ADDED) or (own and not tag_of(term)) for term in unknown
        )

    def may_read_ruling(self, ruling: Ruling) -> bool:
        return all(self.catalogue.concept(term) for term in (ruling.term, ruling.other) if tag_of(term))

    def said_of(self, concept: Node, *actions: Action) -> list[int]:
        """The standing decisions with a ruling of these kinds on the concept, the oldest first."""
        terms = set(self.catalogue.terms(concept.id))
        found = self.decisions.naming(terms)
        return sorted({number for number, ruling in found if ruling.action in actions and ruling.term in terms})

    def said_between(self, concept: Node, other: Node, actions: Collection[Action]) -> int | None:
        """The newest standing decision with a ruling of these kinds that joins the two, whichever way round."""
        found = [one for one in self.decisions.naming(self.catalogue.terms(concept.id)) if one[1].action in actions]
        others = set(self.catalogue.terms(other.id)) if found else set()
        return max((number for number, ruling in found if others & {ruling.term, ruling.other}), default=None)

    def merged_by(self, term: str) -> int | None:
        """The standing decision that made the term a spelling of another concept."""
        concept = self.concept(term)
        if term in self.catalogue.own_terms(concept.id):
            return None
        return next(reversed(self.said_of(concept, Action.MERGE)), None)

    def standing(self, concept: Node, facet: Facet) -> tuple[Node, Status] | None:
        """Its parent and how it came by it; None for a root, or a concept that merely lies on a shelf."""
        parent = self.catalogue.parent(concept.id, facet)
        status = parent and self.catalogue.status(parent.id, concept.id, facet)
        return (parent, status) if parent and status else None


def named_by(decision: Decision) -> set[str]:
    """The concepts that it is about. Rulings before the last of a kind only repeat it for other spellings."""
    last = {ruling.action: ruling for ruling in decision.ruling_list}
    return {decision.term, *(term for ruling in last.values() for term in (ruling.term, ruling.other))} - {""}


@lru_cache(maxsize=1)
def _question_table(snapshot: Path) -> QuestionTable:
    return QuestionTable(snapshot)
