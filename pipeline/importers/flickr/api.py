"""Importing a user's, a group's or a search's public photos through Flickr's API."""

import re
import time
from collections.abc import Iterator
from functools import partial
from typing import Any
from urllib.parse import parse_qsl, unquote, urlencode, urlsplit

import msgspec
from pyroaring import BitMap64

from pipeline.core.cleaning import one_line
from pipeline.core.errors import ClassTagError
from pipeline.core.progress import Progress
from pipeline.core.reasons import because, cause_of
from pipeline.core.records import PhotoRecord
from pipeline.core.source_kinds import SourceKind
from pipeline.importers.checks import checked
from pipeline.importers.flickr.client import Client
from pipeline.importers.flickr.replies import EXTRAS, PhotoList, parse_photo
from pipeline.importers.records import RecordWriter, statement_of
from pipeline.importers.report import BadRecord, ImportReport, LeftOut
from pipeline.importers.sources import ImportedSource

MAX_RESULTS = 4000  # of one search; after that its pages repeat, with no error
_PAGE = 250  # the most that a search with positions gives
_MOST_REPEATS = 3
_ADDRESS = re.compile(r"https?://(?:www\.)?flickr\.com/(?:(photos|people|groups)/([^/?#]+)(?:/pool)?|search)/?(\?.*)?")
_NSID = re.compile(r"\d+@N\d+")
# What a search page's address shares with the API, and what only arranges the page.
_FILTERS = (
    *("text", "tags", "tag_mode", "user_id", "group_id", "license", "is_commons", "content_types", "has_geo"),
    *("min_taken_date", "max_taken_date", "min_upload_date", "max_upload_date"),
)
_PRESENTATION = ("view_all", "sort", "advanced", "media", "safe_search", "page")


def import_flickr(location: str, report: ImportReport, progress: Progress) -> None:
    listing = FlickrListing(location, report, progress)
    writer, listed = RecordWriter(ImportedSource(SourceKind.FLICKR_API, listing.location, listing.name), report), set()
    for records in listing:
        statements = []
        for record in records:
            listed.add(record.id)
            try:
                statements.append(statement_of(checked(record, partial(report.warn, f"Flickr photo {record.id}"))))
            except BadRecord as error:
                report.skip(location, error)
        writer.put(statements)
    # Its owner has deleted it, or made it private.
    if listing.complete and not report.skipped:
        writer.withdraw_all_but(listed)


class FlickrListing:
    """The photos of a user, a group or a search, a page at a time and each once."""

    def __init__(self, location: str, report: ImportReport, progress: Progress) -> None:
        self._what, self._whose = _target(one_line(location))
        self.location, self.name = f"flickr:{self._what}:{self._whose}", f"Flickr {self._what} {self._whose}"
        self.complete = False  # once all that Flickr says it has has been seen
        self._report, self._progress = report, progress
        self._seen, self._total = BitMap64(), 0
        self._client = Client(self._tell_progress)

    def __iter__(self) -> Iterator[list[PhotoRecord]]:
        for page in self._pages():
            yield [record for record in map(self._new_record, page.photo) if record]
            self._tell_progress()
        self.complete = len(self._seen) >= self._total
        if not self.complete:
            cause = because(
                "Flickr gave only {given:,} of its {total:,} photos; import again for the rest",
                given=len(self._seen),
                total=self._total,
            )
            self._report.warn(self.location, cause)

    def _tell_progress(self) -> None:
        self._progress(min(len(self._seen) / max(self._total, 1), 1))

    def _new_record(self, item: Any) -> PhotoRecord | None:
        try:
            record = parse_photo(item, partial(self._report.warn, self.location))
            number = _number(item["id"])
        except BadRecord as error:
            self._report.skip(self.location, error)
            return None
        if number in self._seen:
            return None
        self._seen.add(number)
        self._report.leave_out(LeftOut.VIDEO, record is None)
        return record

    def _pages(self) -> Iterator[PhotoList]:
        if self._what == "group":
            group = _nsid(self._client, "group", self._whose)
            fetch = partial(_fetch, self._client, "flickr.groups.pools.getPhotos", group_id=group)
            first = fetch(page=1)
            self._total = first.total or 0
            yield from _following(first, fetch)
            return
        query = self._query()
        earliest, latest = query.pop("min_upload_date", ""), query.pop("max_upload_date", "")
        periods = [(int(earliest or 1), int(latest or time.time() + 86_400))]
        search = partial(_fetch, self._client, "flickr.photos.search", **query)
        while periods:
            start, end = periods.pop()
            fetch = partial(search, min_upload_date=start, max_upload_date=end)
            first = fetch(page=1)
            self._total = self._total or first.total or 0
            if (first.total or 0) > MAX_RESULTS and end - start > 1:
                # The halves share a second, whichever way Flickr treats the bounds.
                periods += [(start, (start + end) // 2), ((start + end) // 2, end)]
            else:
                yield from _following(first, fetch)

    def _query(self) -> dict[str, str]:
        if self._what == "user":
            return {"user_id": _nsid(self._client, "user", self._whose)}
        return _filters(self._whose[1:]) if self._whose.startswith("?") else {"text": self._whose}


def _target(location: str) -> tuple[str, str]:
    """A page's address only names what to ask the API for; it is never fetched."""
    _, what, name = [*location.split(":", 2), "", ""][:3]
    if (match := _ADDRESS.fullmatch(location)) and match[1]:
        what, name = "group" if match[1] == "groups" else "user", unquote(match[2])
    elif match:
        filters = _filters(urlsplit(location).query)
        what, name = "search", filters.get("text", "") if filters.keys() <= {"text"} else f"?{urlencode(filters)}"
    if what not in ("user", "group", "search") or not name:
        raise ClassTagError(
            because(
                "{location} cannot be imported. Give a path, flickr:user:NAME, flickr:group:NAME or "
                "flickr:search:WORDS.",
                location=location,
            )
        )
    return what, one_line(name)


def _filters(query: str) -> dict[str, str]:
    """To drop a filter would import photos that the search did not show."""
    given = {"text" if name == "q" else name: value for name, value in parse_qsl(query) if name not in _PRESENTATION}
    for name, value in given.items():
        if name not in _FILTERS or (name.endswith("upload_date") and not re.fullmatch(r"[0-9]{1,12}", value)):
            raise ClassTagError(
                because(
                    "Flickr's API cannot search by {name}={value}. Take that out of the address.",
                    name=name,
                    value=f"{value:.40}",
                )
            )
    return dict(sorted(given.items()))


def _following(first: PhotoList, fetch: partial[PhotoList]) -> Iterator[PhotoList]:
    """Flickr may give an earlier page again, for a moment or from there on."""
    yield first
    earlier, repeats = {hash(str(first.photo))}, 0
    for number in range(2, first.pages + 1):
        for _ in range(2):
            if hash(str((page := fetch(page=number)).photo)) not in earlier:
                earlier.add(hash(str(page.photo)))
                repeats = 0
                yield page
                break
        else:
            repeats += 1
            if repeats == _MOST_REPEATS:
                return


def _fetch(client: Client, method: str, **arguments: Any) -> PhotoList:
    reply = client.call(method, extras=EXTRAS, per_page=_PAGE, **arguments)
    try:
        return msgspec.convert(reply.get("photos"), PhotoList, strict=False)
    except msgspec.ValidationError as error:
        raise ClassTagError(
            because("Flickr's reply is not a list of photos: {error}.", error=cause_of(error))
        ) from error


def _nsid(client: Client, what: str, name: str) -> str:
    if _NSID.fullmatch(name):
        return name
    method, folder = ("lookupUser", "photos") if what == "user" else ("lookupGroup", "groups")
    found = client.call(f"flickr.urls.{method}", url=f"https://www.flickr.com/{folder}/{name}/").get(what)
    if not isinstance(found, dict) or "id" not in found:
        if what == "user":
            raise ClassTagError(because("Flickr knows no user called {name}.", name=name))
        raise ClassTagError(because("Flickr knows no group called {name}.", name=name))
    return str(found["id"])


def _number(photo_id: str | int) -> int:
    if not re.fullmatch(r"[0-9]{1,18}", str(photo_id)):
        raise BadRecord(because("{photo_id} is not a Flickr id", photo_id=f"{photo_id!r}"))
    return int(photo_id)
