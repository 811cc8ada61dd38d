"""The read API: the same answers as the pages show, as JSON. The docstrings are its documentation."""

from django.http import Http404
from msgspec import Struct
from rest_framework.fields import CharField, IntegerField

from browse.api.endpoint import Given, endpoint
from browse.query import parameters
from browse.query.notation import read_area
from browse.query.parameters import Choice, Filters, Parameters, ParsedText, limit, offset, search_text
from browse.results import concept, groups, listing, overview, photo, spread, suggestions, trail
from browse.results.facets import Facets, Panel, Value
from browse.results.search_notes import SearchNotes, search_notes
from browse.results.trail import Step
from browse.visit import Link, Visit
from pipeline.index.filters import WORLD

_WIDTH = 25


class Trees(Struct):
    what: list[Value]
    where: list[Value]
    when: list[Value]


class Results(listing.Listing):
    """`trail` has a step for each filter, and `search` says how `q` was read.

    `ways_out` says what to change if there are no photos.
    """

    facets: Trees
    trail: list[Step]
    ways_out: list[Link]
    search: SearchNotes | None


class BranchPage(Struct):
    values: list[Value]
    next: str | None


class _Browse(parameters.Paged):
    limit = limit(listing.PAGE_SIZE, most=500)


class _Branch(Filters):
    facet = Choice(Panel, help_text="A tree, or one of the flat lists.")
    parent = CharField(default="", help_text="The term or folder whose children to list; without it, the roots.")  # type: ignore[assignment]
    find = search_text("Only the names that have a word which starts so, at any depth below the parent.")
    limit = limit(50, most=1000)
    offset = offset()


class _Timeline(Filters):
    bars = IntegerField(default=120, min_value=1, max_value=400, help_text="Bars are years if months would be more.")


class _Map(Filters):
    bounds = ParsedText(read_area, required=False, help_text="What the map shows: `west,south,east,north`.")
    across = IntegerField(default=16, min_value=1, max_value=32, help_text="The most clusters along its longer side.")


@endpoint(_Browse)
def browse(visit: Visit, given: Given) -> Results:
    """The photos that pass all the filters, a page at a time, and the three facets counted among them."""
    found = listing.listing(visit, given["cursor"], given["limit"])
    facets, steps = Facets(visit, _WIDTH), trail.trail(visit)
    trees = Trees(*(facets.branch(panel).values for panel in (Panel.WHAT, Panel.WHERE, Panel.WHEN)))
    return Results(
        found.count, found.photos, found.next, trees, steps, listing.ways_out(visit, steps), search_notes(visit)
    )


@endpoint(_Branch)
def browse_branch(visit: Visit, given: Given) -> BranchPage:
    """One branch of a facet; or More tags, the albums, people, cameras and so on, or what photos lack."""
    panel, parent, stop = given["facet"], given["parent"], given["offset"] + given["limit"]
    found = Facets(visit, _WIDTH, {(panel, parent): stop}).branch(panel, parent, given["find"])
    kept = {name: given[name] for name in ("facet", "parent", "find", "limit")}
    following = visit.url(visit.query, visit.path("branch"), **kept, offset=stop)
    goes_on = (found.more or len(found.values) > stop) and stop <= parameters.LONGEST_BRANCH
    return BranchPage(found.values[given["offset"] : stop], following if goes_on else None)


@endpoint(parameters.Grouped)
def browse_groups(visit: Visit, given: Given) -> groups.Groups:
    """The selection divided by a facet's branches, with a few photos of each."""
    return groups.groups(visit, given["group"], given["offset"])


@endpoint(parameters.OfStep)
def browse_step(visit: Visit, given: Given) -> trail.StepOptions:
    """How one concept of the trail can be widened, joined by an alternative, or excluded."""
    if not (options := trail.step_options(visit, given["step"], given["find"])):
        raise Http404
    return options


@endpoint(_Timeline)
def browse_timeline(visit: Visit, given: Given) -> spread.Timeline:
    """When the selection's photos were taken, by year, month or day."""
    return spread.timeline(visit, given["bars"])


@endpoint(_Map)
def browse_map(visit: Visit, given: Given) -> spread.Clusters:
    """Where the selection's photos were taken, in clusters."""
    return spread.clusters(visit, given.get("bounds", WORLD), given["across"])


@endpoint(parameters.Typed)
def browse_suggestions(visit: Visit, given: Given) -> suggestions.Suggestions:
    """Concepts for what has been typed, by their names and synonyms, with typos forgiven."""
    return suggestions.suggestions(visit, given["typed"], given["limit"])


@endpoint(Parameters)
def library_overview(visit: Visit, given: Given) -> overview.Overview:
    """What the front page shows."""
    return overview.overview(visit)


@endpoint(Parameters)
def photo_detail(visit: Visit, given: Given, pk: int) -> photo.PhotoDetail:
    """A photo, with its paths in the three facets and the photos most like it."""
    return photo.photo_detail(visit, pk)


@endpoint(parameters.OfConcept)
def concept_detail(visit: Visit, given: Given) -> concept.ConceptDetail:
    """A concept: its relatives and spellings, how sure its category is and why, and where and when it gathers."""
    return concept.concept_detail(visit, given["term"])
