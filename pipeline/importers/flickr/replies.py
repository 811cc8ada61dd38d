"""The photo lists that Flickr's API answers with. Any number in them may come as a string."""

from typing import Any

from msgspec import Struct

from pipeline.core.records import PhotoRecord
from pipeline.importers.decoding import converted, coordinates
from pipeline.importers.flickr.markup import plain_text
from pipeline.importers.report import Warn

EXTRAS = (
    "description,license,date_upload,date_taken,owner_name,geo,tags,machine_tags,media,safety_level,url_l,url_c,url_m"
)
_LICENSES = [
    "All rights reserved",
    *(f"CC {terms} 2.0" for terms in ("BY-NC-SA", "BY-NC", "BY-NC-ND", "BY", "BY-SA", "BY-ND")),
    *("No known copyright restrictions", "United States government work", "CC0", "Public Domain Mark"),
    *(f"CC {terms} 4.0" for terms in ("BY", "BY-SA", "BY-ND", "BY-NC", "BY-NC-SA", "BY-NC-ND")),
]
# How much of the date is meant, by its granularity: a month, a year, about a year.
_KNOWN_LENGTH = {4: len("2015-07"), 6: len("2015"), 8: len("2015")}


class PhotoList(Struct):
    photo: list[Any] = []
    pages: int = 0
    total: int | None = 0


class _Photo(Struct):
    id: str | int
    owner: str = ""
    ownername: str | int = ""
    title: str | int = ""
    description: dict[str, str | int] | str = ""
    tags: str | int = ""
    datetaken: str | None = ""
    datetakenunknown: int = 0
    datetakengranularity: int = 0
    dateupload: str | int = ""
    latitude: float | str = 0
    longitude: float | str = 0
    accuracy: int = 0
    license: int = -1
    media: str = "photo"
    ispublic: int = 1
    safety_level: int = 0
    url_l: str = ""
    url_c: str = ""
    url_m: str = ""


def parse_photo(item: Any, warn: Warn) -> PhotoRecord | None:
    """None for a video."""
    photo = converted(item, _Photo)
    if photo.media == "video":
        return None
    description = photo.description.get("_content", "") if isinstance(photo.description, dict) else photo.description
    # An unknown date is filled in with the time of upload.
    taken = "" if photo.datetakenunknown else photo.datetaken or ""
    lat, lon = coordinates(photo.latitude, photo.longitude, warn) if photo.accuracy else (None, None)
    return PhotoRecord(
        id=str(photo.id),
        tags=str(photo.tags).split(),
        owner=str(photo.ownername or photo.owner),
        title=str(photo.title),
        description=plain_text(str(description)),
        taken=taken[: _KNOWN_LENGTH.get(photo.datetakengranularity)],
        uploaded=str(photo.dateupload),
        lat=lat,
        lon=lon,
        license=_LICENSES[photo.license] if 0 <= photo.license < len(_LICENSES) else "",
        url=photo.url_l or photo.url_c or photo.url_m,
        page_url=f"https://www.flickr.com/photos/{photo.owner}/{photo.id}/",
        private=not photo.ispublic or photo.safety_level != 0,
    )
