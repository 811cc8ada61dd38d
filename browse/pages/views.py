"""The front page, a photo's and a concept's pages, and the menus that open over them."""

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.utils.translation import gettext

from browse.pages.chart import chart
from browse.pages.photos import map_of
from browse.pages.replies import page, visit_of, wants_fragment
from browse.query.parameters import Filters, OfConcept, OfStep, Paged, Typed
from browse.query.state import Query
from browse.results.concept import concept_detail
from browse.results.listing import page_of
from browse.results.overview import overview
from browse.results.photo import photo_detail
from browse.results.suggestions import suggestions
from browse.results.trail import step_options
from browse.visit import Visit
from pipeline.index.filters import Under


@page
def home(request: HttpRequest) -> HttpResponse:
    visit = Visit.of(request, {})
    found = overview(visit)
    facets = {"what": found.what, "where": found.where, "when": found.when}
    return render(request, "browse/home.html", {"visit": visit, "overview": found, "facets": facets})


@page
def photo(request: HttpRequest, pk: int) -> HttpResponse:
    visit, given = visit_of(request, Paged)
    detail = photo_detail(visit, pk)
    paths = {"what": detail.concepts.what, "where": detail.concepts.where, "when": detail.concepts.when}
    context = {"visit": visit, "detail": detail, "photo": detail.photo, "paths": paths}
    if wants_fragment(request):
        return render(request, "browse/photo_view.html", context)
    return render(request, "browse/photo.html", context | _neighbours(visit, pk, given["cursor"]))


def _neighbours(visit: Visit, pk: int, cursor: str | None) -> dict[str, str]:
    """Links to the grid that the photo was opened from, and to the photos beside it there."""
    links = {"back": visit.url(visit.query, cursor=cursor)}
    shown = page_of(visit, cursor)
    if pk not in shown.ids:
        return links
    place = shown.ids.index(pk)
    beside = [("previous", other, cursor) for other in shown.ids[:place][-1:]]
    if later := shown.ids[place + 1 :]:
        beside.append(("next", later[0], cursor))
    elif shown.next:
        beside.append(("next", page_of(visit, shown.next).ids[0], shown.next))
    return links | {side: visit.url(visit.query, visit.path("photo", other), cursor=at) for side, other, at in beside}


@page
def concept(request: HttpRequest) -> HttpResponse:
    visit = Visit.of(request, {})
    detail = concept_detail(visit, OfConcept.of(request.GET)["term"])
    context = {
        "visit": visit,
        "concept": detail,
        "term": detail.term,
        "chart": chart(detail.timeline, detail.count),
        "map": map_of(visit.at(Query((Under(detail.term),))), detail.extent),
    }
    return render(request, "browse/concept.html", context)


@page
def count(request: HttpRequest) -> HttpResponse:
    return JsonResponse(visit_of(request, Filters)[0].selection.count, safe=False)


@page
def step(request: HttpRequest) -> HttpResponse:
    visit, given = visit_of(request, OfStep)
    if not (options := step_options(visit, given["step"], given["find"])):
        raise Http404
    context = {"visit": visit, "options": options, "number": given["step"], "find": given["find"]}
    template = "browse/step_options.html" if wants_fragment(request) else "browse/step.html"
    return render(request, template, context)


@page
def suggest(request: HttpRequest) -> HttpResponse:
    visit, given = visit_of(request, Typed)
    found = suggestions(visit, given["typed"], given["limit"])
    lists = {gettext("In these photos"): found.within, gettext("In the whole library"): found.concepts}
    context = {"found": found, "lists": lists, "narrowing": bool(visit.query.filters)}
    return render(request, "browse/suggestions.html", context)
