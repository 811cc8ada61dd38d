"""Meilisearch, over HTTP on loopback. It needs `meilisearch` on the PATH, which conda-forge has.

Each level of each tree is an attribute, as its guide to hierarchical facets has it. It lists the hundred largest values
of a level, where we list those of one branch, so it does less than the other engines and its facets are not compared.
"""

import subprocess
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from pathlib import Path
from typing import Any

import msgspec

from benchmarks.engines.common import Documents
from benchmarks.walks import PAGE, WalkStep
from tests.services import free_port, is_listening, wait_until
from tests.support import program

_INDEX = "/indexes/photos"
_POLL = 0.002  # seconds


class Meilisearch:
    def __init__(self, documents: Documents, connection: HTTPConnection) -> None:
        self._documents, self._connection = documents, connection
        self._levels = documents.levels()

    def load(self) -> None:
        """Newest first, which is then the order of its hits with no sorting."""
        self.request("POST", "/indexes", {"uid": "photos", "primaryKey": "id"})
        settings = {
            "searchableAttributes": ["id"],
            "displayedAttributes": ["id", "concepts"],
            "filterableAttributes": ["concepts", "lat", "lon", "level"],
            "faceting": {"sortFacetValuesBy": {"*": "count"}},
            "pagination": {"maxTotalHits": len(self._documents.snapshot)},
        }
        tasks = [self.request("PATCH", f"{_INDEX}/settings", settings)]
        for batch in self._documents.batches():
            photos = [
                {name: value for name, value in photo.items() if value is not None} for photo in batch.to_pylist()
            ]
            tasks.append(self._put([photo | {"level": self._by_level(photo["concepts"])} for photo in photos]))
        for task in tasks:
            self._finish(task, pause=0.5)

    def search(self, step: WalkStep) -> dict[str, Any]:
        """Its reply, with `totalHits`, a page of `hits`, and the `facetDistribution` below each open concept."""
        number = self._documents.number
        filters = [f"concepts IN {list(map(number, group))}" for group in self._documents.groups(step)]
        filters += [f"concepts != {number(term)}" for term in step.none_of]
        if area := step.area:
            filters.append(
                f"lon >= {area.west:f} AND lon < {area.east:f} AND lat >= {area.south:f} AND lat < {area.north:f}"
            )
        depths = [levels.get(number(term), -1) + 1 for levels, term in zip(self._levels, step.opened, strict=True)]
        facets = [f"level.{facet}_{depth}" for facet, depth in enumerate(depths)]
        asked = {"filter": filters, "facets": facets, "hitsPerPage": PAGE, "attributesToRetrieve": ["id"]}
        return self.request("POST", f"{_INDEX}/search", asked)

    def concepts_of(self, photo: int) -> list[int]:
        return self.request("GET", f"{_INDEX}/documents/{photo}")["concepts"]

    def refile(self, photo: int, concepts: list[int]) -> None:
        """Returns when searches see it."""
        self._finish(self._put([{"id": photo, "concepts": concepts, "level": self._by_level(concepts)}]), _POLL)

    def request(self, method: str, path: str, body: object = None) -> Any:
        data = None if body is None else msgspec.json.encode(body)
        self._connection.request(method, path, data, {"Content-Type": "application/json"})
        with self._connection.getresponse() as reply:
            answer = msgspec.json.decode(reply.read())
        if reply.status >= 400:
            raise SystemExit(f"Meilisearch refused {path}: {answer}")
        return answer

    def _put(self, photos: list[dict[str, Any]]) -> Any:
        return self.request("PUT", f"{_INDEX}/documents", photos)

    def _finish(self, task: Any, pause: float) -> None:
        while (state := self.request("GET", f"/tasks/{task['taskUid']}"))["status"] in ("enqueued", "processing"):
            time.sleep(pause)
        if state["status"] != "succeeded":
            raise SystemExit(f"A task of Meilisearch failed: {state}")

    def _by_level(self, concepts: list[int]) -> dict[str, list[int]]:
        found: dict[str, list[int]] = {}
        for facet, levels in enumerate(self._levels):
            for concept in filter(levels.__contains__, concepts):
                found.setdefault(f"{facet}_{levels[concept]}", []).append(concept)
        return found


@contextmanager
def started(documents: Documents, folder: Path) -> Iterator[Meilisearch]:
    """A server of its own. Its index is kept in the folder."""
    home, port = folder / "meilisearch", free_port()
    home.mkdir(parents=True, exist_ok=True)
    command = [program("meilisearch"), "--no-analytics", "--http-addr", f"127.0.0.1:{port}", "--log-level", "OFF"]
    # A session of its own, as our server has: Linux shares the processors out by session.
    server = subprocess.Popen(
        command, cwd=home, start_new_session=True, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
    )
    try:
        wait_until(lambda: is_listening(port))
        with closing(HTTPConnection("127.0.0.1", port)) as connection:
            engine = Meilisearch(documents, connection)
            if not (loaded := home / "loaded").exists():
                engine.load()
                loaded.touch()
            yield engine
    finally:
        server.terminate()
        server.wait()
