"""Serving the base map: its tiles, and the names to write on it. Neither tells anything of the library."""

import numpy as np
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.cache import cache_control
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_safe

from browse.maps import outlines
from browse.pages.replies import page
from browse.query.notation import read_area
from browse.query.parameters import Parameters, ParsedText
from pipeline.knowledge.gazetteer import gazetteer
from pipeline.knowledge.places import Level

_A_MONTH = 30 * 24 * 60 * 60
_NAMES = 80
# The widest view, in degrees, in which regions and then towns are named in place of what holds them.
_REGIONS_BELOW = 50
_TOWNS_BELOW = 25


class _Bounds(Parameters):
    bounds = ParsedText(read_area)


@require_safe
@gzip_page
@cache_control(max_age=_A_MONTH)
def tile(request: HttpRequest, zoom: int, x: int, y: int) -> HttpResponse:
    if zoom > outlines.DEEPEST_ZOOM or max(x, y) >= 2**zoom:
        raise Http404
    return HttpResponse(outlines.tile(zoom, x, y), "image/svg+xml")


@page
def names(request: HttpRequest) -> HttpResponse:
    """The most populous places in view, of the size that suits it."""
    view = _Bounds.of(request.GET)["bounds"]
    width = (view.east - view.west) % 360 or 360
    level = Level.TOWN if width < _TOWNS_BELOW else Level.REGION if width < _REGIONS_BELOW else Level.COUNTRY
    known = gazetteer()
    rows = known.rows
    across = (rows["lon"] - view.west) % 360 <= width
    seen = np.flatnonzero((rows["level"] == level) & across & (rows["lat"] > view.south) & (rows["lat"] < view.north))
    places = map(known.place, seen[np.argsort(rows["population"][seen])[::-1][:_NAMES]].tolist())
    listed = [{"name": place.name, "lat": place.lat, "lon": place.lon} for place in places]
    return JsonResponse({"towns": level == Level.TOWN, "places": listed})
