"""What visitors get: are the photos that a word or a country gives the right ones?"""

import csv
import json
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from statistics import fmean
from tempfile import TemporaryDirectory
from urllib.parse import urlencode

import msgspec
from msgspec.structs import replace

from pipeline.core.records import PhotoRecord
from pipeline.evaluation.scores import share
from pipeline.knowledge.gazetteer import gazetteer
from pipeline.knowledge.places import Level
from training.libraries import read_photos
from training.scratch_library import fetch, scratch_library

FIRST_SCREEN = 30


def click_figures(photos: Path, labels: Path, *train_options: str) -> str:
    """Means over the words in the labels' column `shows`. Photos with no label are left out."""
    shows = {id: set(words.split("|")) - {""} for id, words in label_column(labels, "shows").items()}
    return _word_figures(photos, shows, train_options)


def foreign_figures(sources: Sequence[Path], labels: Path) -> Iterator[tuple[str, str]]:
    """For each language, a library of the photos with its labelled tags and no others, searched in English."""
    meanings: dict[str, dict[str, set[str]]] = defaultdict(dict)
    with labels.open(encoding="utf-8", newline="") as lines:
        for row in csv.DictReader(lines, delimiter="\t"):
            meanings[row["language"]][row["tag"]] = set(row["shows"].split("|")) - {""}
    records = [record for source in sources for record in read_photos(source)]
    for code, english in meanings.items():
        # Titles are left out, since many are English.
        rows = [
            PhotoRecord(id=str(number), tags=tags, owner=one.owner, lat=one.lat, lon=one.lon)
            for number, one in enumerate(records)
            if (tags := [tag for tag in one.tags if tag in english])
        ]
        shows = {row.id: {word for tag in row.tags for word in english[tag]} for row in rows}
        with TemporaryDirectory() as folder:
            (photos := Path(folder, "photos.jsonl")).write_bytes(msgspec.json.Encoder().encode_lines(rows))
            yield code, f"{len(rows):,} photos, {_word_figures(photos, shows, ['--translate'])}"


def _word_figures(photos: Path, shows: dict[str, set[str]], train_options: Sequence[str]) -> str:
    scores = []
    with scratch_library() as library:
        library.run("import", photos)
        library.run("train", *train_options)
        with library.served() as site:
            for word in sorted(set().union(*shows.values())):
                right = [word in shows[id] for id in _found(site, q=word) if id in shows]
                due = sum(word in words for words in shows.values())
                first = share(sum(right[:FIRST_SCREEN]), min(FIRST_SCREEN, due))
                f1 = share(2 * sum(right), len(right) + due)
                scores.append((share(sum(right), len(right)), share(sum(right), due), f1, first))
    means = map(fmean, zip(*scores, strict=True))
    return "precision {:.3f}, recall {:.3f}, F1 {:.3f}, the first 30 {:.3f}".format(*means)


def country_figures(photos: Path, labels: Path, positions: bool) -> str:
    """A photo under two countries counts twice, and is wrong at least once."""
    taken_in = label_column(labels, "country")
    records = [record if positions else replace(record, lat=None, lon=None) for record in read_photos(photos)]
    countries = [term for term, index in gazetteer().areas.items() if gazetteer().place(index).level == Level.COUNTRY]
    with scratch_library() as library:
        lines = (msgspec.json.encode({"tags": []} | msgspec.to_builtins(record)) for record in records)
        (copy := library.folder / "photos.jsonl").write_bytes(b"\n".join(lines))
        library.run("import", copy)
        library.run("train")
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


def label_column(labels: Path, name: str) -> dict[str, str]:
    with labels.open(encoding="utf-8", newline="") as lines:
        return {row["id"]: row[name] for row in csv.DictReader(lines, delimiter="\t", quoting=csv.QUOTE_NONE)}
