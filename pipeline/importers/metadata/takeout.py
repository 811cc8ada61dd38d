"""Google Takeout's JSON sidecars."""

import re
from datetime import datetime, timedelta

from msgspec import Struct

from pipeline.core.reasons import because
from pipeline.core.records import PhotoRecord
from pipeline.importers.dates import from_unix
from pipeline.importers.decoding import converted, loads
from pipeline.importers.metadata.clock import camera_date
from pipeline.importers.metadata.fields import Position, position

_NOT_AN_ALBUM = re.compile(r"Photos from \d{4}|Untitled(\(\d+\))?")
_WIDEST_ZONE = timedelta(hours=14)


class _Time(Struct):
    timestamp: int = 0


class _Place(Struct):
    latitude: float | None = None
    longitude: float | None = None


class _Person(Struct):
    name: str = ""


class Sidecar(Struct, rename="camel"):
    """A picture's, if it has `photo_taken_time`; or else perhaps an album's."""

    title: str = ""
    description: str | None = None
    photo_taken_time: _Time | None = None
    creation_time: _Time | None = None
    geo_data: _Place | None = None
    geo_data_exif: _Place | None = None
    people: list[_Person] = []
    tags: list[str] = []
    archived: bool = False
    in_locked_folder: bool = False
    trashed: bool = False
    favorited: bool = False
    album_data: Sidecar | None = None

    @property
    def album(self) -> str:
        title = (
            self.album_data.title
            if self.album_data
            else ""
            if self.photo_taken_time or self.creation_time
            else self.title
        )
        return "" if _NOT_AN_ALBUM.fullmatch(title) else title


def parse_sidecar(data: bytes) -> Sidecar:
    return converted(loads(data), Sidecar, because("a Takeout sidecar"))


def read_takeout(sidecar: Sidecar, camera_clock: str) -> PhotoRecord:
    places = (sidecar.geo_data, sidecar.geo_data_exif)
    where = next(filter(None, (position(place.latitude, place.longitude) for place in places if place)), None)
    return PhotoRecord(
        tags=sidecar.tags,
        people=[person.name for person in sidecar.people if person.name],
        description=sidecar.description or "",
        taken=_local_time(_utc(sidecar.photo_taken_time), camera_clock, where),
        uploaded=_utc(sidecar.creation_time),
        lat=where[0] if where else None,
        lon=where[1] if where else None,
        private=sidecar.archived or sidecar.in_locked_folder or sidecar.trashed,
        favourite=sidecar.favorited,
    )


def _utc(time: _Time | None) -> str:
    return camera_date(from_unix(time.timestamp)) if time and 0 < abs(time.timestamp) < 10**10 else ""


def _local_time(utc: str, camera_clock: str, where: Position | None) -> str:
    """Google gives UTC. The camera's clock stands, unless the owner has since moved the date."""
    if not utc:
        return ""
    instant = datetime.fromisoformat(utc)
    if len(camera_clock) == len(utc) and abs(datetime.fromisoformat(camera_clock) - instant) <= _WIDEST_ZONE:
        return camera_clock
    return (instant + timedelta(hours=round(where[1] / 15) if where else 0)).isoformat(" ")
