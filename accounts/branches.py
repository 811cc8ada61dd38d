"""The branches that a moderator is limited to: named by people, stored as terms."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from pipeline.core.errors import ClassTagError
from pipeline.library.serving import current
from pipeline.models import User


def branch_terms(names: Sequence[str], role: str) -> list[str]:
    """Each name is a term, or anything that a concept is called."""
    if not names:
        return []
    if role != User.Role.MODERATOR:
        raise ClassTagError(_("Only a moderator can be limited to branches."))
    catalogue = current().tree.catalogue(admin=False)
    terms = []
    for name in names:
        if not (concept := catalogue.concept(name) or next(iter(catalogue.lookup(name)), None)):
            raise ClassTagError(_("No concept that moderators can see is called “%(name)s”.") % {"name": name})
        terms.append(concept.id)
    return list(dict.fromkeys(terms))


def branch_labels(terms: Sequence[str]) -> list[str]:
    concepts = [current().tree.catalogue(admin=False).concept(term) for term in terms]
    return [concept.label if concept else term for concept, term in zip(concepts, terms, strict=True)]
