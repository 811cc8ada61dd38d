"""The page of a selection: its trail, filter panels, timeline, and photos as a grid, in groups or on a map."""

from dataclasses import dataclass, replace
from http import HTTPStatus
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render
from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _

from browse.api.download import MOST_PHOTOS
from browse.pages.chart import chart
from browse.pages.dates_form import DatesForm
from browse.pages.replies import page, visit_of, wants_fragment
from browse.pages.sidebar import Sidebar, SidebarParameters
from browse.query.notation import write_area
from browse.query.parameters import Paged, offset
from browse.query.state import Query, View, query_string
from browse.results.groups import groups
from browse.results.listing import listing, ways_out
from browse.results.search_notes import search_notes
from browse.results.sight import sight_notes
from browse.results.spread import extent, placed, timeline
from browse.results.trail import trail
from browse.visit import Visit
from pipeline.core.categories import Facet
from pipeline.index.filters import Area, Dates
from pipeline.index.results import Order

_MOST_BARS = 240
_SORTS = {Order.RELEVANCE: _("Best mix"), Order.NEWEST: _("Newest first"), Order.OLDEST: _("Oldest first")}
_GROUPINGS = {None: _("No groups"), Facet.WHAT: _("By what"), Facet.WHERE: _("By where"), Facet.WHEN: _("By when")}
_DOWNLOADS = {"csv": _("List as CSV"), "jsonl": _("List as JSON Lines")}


class _Results(Paged):
    offset = offset()

    @classmethod
    def of(cls, query_string: QueryDict) -> dict[str, Any]:
        """The dates are as the Dates form has read them, and left out if it could not."""
        read = DatesForm.showing(DatesForm.sent(query_string).dates or Dates())
        if (read.start, read.end) != (query_string.get("from", ""), query_string.get("to", "")):
            query_string = query_string.copy()
            query_string["from"], query_string["to"] = read.start, read.end
        return super().of(query_string)


@dataclass(frozen=True)
class Option:
    label: str | Promise
    url: str
    current: bool


@dataclass(frozen=True)
class Menu:
    icon: str
    label: str | Promise
    options: list[Option]


@page
def photos(request: HttpRequest) -> HttpResponse:
    visit, given = visit_of(request, _Results)
    if wants_fragment(request) and (given["cursor"] or given["offset"]):
        return render(request, "browse/results.html", _results(visit, given))
    steps = trail(visit)
    sidebar = Sidebar(visit, steps, SidebarParameters.of(request.GET))
    context = {"visit": visit, "steps": steps, "sidebar": sidebar, "sections": sidebar.sections()}
    if wants_fragment(request):
        response = render(request, "browse/sidebar.html", context)
        response["Content-Location"] = request.path + query_string(visit.query.pairs() + sidebar.pairs())
        return response
    context |= (
        _results(visit, given) | _controls(visit) | {"ways_out": ways_out(visit, steps), "search": search_notes(visit)}
    )
    context["sight"] = sight_notes(visit)
    context |= _map(visit) if visit.query.view == View.MAP else {}
    if (sent := DatesForm.sent(request.GET)).problem:
        return render(request, "browse/photos.html", context | {"dates": sent}, status=HTTPStatus.BAD_REQUEST)
    return render(request, "browse/photos.html", context)


def _results(visit: Visit, given: dict[str, Any]) -> dict[str, Any]:
    query, cursor = visit.query, given["cursor"]
    grouped = groups(visit, query.group, given["offset"]) if query.group else None
    if grouped and grouped.groups:
        return {"grouped": grouped, "whence": query.string()}
    # A photo's page needs these to find its neighbours and the way back.
    whence = query.string(cursor=cursor)
    return {"listing": listing(visit, cursor), "whence": whence, "resumed": bool(cursor)}


def _controls(visit: Visit) -> dict[str, Any]:
    query = visit.query

    def option(label: str | Promise, **change: Any) -> Option:
        changed = replace(query, **change)
        return Option(label, visit.url(changed), changed == query)

    plain, download = Query(query.filters), visit.path("api:download")
    downloads = [Option(label, visit.url(plain, download, type=kind), False) for kind, label in _DOWNLOADS.items()]
    dates = next((step for step in query.filters if isinstance(step, Dates)), Dates())
    return {
        "count": visit.selection.count,
        "placed": placed(visit),
        "views": {"grid": option(_("Grid"), view=View.GRID), "map": option(_("Map"), view=View.MAP)},
        "menus": [
            Menu("groups", _("Group"), [option(label, group=facet) for facet, label in _GROUPINGS.items()]),
            Menu("sort", _("Sort"), [option(label, sort=order) for order, label in _SORTS.items()]),
            *([Menu("download", _("Download"), downloads)] if visit.selection.count <= MOST_PHOTOS else []),
        ],
        "first_url": visit.url(query),
        "cleared_url": visit.url(query.having([])),
        "chart": chart(timeline(visit, _MOST_BARS), visit.selection.count),
        "dates": DatesForm.showing(dates),
        "undated_pairs": query.without(dates).pairs(),
    }


def _map(visit: Visit) -> dict[str, Any]:
    """The map shows the photos outside a chosen area too, so that another can be chosen."""
    areas = [step for step in visit.query.filters if isinstance(step, Area)]
    anywhere = visit.at(visit.query.having(step for step in visit.query.filters if step not in areas))
    return {"map": map_of(anywhere, extent(anywhere), write_area(areas[-1]) if areas else "")}


def map_of(visit: Visit, bounds: str | None, area: str = "") -> dict[str, str] | None:
    """What the script needs to draw a selection's map; None if no photo has a position."""
    if not bounds:
        return None
    return {
        "bounds": area or bounds,
        "area": area,
        "clusters": visit.url(Query(visit.query.filters), visit.path("api:map")),
        "photos": visit.url(replace(visit.query, view=View.MAP)),
        "tiles": settings.MAP_TILES,
        "credit": settings.MAP_CREDIT,
    }
