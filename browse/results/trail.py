"""The trail: each filter as a step that can be removed, widened to a parent, or given an alternative."""

from msgspec import Struct

from browse.query.narrowing import concepts_in
from browse.query.notation import any_of, name_dates
from browse.results.facets import LACKING_LABELS
from browse.visit import Link, Visit
from pipeline.core.terms import tag_of
from pipeline.index.catalogue import Catalogue
from pipeline.index.filters import AnyOf, Area, Dates, Filter, Lacking, License, Not, Owner, Tagged, Under, Words
from pipeline.index.results import Node

_ALTERNATIVES_SHOWN = 10
_KINDS = {Dates: "when", Area: "map", Owner: "person", License: "licence", Words: "text", Lacking: "minus"}


class Widening(Link):
    """The step's concept, replaced with this ancestor."""

    term: str


class Step(Struct):
    """One filter. `without` is the selection that dropping it leaves; `wider` runs from the root to the parent."""

    label: str
    kind: str
    negated: bool
    without: Link
    wider: list[Widening]
    options_url: str | None


class StepOptions(Struct):
    """What else a concept's step could be. Each of `alternatives` adds another concept's photos to it."""

    label: str
    concept_url: str
    wider: list[Widening]
    alternatives: list[Link]
    opposite: Link | None


def trail(visit: Visit) -> list[Step]:
    steps = []
    for number, step in enumerate(visit.query.filters, 1):
        asked = step.filter if isinstance(step, Not) else step
        concepts = concepts_in(visit.catalogue, asked)
        label = describe(visit.catalogue, step)
        steps.append(
            Step(
                label=label,
                kind=kind_of(concepts[0]) if concepts else _KINDS.get(type(asked), "tag"),
                negated=isinstance(step, Not),
                without=visit.link(label, visit.query.without(step)),
                wider=_wider(visit, step),
                options_url=visit.url(visit.query, visit.path("step"), step=number) if concepts else None,
            )
        )
    return steps


def step_options(visit: Visit, number: int, search: str) -> StepOptions | None:
    """For the step of this number, counted from 1, if it is a known concept's."""
    if number > len(visit.query.filters):
        return None
    step = visit.query.filters[number - 1]
    asked = step.filter if isinstance(step, Not) else step
    if not (concepts := concepts_in(visit.catalogue, asked)):
        return None
    turned = asked if isinstance(step, Not) else Not(Under(concepts[0].id))
    opposite = visit.link(describe(visit.catalogue, turned), visit.query.replacing(step, turned))
    return StepOptions(
        label=describe(visit.catalogue, step),
        concept_url=visit.concept_url(concepts[0].id),
        wider=_wider(visit, step),
        alternatives=[] if isinstance(step, Not) else _alternatives(visit, step, concepts, search),
        opposite=opposite if opposite.count and len(concepts) == 1 else None,
    )


def kind_of(concept: Node) -> str:
    return concept.facets[0].value if concept.facets else "tag"


def describe(catalogue: Catalogue, step: Filter) -> str:
    match step:
        case Under(term):
            return concept.label if (concept := catalogue.concept(term)) else tag_of(term) or term
        case Tagged(text):
            return concepts[0].label if (concepts := concepts_in(catalogue, step)) else text
        case AnyOf(members):
            return " or ".join(describe(catalogue, member) for member in members)
        case Not(excluded):
            return f"not {describe(catalogue, excluded)}"
        case Dates():
            return name_dates(step)
        case Words(text):
            return f"“{text}”"
        case Owner(name) | License(name):
            return name
        case Lacking():
            return LACKING_LABELS[step]
    return "Map area"


def _wider(visit: Visit, step: Filter) -> list[Widening]:
    concepts = concepts_in(visit.catalogue, step)
    if len(concepts) != 1 or not concepts[0].facets:
        return []
    rest = visit.catalogue.select(visit.query.without(step).filters)
    return [
        Widening(above.label, count, visit.url(visit.query.replacing(step, Under(above.id))), above.id)
        for above in visit.catalogue.path(concepts[0].id, concepts[0].facets[0])
        if (count := rest.count_of(Under(above.id)))
    ]


def _alternatives(visit: Visit, step: Filter, concepts: list[Node], search: str) -> list[Link]:
    """The concept's siblings, or with `search` any concept of its facet."""
    terms = [concept.id for concept in concepts]
    facet = next(iter(concepts[0].facets), None)
    parent = visit.catalogue.parent(terms[0], facet) if facet and not search else None
    rest = visit.catalogue.select(visit.query.without(step).filters)
    links = []
    top = rest.branch(facet, parent.id if parent else None, limit=_ALTERNATIVES_SHOWN + len(terms), search=search)
    for found in top.values:
        either = any_of([*terms, found.concept.id])
        if (count := rest.count_of(either)) > visit.selection.count:
            links.append(Link(found.concept.label, count, visit.url(visit.query.replacing(step, either))))
    return links[:_ALTERNATIVES_SHOWN]
