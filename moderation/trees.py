"""The trees as an editor needs them: with empty headings and hidden concepts, which visitors are spared."""

from collections.abc import Iterator

from msgspec import Struct

from moderation import rights
from moderation.context import Context
from pipeline.core.categories import Facet
from pipeline.core.questions import Question
from pipeline.core.rulings import Action
from pipeline.core.terms import tag_of
from pipeline.index.filters import Only
from pipeline.index.results import Node, Status

CHILDREN = 100
MATCHES = 8


class Ancestry(Struct, frozen=True):
    facet: Facet
    path: list[Node]  # the ancestors, root first


class Located(Struct, frozen=True):
    concept: Node
    photos: int
    places: list[Ancestry]


class Child(Struct, frozen=True):
    concept: Node
    photos: int
    status: Status | None  # of its link to its parent; None on a shelf or at the root


class Family(Struct, frozen=True):
    place: Ancestry
    status: Status | None
    children: list[Child]  # the largest, and the empty ones
    more: bool
    editable: bool = False  # in this facet
    movable: bool = False


class Spelling(Struct, frozen=True):
    term: str
    text: str


class Outline(Struct, frozen=True):
    concept: Node
    photos: int
    families: list[Family]
    spellings: list[Spelling]
    hidden_by: int | None  # the decision to undo, to show it again
    editable: bool
    movable: bool  # not so the top of the moderator's own branch
    seen: int  # the newest decision, for an edit to send back


def place_of(context: Context, concept: Node, facet: Facet, *, including: bool = False) -> Ancestry:
    return Ancestry(facet, context.catalogue.path(concept.id, facet) + ([concept] if including else []))


def places_of(context: Context, concept: Node) -> list[Ancestry]:
    return [place_of(context, concept, facet) for facet in concept.facets]


def locate(context: Context, concept: Node) -> Located:
    return Located(concept, context.catalogue.size(concept.id), places_of(context, concept))


def search(context: Context, text: str) -> list[Located]:
    """It also finds what is empty or hidden."""
    catalogue = context.catalogue
    suggested = (value.concept for value in catalogue.select().suggest(text, MATCHES))
    found = dict.fromkeys([*catalogue.lookup(text), *catalogue.completions(text, MATCHES), *suggested])
    return [locate(context, concept) for concept in list(found)[:MATCHES]]


def likely_parents(context: Context, question: Question) -> list[Located]:
    """The model's other candidates, the branch that most of the child's photos are in, and the parent's siblings."""
    catalogue, facet = context.catalogue, question.facet or Facet.WHAT
    photos = catalogue.select([Only(question.term)])

    def below(parent: Node | None, least: float) -> list[Node]:
        values = photos.branch(facet, parent.id if parent else None, limit=MATCHES).values
        return [v.concept for v in values if v.count >= least and not catalogue.is_under(v.concept.id, question.term)]

    trail: list[Node] = []
    while holding_most := below(trail[-1] if trail else None, photos.count / 2):
        trail.append(holding_most[0])
    edges = sorted(catalogue.relations(question.term), key=lambda edge: -edge.confidence)
    candidates = [edge.parent for edge in edges if edge.status != Status.REJECTED]
    likely = dict.fromkeys([*candidates, *reversed(trail), *below(catalogue.parent(question.other, facet), 1)])
    return [locate(context, concept) for concept in likely if concept != catalogue.concept(question.other)]


def outline(context: Context, concept: Node) -> Outline:
    spellings = {tag: term for term in reversed(context.catalogue.terms(concept.id)) if (tag := tag_of(term))}
    return Outline(
        concept,
        context.catalogue.size(concept.id),
        [family(context, concept, facet) for facet in concept.facets],
        [Spelling(term, tag) for tag, term in reversed(spellings.items())] if len(spellings) > 1 else [],
        next(iter(context.said_of(concept, Action.HIDE)), None),
        rights.may_change(context, concept.id),
        rights.may_move(context, concept),
        context.decisions.newest,
    )


def family(context: Context, concept: Node | None, facet: Facet) -> Family:
    """Of no concept, the facet's roots."""
    largest = context.catalogue.select().branch(facet, concept.id if concept else None, limit=CHILDREN)
    children = [Child(value.concept, value.count, _status(context, value.concept, facet)) for value in largest.values]
    children += [
        Child(heading, 0, _status(context, heading, facet)) for heading in _empty_headings(context, concept, facet)
    ]
    if concept is None:
        return Family(Ancestry(facet, []), None, children, largest.more)
    own = rights.may_change(context, concept.id, facet), rights.may_move(context, concept, facet)
    return Family(place_of(context, concept, facet), _status(context, concept, facet), children, largest.more, *own)


def _empty_headings(context: Context, parent: Node | None, facet: Facet) -> Iterator[Node]:
    for heading in context.catalogue.headings():
        here = facet in heading.facets and context.catalogue.parent(heading.id, facet) == parent
        if here and heading.offered and not context.catalogue.size(heading.id):
            yield heading


def _status(context: Context, concept: Node, facet: Facet) -> Status | None:
    held = context.standing(concept, facet)
    return held[1] if held else None
