"""Importing a user's, a group's or a search's public photos through Flickr's API."""

import re
import time
from collections.abc import Iterator
from functools import partial
from typing import Any
from urllib.parse import parse_qs, unquote, urlsplit

import msgspec
from pyroaring import BitMap64

from pipeline.core.cleaning import one_line
from pipeline.core.errors import ClassTagError
from pipeline.core.progress import Progress
from pipeline.importers.entries import checked
from pipeline.importers.flickr.client import Client
from pipeline.importers.flickr.replies import EXTRAS, PhotoList, parse_photo
from pipeline.importers.kinds import SourceKind
from pipeline.importers.report import BadRecord, ImportReport
from pipeline.importers.store import PhotoWriter

MAX_RESULTS = 4000  # of one search; after that its pages repeat, with no error
_PAGE = 250  # the most that a search with positions gives
_ADDRESS = re.compile(r"https?://(?:www\.)?flickr\.com/(?:(photos|people|groups)/([^/?#]+)(?:/pool)?|search)/?(\?.*)?")
_NSID = re.compile(r"\d+@N\d+")


def import_flickr(location: str, report: ImportReport, progress: Progress) -> None:
    what, name = _target(one_line(location))
    client, seen = Client(), BitMap64()
    store = PhotoWriter(SourceKind.FLICKR_API, f"flickr:{what}:{name}", report, f"Flickr {what} {name}")
    for page, total in _pages(client, what, name, report):
        entries = []
        for item in page.photo:
            try:
                found = parse_photo(item)
                if found is None:
                    report.videos += 1
                elif (number := _number(found.id)) not in seen:
                    seen.add(number)
                    entries.append(checked(found, partial(report.warn, f"Flickr photo {found.id}")))
            except BadRecord as error:
                report.skip(location, error)
        store.put(entries)
        progress(min(len(seen) / max(total, 1), 1))


def _target(location: str) -> tuple[str, str]:
    """A page's address only names what to ask the API for; it is never fetched."""
    _, what, name = [*location.split(":", 2), "", ""][:3]
    if match := _ADDRESS.fullmatch(location):
        query = parse_qs(urlsplit(location).query)
        what = {"photos": "user", "people": "user", "groups": "group", None: "search"}[match[1]]
        name = unquote(match[2]) if match[2] else (query.get("text") or query.get("q") or [""])[0]
    if what not in ("user", "group", "search") or not name:
        raise ClassTagError(
            f"{location} cannot be imported. Give a path, flickr:user:NAME, flickr:group:NAME or flickr:search:WORDS."
        )
    return what, one_line(name)


def _pages(client: Client, what: str, name: str, report: ImportReport) -> Iterator[tuple[PhotoList, int]]:
    """Each page, with the number of photos in all."""
    if what == "group":
        fetch = partial(_fetch, client, "flickr.groups.pools.getPhotos", group_id=_nsid(client, what, name))
        first = fetch(page=1)
        yield from ((page, first.total or 0) for page in _following(first, fetch))
        return
    query = {"user_id": _nsid(client, what, name)} if what == "user" else {"text": name}
    periods, total = [(1, int(time.time()) + 86_400)], 0
    while periods:
        start, end = periods.pop()
        fetch = partial(_fetch, client, "flickr.photos.search", min_upload_date=start, max_upload_date=end, **query)
        first = fetch(page=1)
        found = first.total or 0
        total = total or found
        if found > MAX_RESULTS and end - start > 1:
            # The halves share a second, whichever way Flickr treats the bounds.
            periods += [(start, (start + end) // 2), ((start + end) // 2, end)]
            continue
        if found > MAX_RESULTS:
            report.warn(name, f"Flickr gives only {MAX_RESULTS:,} of the {found:,} photos uploaded in one second")
        yield from ((page, total) for page in _following(first, fetch))


def _following(first: PhotoList, fetch: partial[PhotoList]) -> Iterator[PhotoList]:
    yield first
    earlier = {str(first.photo[:1])}
    for number in range(2, first.pages + 1):
        page = fetch(page=number)
        if str(page.photo[:1]) in earlier:
            return
        earlier.add(str(page.photo[:1]))
        yield page


def _fetch(client: Client, method: str, **arguments: Any) -> PhotoList:
    reply = client.call(method, extras=EXTRAS, per_page=_PAGE, **arguments)
    try:
        return msgspec.convert(reply.get("photos"), PhotoList, strict=False)
    except msgspec.ValidationError as error:
        raise ClassTagError(f"Flickr's reply is not a list of photos: {error}.") from error


def _nsid(client: Client, what: str, name: str) -> str:
    if _NSID.fullmatch(name):
        return name
    method, folder = ("lookupUser", "photos") if what == "user" else ("lookupGroup", "groups")
    found = client.call(f"flickr.urls.{method}", url=f"https://www.flickr.com/{folder}/{name}/").get(what)
    if not isinstance(found, dict) or "id" not in found:
        raise ClassTagError(f"Flickr knows no {what} called {name}.")
    return str(found["id"])


def _number(photo_id: str | int) -> int:
    if not re.fullmatch(r"[0-9]{1,18}", str(photo_id)):
        raise BadRecord(f"{photo_id!r} is not a Flickr id")
    return int(photo_id)
