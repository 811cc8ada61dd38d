"""Photos as grids show them, read from the database so that a removed or private one never shows."""

import re
import zlib
from bisect import bisect
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import batched, filterfalse, pairwise
from operator import attrgetter
from typing import NamedTuple

from django.utils.translation import gettext
from msgspec import Struct

from browse.paths import path_pattern
from pipeline.core.categories import Facet
from pipeline.core.filings import Ground
from pipeline.exporters.photos import nameless_key
from pipeline.index.attributes import FILE_NAME, Attribute
from pipeline.index.catalogue import Catalogue
from pipeline.index.results import Node
from pipeline.models import Photo
from pipeline.models.prepared import PreparedQuery
from pipeline.pictures.thumbnails import Size

# The styles have a class for each of these shapes, in tenths of the height, and for each tint.
_SHAPES = (6, 7, 8, 10, 12, 13, 15, 18, 22, 30)
_BETWEEN_SHAPES = [(narrower + wider) / 2 for narrower, wider in pairwise(_SHAPES)]
_TINTS = 8
_WORDS_IN_A_NAME = 3
_WORDS_IN_A_CAPTION = 8
_MOST_TAGS_READ = 100
_HOMES = (*Facet, None)
_DIGIT = re.compile(r"\d")
_KEYS_AT_ONCE = 500
_PATH_NAMES = {Attribute.FOLDER, FILE_NAME}


class _Row(NamedTuple):
    """What a tile needs of a `Photo`, which takes longer to make."""

    id: int
    key: str
    title: str
    owner: str
    taken: str
    tags: str
    path: str
    stamp: str
    url: str
    width: int
    height: int
    private: bool


class Tile(Struct):
    """A photo in brief. `id` is the site's number for it, and `key` its id in the source that it came from.

    `name` and `caption` are for display: the title and the tags, or with no title, what it shows and where.
    """

    id: int
    key: str
    title: str
    owner: str
    taken: str
    tags: list[str]
    private: bool
    thumbnail: str | None
    width: int | None
    height: int | None
    url: str
    name: str
    caption: str

    @property
    def classes(self) -> str:
        tenths = 10 * self.width / self.height if self.width and self.height else 13
        shape = _SHAPES[bisect(_BETWEEN_SHAPES, tenths)]
        kind = "blank" if not self.thumbnail else "local" if self.thumbnail.startswith("/") else "remote"
        return f"{kind} shape-{shape} tint-{zlib.crc32((self.owner or self.name).encode()) % _TINTS}"


def tiles(ids: Iterable[int], *, admin: bool, catalogue: Catalogue | None = None, origin: str = "") -> list[Tile]:
    """In the order given. With an `origin` their links are absolute, for the API."""
    ids = list(map(int, ids))
    parts = batched(ids, _KEYS_AT_ONCE, strict=False)
    photos = {row[0]: _Row._make(row) for part in parts for row in _photos_by_key(len(part), admin).rows(part)}
    return tiles_of([photos[pk] for pk in ids if pk in photos], catalogue, origin)


@lru_cache(maxsize=256)
def _photos_by_key(count: int, admin: bool) -> PreparedQuery:
    return PreparedQuery(Photo.objects.visible(admin=admin).filter(pk__in=range(count)).values_list(*_Row._fields))


def tiles_of(photos: Sequence[Photo | _Row], catalogue: Catalogue | None = None, origin: str = "") -> list[Tile]:
    untitled = [photo.id for photo in photos if not photo.title and photo.tags.count("\n") < _MOST_TAGS_READ]
    concepts = dict(zip(untitled, catalogue.without_seen.concepts_of(untitled), strict=True)) if catalogue else {}
    shows_paths = catalogue is not None and not catalogue.outline.withheld & _PATH_NAMES
    url = path_pattern("browse:api:photo" if origin else "browse:photo").format
    found = []
    for photo in photos:
        pk, title, tags = photo.id, photo.title, photo.tags.split("\n") if photo.tags else []
        name, words = (title, tags) if title else _named(tags, concepts.get(pk))
        found.append(
            Tile(
                id=pk,
                key=photo.key if shows_paths else nameless_key(photo),
                title=title,
                owner=photo.owner,
                taken=photo.taken,
                tags=tags,
                private=photo.private,
                thumbnail=picture_url(photo, Size.GRID, origin),
                width=photo.width or None,
                height=photo.height or None,
                url=origin + url(pk),
                name=name or _seen(pk, catalogue) or gettext("Untitled photo"),
                caption=" · ".join(words[:_WORDS_IN_A_CAPTION]),
            )
        )
    return found


def _named(tags: list[str], concepts: list[Node] | None) -> tuple[str, list[str]]:
    """A name for a photo with no title, and the words that are left for its caption.

    Concepts read better than the squashed tags and camera names that they were made from.
    """
    subjects = words = tags
    if concepts is not None:
        labels: dict[Facet | None, list[str]] = {facet: [] for facet in _HOMES}
        # Seeded concepts are the broad ones.
        for concept in sorted(concepts, key=attrgetter("seeded")):
            labels[concept.facets[0] if concept.facets else None].append(concept.label)
        what, where, when, more = labels.values()
        subjects, words = _without_digits(what) or where[:1] or more, [*where, *what, *when, *more]
    name = _without_digits(subjects)[:_WORDS_IN_A_NAME]
    return ", ".join(name), list(filterfalse(name.__contains__, words))


def _seen(photo: int, catalogue: Catalogue | None) -> str:
    """Said to be seen, so that it is not taken for the photo's own words."""
    if not catalogue or not catalogue.outline.snapshot.sightings:
        return ""
    seen = sorted((one for one in catalogue.filings(photo) if one.ground == Ground.PICTURE), key=lambda one: -one.score)
    concepts = [one.concept for one in seen if one.concept.offered and one.concept.facets]
    broad = {above.id for concept in concepts for above in catalogue.path(concept.id, concept.facets[0])}
    labels = [concept.label for concept in concepts if concept.id not in broad][:_WORDS_IN_A_NAME]
    return gettext("Seen: {things}").format(things=", ".join(labels)) if labels else ""


def _without_digits(words: list[str]) -> list[str]:
    """A word with a digit in it is nearly always a lens, a camera or a date, whatever it was classified as."""
    return list(filterfalse(_DIGIT.search, words))


def picture_url(photo: Photo | _Row, size: Size, origin: str) -> str | None:
    if not photo.path:
        return web_address(photo.url)
    # The version lets browsers keep a picture until its file changes.
    return f"{origin}{path_pattern('browse:picture', size).format(photo.id)}?v={zlib.crc32(photo.stamp.encode()):x}"


def web_address(imported: str) -> str | None:
    """Importers refuse other schemes too, but a `javascript:` link must not rest on that alone."""
    return imported if imported.lower().startswith(("http://", "https://")) else None
