"""Decisions about categories, as training examples."""

from collections.abc import Iterable

from pipeline.core.categories import Category
from pipeline.core.rulings import Action, Ruling
from pipeline.core.vocabulary import Concept


def category_lessons(rulings: Iterable[Ruling], concepts: Iterable[Concept] = ()) -> dict[str, Category]:
    """The last word on each tag. A decision on a concept speaks for every spelling that `concepts` give it."""
    spellings = {term: concept.terms for concept in concepts for term in concept.terms}
    return {
        term.removeprefix("tag:"): ruling.category
        for ruling in rulings
        if ruling.action == Action.CATEGORISE and ruling.category
        for term in spellings.get(ruling.term, (ruling.term,))
        if term.startswith("tag:")
    }
