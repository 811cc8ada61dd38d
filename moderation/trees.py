"""The trees as an editor needs them: with empty headings and hidden concepts, which visitors are spared."""

from heapq import nlargest

from msgspec import Struct

from moderation.desk import Desk, is_added
from moderation.questions import Question
from pipeline.categories import Facet
from pipeline.index.filters import Only
from pipeline.index.results import Node, Status
from pipeline.rulings import Action
from pipeline.terms import tag_of

CHILDREN = 100
MATCHES = 8


class Place(Struct, frozen=True):
    facet: Facet
    path: list[Node]  # the ancestors, root first


class Located(Struct, frozen=True):
    concept: Node
    photos: int
    places: list[Place]


class Twig(Struct, frozen=True):
    concept: Node
    photos: int
    status: Status | None  # of its link to its parent; None on a shelf or at the root


class Family(Struct, frozen=True):
    place: Place
    status: Status | None
    children: list[Twig]  # the largest, and the empty ones
    more: int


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
    seen: int  # the newest decision, for an edit to send back


def place_of(desk: Desk, concept: Node, facet: Facet, *, including: bool = False) -> Place:
    return Place(facet, desk.catalogue.path(concept.id, facet) + ([concept] if including else []))


def places_of(desk: Desk, concept: Node) -> list[Place]:
    return [place_of(desk, concept, facet) for facet in concept.facets]


def locate(desk: Desk, concept: Node) -> Located:
    return Located(concept, desk.catalogue.size(concept.id), places_of(desk, concept))


def search(desk: Desk, text: str) -> list[Located]:
    """An exact name also finds what is empty or hidden."""
    suggested = (value.concept for value in desk.catalogue.select().suggest(text, MATCHES))
    return [locate(desk, concept) for concept in dict.fromkeys([*desk.catalogue.lookup(text), *suggested])][:MATCHES]


def likely_parents(desk: Desk, question: Question) -> list[Located]:
    """The model's other candidates, then the concepts that most of the child's photos are under."""
    edges = sorted(desk.catalogue.relations(question.term), key=lambda edge: -edge.confidence)
    likely = [edge.parent for edge in edges if edge.status != Status.REJECTED]
    photos = desk.catalogue.select([Only(question.term)])
    trail: list[Node] = []
    while question.facet and (top := photos.branch(question.facet, trail[-1].id if trail else None, limit=2).values):
        others = [value.concept for value in top if not desk.catalogue.is_under(value.concept.id, question.term)]
        if not others:
            break
        trail.append(others[0])
    proposed = desk.catalogue.concept(question.other)
    return [locate(desk, concept) for concept in dict.fromkeys([*likely, *reversed(trail)]) if concept != proposed]


def outline(desk: Desk, concept: Node) -> Outline:
    terms = desk.catalogue.terms(concept.id)
    return Outline(
        concept,
        desk.catalogue.size(concept.id),
        [family(desk, concept, facet) for facet in concept.facets],
        [Spelling(term, tag) for term in terms if (tag := tag_of(term))] if len(terms) > 1 else [],
        next((entry.decision for entry in desk.said_of(concept, Action.HIDE)), None),
        desk.may_change(concept.id),
        desk.ledger.newest,
    )


def family(desk: Desk, concept: Node | None, facet: Facet) -> Family:
    """Of no concept, the facet's roots."""
    children = desk.catalogue.children(concept.id if concept else None, facet)
    sizes = desk.catalogue.sizes([child.id for child in children]).tolist()
    # A heading that was just added has no photos yet, and must not fall off the end.
    ranked = [(size, child) for size, child in zip(sizes, children, strict=True) if size or is_added(child.id)]
    listed = nlargest(CHILDREN, ranked, key=lambda pair: (not pair[0], pair[0]))
    twigs = [Twig(child, desk.catalogue.size(child.id), _status(desk, child, facet)) for _, child in listed]
    twigs.sort(key=lambda twig: -twig.photos)
    place = place_of(desk, concept, facet) if concept else Place(facet, [])
    return Family(place, _status(desk, concept, facet) if concept else None, twigs, len(ranked) - len(listed))


def _status(desk: Desk, concept: Node, facet: Facet) -> Status | None:
    held = desk.standing(concept, facet)
    return held[1] if held else None
