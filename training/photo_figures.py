"""What visitors get: are the photos that a word or a country gives the right ones?"""

import json
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from statistics import fmean
from urllib.parse import urlencode

from pipeline.core.records import PhotoRecord
from pipeline.evaluation.scores import share
from pipeline.knowledge.gazetteer import gazetteer
from pipeline.knowledge.places import Level
from training.libraries import read_photos
from training.scratch_library import ScratchLibrary, fetch
from training.sources import label_rows

FIRST_SCREEN = 30


def click_figures(library: ScratchLibrary, shows: dict[str, set[str]]) -> str:
    """Means over the words. `shows` has those that should find each photo, and photos that it lacks are left out."""
    scores = []
    with library.served() as site:
        for word in sorted(set().union(*shows.values())):
            right = [word in shows[id] for id in _found(site, q=word) if id in shows]
            due = sum(word in words for words in shows.values())
            first = share(sum(right[:FIRST_SCREEN]), min(FIRST_SCREEN, due))
            f1 = share(2 * sum(right), len(right) + due)
            scores.append((share(sum(right), len(right)), share(sum(right), due), f1, first))
    means = map(fmean, zip(*scores, strict=True))
    return "precision {:.3f}, recall {:.3f}, F1 {:.3f}, the first 30 {:.3f}".format(*means)


def foreign_libraries(
    sources: Sequence[Path], labels: Path
) -> Iterator[tuple[str, list[PhotoRecord], dict[str, set[str]]]]:
    """Each language, the photos with its labelled tags and no others, and the English words that should find them."""
    meanings: dict[str, dict[str, set[str]]] = defaultdict(dict)
    for row in label_rows(labels):
        meanings[row["language"]][row["tag"]] = set(row["shows"].split("|")) - {""}
    records = [record for source in sources for record in read_photos(source)]
    for code, english in meanings.items():
        # Titles are left out, since many are English.
        rows = [
            PhotoRecord(id=str(number), tags=tags, owner=one.owner, lat=one.lat, lon=one.lon)
            for number, one in enumerate(records)
            if (tags := [tag for tag in one.tags if tag in english])
        ]
        yield code, rows, {row.id: {word for tag in row.tags for word in english[tag]} for row in rows}


def country_figures(library: ScratchLibrary, labels: Path) -> str:
    """A photo under two countries counts twice, and is wrong at least once."""
    taken_in = {row["id"]: row["country"] for row in label_rows(labels)}
    countries = [term for term, index in gazetteer().areas.items() if gazetteer().place(index).level == Level.COUNTRY]
    with library.served() as site:
        filed = [(id, term) for term in countries for id in _found(site, **{"in": term}) if id in taken_in]
    right = sum(term == f"geo:{taken_in[id]}" for id, term in filed)
    return f"precision {share(right, len(filed))}, recall {share(right, len(taken_in))}"


def _found(site: str, **query: str) -> Iterator[str]:
    """The photos' ids, in the default order."""
    page = {"next": f"{site}/api/browse/?{urlencode({**query, 'limit': 500})}"}
    while page["next"]:
        page = reply = json.loads(fetch(page["next"]))
        yield from (photo["key"] for photo in reply["photos"])
