"""Photos as grids show them, read from the database so that a removed or private one never shows."""

import re
import zlib
from collections.abc import Iterable

from django.urls import reverse
from django.utils.translation import gettext
from msgspec import Struct

from pipeline.core.categories import Facet
from pipeline.exporters.photos import nameless_key
from pipeline.index.attributes import FILE_NAME, Attribute
from pipeline.index.catalogue import Catalogue
from pipeline.models import Photo
from pipeline.pictures.thumbnails import Size

# The styles have a class for each of these shapes, in tenths of the height, and for each tint.
_SHAPES = (6, 7, 8, 10, 12, 13, 15, 18, 22, 30)
_TINTS = 8
_WORDS_IN_A_NAME = 3
_WORDS_IN_A_CAPTION = 8
_MOST_TAGS_READ = 100
_HOMES = [*((facet,) for facet in Facet), ()]
_DIGIT = re.compile(r"\d")
_COLUMNS = ("key", "title", "owner", "taken", "tags", "path", "stamp", "url", "width", "height", "private")
_PATH_NAMES = {Attribute.FOLDER, FILE_NAME}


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
        shape = min(_SHAPES, key=lambda shape: abs(shape - tenths))
        kind = "blank" if not self.thumbnail else "local" if self.thumbnail.startswith("/") else "remote"
        return f"{kind} shape-{shape} tint-{zlib.crc32((self.owner or self.name).encode()) % _TINTS}"


def tiles(ids: Iterable[int], *, admin: bool, catalogue: Catalogue | None = None, origin: str = "") -> list[Tile]:
    """In the order given. With an `origin` their links are absolute, for the API."""
    ids = list(ids)
    photos = Photo.objects.visible(admin=admin).only(*_COLUMNS).in_bulk(ids)
    return [tile_of(photos[pk], catalogue, origin) for pk in ids if pk in photos]


def tile_of(photo: Photo, catalogue: Catalogue | None, origin: str) -> Tile:
    name, caption = _words(photo, catalogue)
    return Tile(
        id=photo.pk,
        key=photo.key if catalogue and not catalogue.outline.withheld & _PATH_NAMES else nameless_key(photo),
        title=photo.title,
        owner=photo.owner,
        taken=photo.taken,
        tags=photo.tag_list,
        private=photo.private,
        thumbnail=picture_url(photo, Size.GRID, origin),
        width=photo.width or None,
        height=photo.height or None,
        url=origin + reverse("browse:api:photo" if origin else "browse:photo", args=[photo.pk]),
        name=name,
        caption=caption,
    )


def _words(photo: Photo, catalogue: Catalogue | None) -> tuple[str, str]:
    """Concepts read better than the squashed tags and camera names that they were made from."""
    words = photo.tag_list
    if photo.title:
        return photo.title, " · ".join(words[:_WORDS_IN_A_CAPTION])
    subjects = words
    if catalogue and len(words) <= _MOST_TAGS_READ:
        concepts = [filing.concept for filing in catalogue.filings(photo.pk) if filing.concept.offered]
        # Seeded concepts are the broad ones.
        concepts.sort(key=lambda concept: concept.seeded)
        what, where, when, more = ([each.label for each in concepts if each.facets[:1] == one] for one in _HOMES)
        subjects, words = _without_digits(what) or where[:1] or more, [*where, *what, *when, *more]
    name = _without_digits(subjects)[:_WORDS_IN_A_NAME]
    caption = [word for word in words if word not in name][:_WORDS_IN_A_CAPTION]
    return ", ".join(name) or gettext("Untitled photo"), " · ".join(caption)


def _without_digits(words: list[str]) -> list[str]:
    """A word with a digit in it is nearly always a lens, a camera or a date, whatever it was classified as."""
    return [word for word in words if not _DIGIT.search(word)]


def picture_url(photo: Photo, size: Size, origin: str) -> str | None:
    if not photo.path:
        return web_address(photo.url)
    # The version lets browsers keep a picture until its file changes.
    return f"{origin}{reverse('browse:picture', args=[photo.pk, size])}?v={zlib.crc32(photo.stamp.encode()):x}"


def web_address(imported: str) -> str | None:
    """Importers refuse other schemes too, but a `javascript:` link must not rest on that alone."""
    return imported if imported.lower().startswith(("http://", "https://")) else None
