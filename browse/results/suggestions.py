"""What the search box offers while someone types."""

from msgspec import Struct

from browse.query.attribute_values import ICONS, TITLES
from browse.query.grammar import Role
from browse.query.joining_words import role_of
from browse.query.narrowing import narrowed_by_all
from browse.query.search import interpret
from browse.query.state import Query
from browse.query.typed_values import NAMED
from browse.results.trail import describe, kind_of
from browse.visit import Link, Visit
from pipeline.index.attributes import Attribute
from pipeline.index.filters import Filter, Has, Looks, Under, Words

_WITHIN = 4
_VALUES = 3


class Suggestion(Link):
    """A concept. `facet` is `tag` for one that is under More tags."""

    term: str
    facet: str
    path: list[str]


class ValueSuggestion(Link):
    """An album, a person, a camera or the like."""

    attribute: Attribute

    @property
    def title(self) -> str:
        return str(TITLES[self.attribute])

    @property
    def icon(self) -> str:
        return ICONS[self.attribute]


class Suggestions(Struct):
    """`search` is how the whole text reads, and `text` looks for it in titles and descriptions.

    `within` narrow the current selection; `concepts` and `values` start afresh from the whole library.
    """

    search: Link | None
    within: list[Suggestion]
    concepts: list[Suggestion]
    values: list[ValueSuggestion]
    text: Link | None
    looks: Link | None = None  # takes it for a description of the picture, within the current selection


def suggestions(visit: Visit, typed: str, limit: int) -> Suggestions:
    if not typed:
        return Suggestions(None, [], [], [], None)
    afresh = _having(visit, [])
    search = _link(afresh, _read(visit, typed))
    concepts = _concepts(afresh, typed, limit) or _last_word_completed(afresh, typed, limit)
    text = _link(afresh, [Words(typed)])
    return Suggestions(
        search=search if search.count and search.url not in {text.url, *(each.url for each in concepts)} else None,
        within=_concepts(visit, typed, min(limit, _WITHIN)) if visit.query.filters else [],
        concepts=concepts,
        values=_values(afresh, typed) if len(typed) > 1 else [],
        text=text if text.count else None,
        looks=_described(visit, typed),
    )


def _described(visit: Visit, typed: str) -> Link | None:
    """Not for the first word, on which the concepts do better, and which every search would otherwise pay for."""
    if " " not in typed or ":" in typed or not visit.catalogue.can_describe:
        return None
    others = [step for step in visit.query.filters if not isinstance(step, Looks)]
    link = visit.link(describe(visit.catalogue, Looks(typed)), visit.query.having([*others, Looks(typed)]))
    return link if link.count else None


def _having(visit: Visit, filters: list[Filter]) -> Visit:
    return visit.at(narrowed_by_all(visit.catalogue, Query(), filters))


def _read(visit: Visit, typed: str) -> list[Filter]:
    try:
        return interpret(visit.catalogue, typed).filters
    except ValueError:
        return [Words(typed)]  # it is past a limit, which pressing Enter names


def _link(visit: Visit, filters: list[Filter]) -> Link:
    query = _having(visit, filters).query
    return visit.link(" + ".join(describe(visit.catalogue, step) for step in query.filters), query)


def _last_word_completed(visit: Visit, typed: str, limit: int) -> list[Suggestion]:
    """`birds alas` offers Birds + Alaska."""
    earlier, _, last = typed.rpartition(" ")
    if not earlier or last.startswith("-") or role_of(earlier.split()[-1]) not in (None, Role.FILLER):
        return []
    read = _read(visit, earlier)
    found, before = _concepts(_having(visit, read), last, limit), _link(visit, read).label
    for suggestion in found:
        suggestion.label = f"{before} + {suggestion.label}"
    return found


def _values(visit: Visit, typed: str) -> list[ValueSuggestion]:
    found = [(name, tally) for name in NAMED for tally in visit.selection.values(name, _VALUES, typed).values]
    return [
        ValueSuggestion(tally.name, tally.count, visit.narrowed_url(Has(name, tally.name)), name)
        for name, tally in sorted(found, key=lambda one: -one[1].count)[:_VALUES]
    ]


def _concepts(visit: Visit, typed: str, limit: int) -> list[Suggestion]:
    offered = []
    for found in visit.selection.suggest(typed, limit=limit):
        concept = found.concept
        path = visit.catalogue.path(concept.id, concept.facets[0]) if concept.facets else []
        url = visit.narrowed_url(Under(concept.id))
        labels = [above.label for above in path]
        offered.append(Suggestion(concept.label, found.count, url, concept.id, kind_of(concept), labels))
    return offered
