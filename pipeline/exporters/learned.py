"""What training learned, with the decisions applied: tags, relations and articles."""

from collections.abc import Iterator

import msgspec
from msgspec import Struct

from pipeline.core.categories import Category, Facet, facet_of
from pipeline.core.errors import ClassTagError
from pipeline.core.vocabulary import Reading
from pipeline.index.catalogue import Catalogue
from pipeline.index.results import Node, Status
from pipeline.library.stores import TAG_MODELS
from pipeline.models import SiteSettings


class TagRow(Struct):
    tag: str  # as most often typed
    concept: str
    label: str
    category: Category | None
    facet: Facet | None
    confidence: float
    source: str
    photos: int
    reason: str


class RelationRow(Struct):
    parent: str
    child: str
    parent_label: str
    child_label: str
    facet: Facet
    source: str
    status: Status
    confidence: float
    shown: bool


class ArticleRow(Struct):
    title: str
    category: str | None
    score: float


def tag_rows(catalogue: Catalogue) -> Iterator[TagRow]:
    """A tag has its concept's category, which a moderator or the concept's other tags may have given it."""
    for entry in catalogue.tag_entries():
        node, reading = entry.concept, entry.reading
        if catalogue.category_is_decided(node.id):
            reading = Reading(entry.spelling, node.label, node.category, 1.0, "decision", "A moderator chose it")
        elif not reading or reading.category != node.category:
            reading = catalogue.reading(node.id) or Reading(entry.spelling, node.label)
        yield TagRow(
            tag=entry.spelling,
            concept=node.id,
            label=node.label,
            category=node.category,
            facet=facet_of(node.category) or next(iter(node.facets), None),
            confidence=round(reading.confidence, 4),
            source=reading.source,
            photos=entry.photos,
            reason=str(reading.reason),
        )


def relation_rows(catalogue: Catalogue) -> Iterator[RelationRow]:
    """Those learned or ruled on, shown or not; then those that only the shown trees have, such as shelves."""
    shown = {(child.id, facet): parent for parent, child, facet in catalogue.links() if parent}
    for edge in catalogue.relations():
        is_shown = shown.get((edge.child.id, edge.facet)) == edge.parent
        if is_shown:
            del shown[edge.child.id, edge.facet]
        yield _relation(edge.parent, edge.child, edge.facet, edge.source, edge.status, edge.confidence, is_shown)
    for (term, facet), parent in shown.items():
        if child := catalogue.concept(term):
            yield _relation(parent, child, facet, "shelf", Status.SEEDED, 1.0, True)


def _relation(
    parent: Node, child: Node, facet: Facet, source: str, status: Status, confidence: float, shown: bool
) -> RelationRow:
    return RelationRow(
        parent.id, child.id, parent.label, child.label, facet, source, status, round(confidence, 4), shown
    )


def article_rows(site: SiteSettings) -> Iterator[ArticleRow]:
    from pipeline.wikipedia.model import articles

    if not site.tag_model or not TAG_MODELS[site.tag_model].exists():
        raise ClassTagError("No articles have been classified. Run `classtag train --wikipedia DUMP` first.")
    return (msgspec.convert(row, ArticleRow, from_attributes=True) for row in articles(TAG_MODELS[site.tag_model]))
