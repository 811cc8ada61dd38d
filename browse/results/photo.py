"""All that is shown of one photo: its facts, its place in the trees, and photos like it."""

from django.shortcuts import get_object_or_404
from django.urls import reverse
from msgspec import Struct

from browse.query.attribute_values import TITLES, is_within, value_label
from browse.query.narrowing import step_for
from browse.query.state import Query, View
from browse.tiles import Tile, picture_url, tiles_of, web_address
from browse.visit import Link, Visit
from pipeline.core.categories import Facet
from pipeline.core.filings import Ground
from pipeline.index.attributes import FILE_NAME, Attribute
from pipeline.index.filters import Area, Has
from pipeline.index.results import Filing, Node
from pipeline.models import Photo
from pipeline.pictures.thumbnails import Size

_SIMILAR = 12
_NEARBY = 0.02  # degrees


class Crumb(Struct):
    """A concept on a photo's path. With no `tags` it is inferred: from one below it, or the position or the date."""

    label: str
    term: str
    tags: list[str]
    inferred: bool
    url: str
    concept_url: str
    score: float | None  # from 0 to 1: how surely the photo belongs here; none if only a concept below puts it here
    ground: Ground | None  # what puts it here


class Paths(Struct):
    """Each path runs from a root down. `more` are the tags that are in no facet; `seen` come from the picture."""

    what: list[list[Crumb]]
    where: list[list[Crumb]]
    when: list[list[Crumb]]
    more: list[Crumb]
    seen: list[list[Crumb]]


class PhotoDetail(Struct):
    photo: Tile
    description: str
    picture: str | None
    full_size: str | None
    original: str | None  # for admins
    uploaded: str
    lat: float | None
    lon: float | None
    nearby: Link | None
    owner: Link | None
    license: Link | None
    page_url: str | None
    concepts: Paths
    similar: list[Tile]
    file_name: str | None
    albums: list[Link]
    folders: list[Link]
    people: list[Link]
    rating: Link | None
    favourite: Link | None
    camera: Link | None
    lens: Link | None

    @property
    def attributes(self) -> list[tuple[str, list[Link]]]:
        """Those that it has, under their titles."""
        several = {Attribute.ALBUM: self.albums, Attribute.FOLDER: self.folders, Attribute.PERSON: self.people}
        single = (Attribute.RATING, Attribute.FAVOURITE, Attribute.CAMERA, Attribute.LENS)
        links = several | {name: [link] for name in single if (link := getattr(self, name))}
        return [(str(TITLES[name]), listed) for name, listed in links.items() if listed]


def photo_detail(visit: Visit, pk: int) -> PhotoDetail:
    photo = get_object_or_404(Photo.objects.visible(admin=visit.admin), pk=pk)
    links = {attribute: _links(visit, pk, attribute) for attribute in Attribute}
    first = {attribute: next(iter(listed), None) for attribute, listed in links.items()}
    return PhotoDetail(
        photo=tiles_of([photo], visit.catalogue, visit.origin)[0],
        description=photo.description,
        picture=picture_url(photo, Size.LARGE, visit.origin),
        full_size=picture_url(photo, Size.FULL, visit.origin) if photo.path and photo.width else None,
        original=visit.origin + reverse("browse:original", args=[pk]) if visit.admin and photo.path else None,
        uploaded=photo.uploaded,
        lat=photo.lat,
        lon=photo.lon,
        nearby=_nearby(visit, photo),
        owner=first[Attribute.OWNER],
        license=first[Attribute.LICENSE],
        page_url=web_address(photo.page_url),
        concepts=_paths(visit, pk),
        similar=visit.tiles(visit.catalogue.similar(pk, limit=_SIMILAR)),
        file_name=None if FILE_NAME in visit.catalogue.outline.withheld else photo.file_name or None,
        albums=links[Attribute.ALBUM],
        folders=links[Attribute.FOLDER],
        people=links[Attribute.PERSON],
        rating=first[Attribute.RATING],
        favourite=first[Attribute.FAVOURITE],
        camera=first[Attribute.CAMERA],
        lens=first[Attribute.LENS],
    )


def _links(visit: Visit, pk: int, attribute: Attribute) -> list[Link]:
    """To the photos that share each of its values. The folders above its own go without saying."""
    steps = [Has(attribute, value) for value in visit.catalogue.values_of(pk, attribute)]
    own = [step for step in steps if not any(other != step and is_within(other, step) for other in steps)]
    return [visit.link(value_label(step), Query((step,))) for step in own]


def _nearby(visit: Visit, photo: Photo) -> Link | None:
    if photo.lat is None or photo.lon is None:
        return None
    west, east = (round(min(max(photo.lon + side, -180), 180), 4) for side in (-_NEARBY, _NEARBY))
    south, north = (round(min(max(photo.lat + side, -90), 90), 4) for side in (-_NEARBY, _NEARBY))
    around = Query((Area(west, south, east, north),), view=View.GRID if visit.origin else View.MAP)
    return visit.link(f"{photo.lat:.4f}, {photo.lon:.4f}", around)


def _paths(visit: Visit, pk: int) -> Paths:
    filings = visit.catalogue.without_seen.filings(pk)
    filed = {filing.concept.id: filing for filing in filings}
    seen = [filing for filing in visit.catalogue.filings(pk) if filing.concept.id not in filed]
    filed |= {filing.concept.id: filing for filing in seen}
    concept_path = visit.path("concept")

    def crumb(concept: Node, facet: Facet | None = None) -> Crumb:
        filing = filed.get(concept.id)
        # A town that stands under Cities too is scored for how much the photo shows one, not for where it was taken.
        scored = facet != Facet.WHERE or Facet.WHAT not in concept.facets
        return Crumb(
            label=concept.label,
            term=concept.id,
            tags=list(filing.tags) if filing else [],
            inferred=not (filing and filing.tags),
            url=visit.url(Query((step_for(concept, facet),))),
            concept_url=visit.url(Query(), concept_path, term=concept.id),
            score=round(filing.score if scored else 1, 2) if filing else None,
            ground=filing.ground if filing else None,
        )

    def longest(facet: Facet, among: list[Filing] = filings) -> list[list[Crumb]]:
        """A path that another one continues is left out."""
        concepts = [filing.concept for filing in among if filing.concept.offered and facet in filing.concept.facets]
        paths = [[*visit.catalogue.path(concept.id, facet), concept] for concept in concepts]
        passed = {above.id for path in paths for above in path[:-1]}
        kept = sorted((path for path in paths if path[-1].id not in passed), key=lambda path: [n.label for n in path])
        return [[crumb(concept, facet) for concept in path] for path in kept]

    loose = (filing.concept for filing in filings if not (filing.concept.facets and filing.concept.offered))
    # What a tag says already, or something more exact, is not said again.
    only_seen = {
        path[-1].term: path
        for facet in (Facet.WHAT, Facet.WHEN)
        for path in longest(facet, filings + seen)
        if path[-1].ground == Ground.PICTURE
    }
    surest = sorted(only_seen.values(), key=lambda path: -(path[-1].score or 0))
    return Paths(longest(Facet.WHAT), longest(Facet.WHERE), longest(Facet.WHEN), list(map(crumb, loose)), surest)
