"""The page of a selection: its trail, filter panels, timeline, and photos as a grid, in groups or on a map."""

from dataclasses import replace
from http import HTTPStatus
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render

from browse.pages.chart import chart
from browse.pages.dates_form import DatesForm
from browse.pages.replies import page, visit_of, wants_fragment
from browse.pages.sidebar import Sidebar, SidebarParameters
from browse.pages.tools import chosen_dates, tools
from browse.query.notation import write_area
from browse.query.parameters import Paged, offset
from browse.query.state import Query, View, query_string
from browse.results.groups import groups
from browse.results.listing import listing, ways_out
from browse.results.search_notes import search_notes
from browse.results.sight import sight_notes
from browse.results.spread import extent, timeline
from browse.results.trail import trail
from browse.visit import Visit
from pipeline.index.filters import Area, Dates

_MOST_BARS = 240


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
    sent, query = DatesForm.sent(request.GET), visit.query
    context |= _results(visit, given) | {
        "count": visit.selection.count,
        "ways_out": ways_out(visit, steps),
        "search": search_notes(visit),
        "sight": sight_notes(visit),
        "tools": tools(visit),
        "dates": sent if sent.problem else DatesForm.showing(chosen_dates(query)),
        "chart": chart(timeline(visit, _MOST_BARS), visit.selection.count),
        "map": _map(visit) if query.view == View.MAP else None,
        "first_url": visit.url(query),
        "cleared_url": visit.url(query.having([])),
    }
    return render(request, "browse/photos.html", context, status=HTTPStatus.BAD_REQUEST if sent.problem else None)


def _results(visit: Visit, given: dict[str, Any]) -> dict[str, Any]:
    """With every variable that the template asks for: Django takes long to find that one is missing."""
    query, cursor = visit.query, given["cursor"]
    grouped = groups(visit, query.group, given["offset"]) if query.group else None
    if grouped and grouped.groups:
        return {"grouped": grouped, "listing": None, "whence": query.string(), "resumed": False}
    # A photo's page needs these to find its neighbours and the way back.
    whence = query.string(cursor=cursor)
    return {"grouped": None, "listing": listing(visit, cursor), "whence": whence, "resumed": bool(cursor)}


def _map(visit: Visit) -> dict[str, str] | None:
    """The map shows the photos outside a chosen area too, so that another can be chosen."""
    areas = [step for step in visit.query.filters if isinstance(step, Area)]
    anywhere = visit.at(visit.query.having(step for step in visit.query.filters if step not in areas))
    return map_of(anywhere, extent(anywhere), write_area(areas[-1]) if areas else "")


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
