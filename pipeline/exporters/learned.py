"""What training learned, with the decisions applied: tags, relations and articles."""

from collections.abc import Iterator, Sequence

import msgspec
from msgspec import Struct

from pipeline.categories import Category, Facet, facet_of
from pipeline.errors import ClassTagError
from pipeline.index.catalogue import Catalogue
from pipeline.index.results import Node, Status
from pipeline.index.snapshot import FACETS
from pipeline.models import SiteSettings
from pipeline.rulings import Action, Ruling
from pipeline.stores import TAG_MODELS
from pipeline.terms import tag_term
from pipeline.vocabulary import Reading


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


def tag_rows(catalogue: Catalogue, rulings: Sequence[Ruling]) -> Iterator[TagRow]:
    """A tag has its concept's category, which a moderator or the concept's other tags may have given it."""
    decided = {node.id for r in rulings if r.action == Action.CATEGORISE and (node := catalogue.concept(r.term))}
    outline = catalogue.outline
    for tag, photos, node in catalogue.tags():
        number = outline.concepts.find(tag_term(tag))
        assert number is not None
        reading = outline.concepts.reading(number)
        if node.id in decided:
            reading = Reading(tag, node.label, node.category, 1.0, "decision", "A moderator chose its category")
        elif not reading or reading.category != node.category:
            reading = catalogue.reading(node.id) or Reading(tag, node.label)
        facet = facet_of(node.category) or next(iter(node.facets), None)
        spelling, confidence = outline.snapshot.spellings.text(number), round(reading.confidence, 4)
        yield TagRow(
            spelling, node.id, node.label, node.category, facet, confidence, reading.source, photos, reading.reason
        )


def relation_rows(catalogue: Catalogue) -> Iterator[RelationRow]:
    """Those learned or ruled on, shown or not; then those that only the shown trees have, such as shelves."""
    shown = {(child.id, facet): parent for parent, child, facet in shown_links(catalogue) if parent}
    for edge in catalogue.relations():
        is_shown = shown.get((edge.child.id, edge.facet)) == edge.parent
        if is_shown:
            del shown[edge.child.id, edge.facet]
        yield _relation(edge.parent, edge.child, edge.facet, edge.source, edge.status, edge.confidence, is_shown)
    for (term, facet), parent in shown.items():
        if child := catalogue.concept(term):
            yield _relation(parent, child, facet, "shelf", Status.SEEDED, 1.0, True)


def shown_links(catalogue: Catalogue) -> Iterator[tuple[Node | None, Node, Facet]]:
    """Each offered concept with its parent, or None, in each facet that it stands in."""
    outline = catalogue.outline
    for facet, parents, stands in zip(FACETS, outline.parents, outline.stands, strict=True):
        for child in (outline.offered & stands).nonzero()[0].tolist():
            parent = parents.item(child)
            yield outline.node(parent) if parent >= 0 else None, outline.node(child), facet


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
