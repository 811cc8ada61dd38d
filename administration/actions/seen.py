"""Accepting what was seen in pictures as a tag."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from pipeline.core.errors import ClassTagError
from pipeline.core.terms import normalise, tag_of, tag_term
from pipeline.index.catalogue import Catalogue
from pipeline.index.filters import Under
from pipeline.index.results import Node
from pipeline.index.selection import Selection
from pipeline.library import serving
from pipeline.library.editing import edit_photos
from pipeline.library.edits import Edit
from pipeline.models import Change, User


def concept_of(catalogue: Catalogue, term: str) -> Node:
    if (concept := catalogue.concept(term)) is None:
        raise ClassTagError(_("That concept is no longer in the trees."))
    return concept


def only_seen(catalogue: Catalogue, concept: Node) -> Selection:
    """Its photos that no tag has put there."""
    return catalogue.select([Under(concept.id)]).excluding(catalogue.without_seen.select([Under(concept.id)]))


def tag_for(catalogue: Catalogue, concept: Node) -> str:
    """The way that the library most often writes it, or else a tag that is kept for it."""
    terms = catalogue.terms(concept.id)
    typed = (tally.name for tally in catalogue.spellings(concept.id) if tag_term(normalise(tally.name)) in terms)
    return next(typed, None) or next((tag_of(term) for term in terms if term.startswith("tag:")), None) or concept.label


def accept(by: User, term: str, photos: Sequence[int]) -> Change | None:
    """It is an ordinary edit, which the history can undo. Photos that were rejected or tagged since are left alone."""
    catalogue = serving.current().tree.catalogue(admin=True)
    concept = concept_of(catalogue, term)
    waiting = set(only_seen(catalogue, concept).ids().tolist())
    return edit_photos(waiting.intersection(photos), Edit(added=[tag_for(catalogue, concept)]), by)
