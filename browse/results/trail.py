"""The trail: each filter as a step that can be removed, widened to a parent, or given an alternative."""

from django.utils.translation import gettext
from msgspec import Struct

from browse.query.attribute_values import ICONS, one_value, value_label
from browse.query.logic import alternatives, any_of
from browse.query.narrowing import concepts_in, step_for
from browse.query.notation import concept_filters, name_dates
from browse.results.facets import LACKING_LABELS
from browse.visit import Link, Visit
from pipeline.core.terms import tag_of
from pipeline.index.catalogue import Catalogue
from pipeline.index.filters import (
    AllOf,
    AnyOf,
    Area,
    Dates,
    Filter,
    Has,
    Lacking,
    Looks,
    Not,
    Tagged,
    Under,
    WithoutSeen,
    Words,
)
from pipeline.index.results import Node
from pipeline.index.selection import Selection

_ALTERNATIVES_SHOWN = 10
_KINDS = {Dates: "when", Area: "map", Words: "text", Lacking: "minus", Looks: "eye", WithoutSeen: "eye"}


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
        label, others = describe(visit.catalogue, step), visit.query.without(step)
        rest = visit.catalogue.select(others.filters)
        steps.append(
            Step(
                label=label,
                kind=kind_of(concepts[0]) if concepts else _plain_kind(asked),
                negated=isinstance(step, Not),
                without=Link(label, rest.count, visit.url(others)),
                wider=_wider(visit, step, rest),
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
    turned = asked if isinstance(step, Not) else Not(_concept_filters(asked, concepts)[0])
    opposite = visit.link(describe(visit.catalogue, turned), visit.query.replacing(step, turned))
    rest = visit.catalogue.select(visit.query.without(step).filters)
    return StepOptions(
        label=describe(visit.catalogue, step),
        concept_url=visit.concept_url(concepts[0].id),
        wider=_wider(visit, step, rest),
        alternatives=[] if isinstance(step, Not) else _alternatives(visit, step, rest, concepts, search),
        opposite=opposite if opposite.count and len(concepts) == 1 else None,
    )


def kind_of(concept: Node) -> str:
    return concept.facets[0].value if concept.facets else "tag"


def _plain_kind(step: Filter) -> str:
    values = [value for member in alternatives(step) if (value := one_value(member))]
    return ICONS[values[0][0]] if values else _KINDS.get(type(step), "tag")


def describe(catalogue: Catalogue, step: Filter) -> str:
    match step:
        case Under(term):
            return concept.label if (concept := catalogue.concept(term)) else tag_of(term) or term
        case Tagged(text):
            return concepts[0].label if (concepts := concepts_in(catalogue, step)) else text
        case Has() | AnyOf() if one_value(step):
            return value_label(step)
        case AnyOf(members):
            return f" {gettext('or')} ".join(_bracketed(catalogue, member) for member in members)
        case AllOf(members):
            return " + ".join(_bracketed(catalogue, member) for member in members)
        case Not(excluded):
            return gettext("not {step}").format(step=_bracketed(catalogue, excluded))
        case Dates():
            return name_dates(step)
        case Words(text):
            return f"“{text}”"
        case Looks(text):
            return gettext("Looks like “{description}”").format(description=text)
        case WithoutSeen():
            return gettext("Without what was seen")
        case Lacking():
            return str(LACKING_LABELS[step])
    return gettext("Map area")


def _bracketed(catalogue: Catalogue, part: Filter) -> str:
    label = describe(catalogue, part)
    return f"({label})" if isinstance(part, AnyOf | AllOf) else label


def _concept_filters(step: Filter, concepts: list[Node]) -> list[Under]:
    """A step that names a tag is changed as one that names the tag's concept."""
    return concept_filters(step) or [Under(concept.id) for concept in concepts]


def _wider(visit: Visit, step: Filter, rest: Selection) -> list[Widening]:
    """`rest` is what the other steps select."""
    concepts = concepts_in(visit.catalogue, step)
    if len(concepts) != 1 or not concepts[0].facets:
        return []
    facet = concepts[0].facets[0]
    return [
        Widening(above.label, count, visit.url(visit.query.replacing(step, step_for(above, facet))), above.id)
        for above in visit.catalogue.path(concepts[0].id, facet)
        if (count := rest.count_of(Under(above.id)))
    ]


def _alternatives(visit: Visit, step: Filter, rest: Selection, concepts: list[Node], search: str) -> list[Link]:
    """The concept's siblings, or with `search` any concept of its facet."""
    terms = [concept.id for concept in concepts]
    facet = next(iter(concepts[0].facets), None)
    parent = visit.catalogue.parent(terms[0], facet) if facet and not search else None
    links = []
    top = rest.branch(facet, parent.id if parent else None, limit=_ALTERNATIVES_SHOWN + len(terms), search=search)
    for found in top.values:
        either = any_of([*_concept_filters(step, concepts), step_for(found.concept, facet)])
        if (count := rest.count_of(either)) > visit.selection.count:
            links.append(Link(found.concept.label, count, visit.url(visit.query.replacing(step, either))))
    return links[:_ALTERNATIVES_SHOWN]
