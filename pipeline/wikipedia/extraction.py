"""From dumps to tables of pages and links on disk, one piece at a time, so that reading fans out and resumes."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import islice
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from pipeline.core.digests import digest
from pipeline.core.folders import atomic
from pipeline.core.progress import Progress, part
from pipeline.core.shards import FanOut, shard_job
from pipeline.wikipedia import wikitext
from pipeline.wikipedia.dumps import WikiPage, pieces, read_pages, read_site
from pipeline.wikipedia.wikitext import ARTICLE, CATEGORY, TEMPLATE, Link, Site

_TEXTS = pa.list_(pa.string())
PAGES = pa.schema(
    {
        "id": pa.int64(),
        "namespace": pa.int8(),
        "title": pa.string(),
        "redirect": pa.string(),
        "categories": _TEXTS,
        "templates": _TEXTS,
        "lead": _TEXTS,  # the first links' targets
        "translations": _TEXTS,  # each as `de:Hund`
    }
)
LINKS = pa.schema({"target": pa.string(), "anchor": pa.string(), "count": pa.int32()})
_LEAD_LINKS = 12
_PAGES_AT_ONCE = 20_000
_FORMAT = 1


def tables_folder(work: Path, dump: Path) -> Path:
    """Where what is extracted from the dump is kept."""
    return work / digest(_FORMAT, dump)


def extract(dumps: Sequence[Path], work: Path, fan_out: FanOut, progress: Progress) -> dict[Path, list[Path]]:
    """Return a folder for each piece, with `pages.parquet` and `links.parquet`. Pieces read earlier are kept."""
    folders: dict[Path, list[Path]] = {dump: [] for dump in dumps}
    missing: list[dict[str, Any]] = []
    for dump in dumps:
        for start, stop in pieces(dump):
            folders[dump].append(target := tables_folder(work, dump) / str(start))
            if not target.exists():
                missing.append({"dump": str(dump), "start": start, "stop": stop, "target": str(target)})
    # Last pieces go first, so that a truncated file is refused in seconds and not after hours.
    missing.sort(key=lambda shard: shard["stop"] < Path(shard["dump"]).stat().st_size)
    left = len(missing) / sum(map(len, folders.values()))
    fan_out(extract_piece, missing, part(progress, 1 - left, 1))
    return folders


@shard_job
def extract_piece(dump: str, start: int, stop: int, target: str) -> None:
    try:
        with atomic(Path(target)) as folder:
            folder.mkdir()
            _write(read_pages(Path(dump), start, stop), read_site(Path(dump)), folder)
    except OSError:
        if not Path(target).exists():  # else another worker was given the same piece, and was quicker
            raise


def _write(pages: Iterable[WikiPage], site: Site, folder: Path) -> None:
    remaining = iter(pages)
    with (
        pq.ParquetWriter(folder / "pages.parquet", PAGES, use_dictionary=False) as page_file,
        pq.ParquetWriter(folder / "links.parquet", LINKS, use_dictionary=False) as link_file,
    ):
        while True:
            links: Counter[Link] = Counter()
            rows = [_row(page, site, links) for page in islice(remaining, _PAGES_AT_ONCE)]
            if not rows:
                return
            page_file.write(pa.Table.from_pylist([row for row in rows if row], PAGES))
            targets = [wikitext.title_of(target) for target, _, _ in links]
            link_file.write(pa.table([targets, list(map(wikitext.anchor_of, links)), list(links.values())], LINKS))


def _row(page: WikiPage, site: Site, links: Counter[Link]) -> dict[str, Any] | None:
    """The page's row, if it is of a kind that we use. An article's links are added to `links`."""
    namespace, title = site.split(page.title)
    if namespace not in (ARTICLE, TEMPLATE, CATEGORY) or not title:
        return None
    row = {"id": page.id, "namespace": namespace, "title": title}
    if redirect := page.redirect or wikitext.redirect_of(page.text):
        target_namespace, target = site.split(redirect)
        return row | {"redirect": target} if target_namespace == namespace else None
    markup = wikitext.parse(wikitext.transcluded(page.text) if namespace == TEMPLATE else page.text, site)
    if namespace == ARTICLE:
        links.update(markup.links)
    return row | {
        "categories": markup.categories,
        "templates": markup.templates,
        "lead": [target for target, _, _ in markup.links[:_LEAD_LINKS]],
        "translations": [f"{language}:{name}" for language, name in markup.translations.items()],
    }
