"""How soon an edit is in the counts, beside Meilisearch; and what a long tail and a small import cost."""

import json
import time
from argparse import ArgumentParser
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from http.client import HTTPConnection
from random import Random
from typing import Any
from urllib.parse import quote, urlsplit

import numpy as np

from benchmarks import walks
from benchmarks.engines import meilisearch_peer
from benchmarks.engines.common import Documents
from benchmarks.libraries import BenchmarkLibrary, add_library_arguments, open_library, peer_folder
from benchmarks.tables import print_table
from browse.query.state import Query
from pipeline.core.categories import Facet
from pipeline.core.terms import tag_of
from pipeline.index.catalogue import Catalogue
from pipeline.index.filters import Not, Under
from pipeline.index.snapshot import Snapshot
from pipeline.index.tree import Tree
from tests.installation import Installation

_LONG_TAIL = 10_000  # photos
_PASSES = 4
_TOKEN = """
user = User.objects.filter(role='admin').first() or User.objects.create_user('admin', role='admin')
print(ApiToken.issue(user=user, name='benchmark')[1])
"""


class SiteClient:
    def __init__(self, host: str, token: str) -> None:
        self._connection, self._token, self._used = HTTPConnection(host, timeout=300), token, 0.0

    def get(self, path: str) -> bytes:
        return self._request("GET", path, None, {})

    def post(self, path: str, body: object) -> Any:
        headers = {"Content-Type": "application/json", "Authorization": f"Bearer {self._token}"}
        return json.loads(self._request("POST", path, json.dumps(body), headers))

    def count(self, tag: str) -> int:
        """From a whole reply, with its page of photos and its three facets."""
        return json.loads(self.get(f"/api/browse/?tag={quote(tag)}"))["count"]

    def tag(self, photos: list[int], tag: str) -> int:
        return self.post("/api/admin/changes/", {"photos": photos, "add_tags": [tag]})["id"]

    def _request(self, method: str, path: str, body: str | None, headers: dict[str, str]) -> bytes:
        if time.monotonic() - self._used > 1:
            self._connection.close()  # the server may have done so
        self._connection.request(method, path, body, headers)
        with self._connection.getresponse() as reply:
            content = reply.read()
        self._used = time.monotonic()
        if reply.status >= 400:
            raise SystemExit(f"{path}: status {reply.status}: {content[:200]!r}")
        return content


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    add_library_arguments(parser)
    parser.add_argument("--edits", type=int, default=20)
    parser.add_argument("--steps", type=int, default=60, help="how many pages are timed with and without a tail")
    parser.add_argument("--no-meilisearch", action="store_true")
    options = parser.parse_args()
    for given in options.libraries:
        library = open_library(given, options.work, options.seed)
        catalogue = Tree(Snapshot(library.snapshot())).catalogue(admin=False)
        print(f"\n{library.name}: {len(catalogue.outline.snapshot):,} photos. Times in ms.\n")
        _measure(library, catalogue, options.edits, options.steps, Random(options.seed), not options.no_meilisearch)


def _measure(
    library: BenchmarkLibrary, catalogue: Catalogue, edits: int, steps: int, random: Random, peer: bool
) -> None:
    term = _common_tag(catalogue)
    tag, lacking = tag_of(term) or "", catalogue.select([Not(Under(term))]).ids().tolist()
    photos, many = random.sample(lacking, edits), random.sample(lacking, min(_LONG_TAIL, len(lacking)))
    paths = [f"/api/browse/{Query(tuple(step.filters())).string()}" for step in walks.steps(catalogue, steps, 0)]
    paths += [path.replace("/api/browse/", "/photos/") for path in paths]
    with library.copy() as installation, _served(installation) as site:
        rows = {
            "ClassTag, a known tag": [_edit(site, [photo], tag) for photo in photos],
            "ClassTag, a new tag": [_edit(site, [photo], f"grey heron {photo}") for photo in photos],
            f"ClassTag, {len(many):,} photos": [_edit(site, many, f"keeper {number}") for number in range(2)],
        }
        with _served(library.installation) as unchanged:
            without_tail, with_tail = _browsing([unchanged, site], paths)
        importing = _milliseconds(partial(installation.run, "import", installation.simulated(10, seed=1)))
    if peer:
        documents = Documents(catalogue.outline)
        with meilisearch_peer.started(documents, peer_folder(library, documents.snapshot)) as engine:
            rows["Meilisearch"] = [_peer_edit(engine, photo, term, documents.number(term)) for photo in photos]
    figures = [[name, times[0], np.median(times[1:]), max(times[1:])] for name, times in rows.items()]
    print_table(["from an edit to its count", "the first", "median of the rest", "slowest of the rest"], figures)
    print(f"\nBrowsing: {without_tail:.1f} ms a request with no tail, and {with_tail:.1f} after those edits.")
    print(f"`classtag import` of ten photos: {importing:.0f} ms.")


@contextmanager
def _served(installation: Installation) -> Iterator[SiteClient]:
    """With no worker, so that the tail is never folded in."""
    token = installation.python(_TOKEN)
    with installation.serving("--no-worker") as server:
        yield SiteClient(urlsplit(server.url).netloc, token)


def _common_tag(catalogue: Catalogue) -> str:
    """The largest concept in What that is a tag."""
    terms = [child.id for _, child, facet in catalogue.links() if facet == Facet.WHAT and child.id.startswith("tag:")]
    everything = catalogue.select().count
    return max((term for term in terms if catalogue.size(term) < everything / 2), key=catalogue.size)


def _edit(site: SiteClient, photos: list[int], tag: str) -> float:
    before, start = site.count(tag), time.perf_counter()
    site.tag(photos, tag)
    if (after := site.count(tag)) != before + len(photos):
        raise SystemExit(f"“{tag}” went from {before} photos to {after}.")
    return (time.perf_counter() - start) * 1000


def _peer_edit(engine: meilisearch_peer.Meilisearch, photo: int, term: str, concept: int) -> float:
    step, concepts = walks.WalkStep(all_of=((term,),)), engine.concepts_of(photo)
    before, start = engine.search(step)["totalHits"], time.perf_counter()
    engine.refile(photo, [*concepts, concept])
    after, elapsed = engine.search(step)["totalHits"], time.perf_counter() - start
    engine.refile(photo, concepts)
    if after != before + 1:
        raise SystemExit(f"In Meilisearch, {term} went from {before} photos to {after}.")
    return elapsed * 1000


def _browsing(sites: list[SiteClient], paths: list[str]) -> list[float]:
    """For each site, the geometric mean of each request's best time. They take turns, so that other load slows both."""
    passes = [[[_milliseconds(partial(site.get, path)) for site in sites] for path in paths] for _ in range(_PASSES)]
    return np.exp(np.log(np.min(passes, axis=0)).mean(axis=0)).tolist()


def _milliseconds(action: Callable[[], object]) -> float:
    start = time.perf_counter()
    action()
    return (time.perf_counter() - start) * 1000


if __name__ == "__main__":
    main()
