"""Reading a dump, beside mwxml with mwparserfromhell: `python -m benchmarks.dumps DUMP.xml.bz2...`."""

import argparse
import bz2
import time
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import mwparserfromhell
import mwxml

from pipeline.core.progress import silent
from pipeline.core.shards import in_turn, on_every_core
from pipeline.wikipedia import wikitext
from pipeline.wikipedia.dumps import WikiPage, read_pages, read_site
from pipeline.wikipedia.extraction import extract, extract_piece
from pipeline.wikipedia.wikitext import ARTICLE, CATEGORY, TEMPLATE, Site

KINDS = ("links", "categories", "templates")
Written = tuple[list[str], list[str]]
"""The targets of a page's links and the names of its templates, as written."""


def read_with_peers(dump: Path, pages: int) -> Iterator[Written]:
    with bz2.open(dump) as file:
        for page in islice(mwxml.Dump.from_file(file), pages):
            code = mwparserfromhell.parse([revision.text or "" for revision in page][-1])
            links, templates = [], []
            for node in code.ifilter():
                if isinstance(node, mwparserfromhell.nodes.Wikilink):
                    links.append(_without_comments(node.title))
                elif isinstance(node, mwparserfromhell.nodes.Template):
                    templates.append(_without_comments(node.name))
            yield links, templates


def _without_comments(code: Any) -> str:
    return "".join(str(node) for node in code.nodes if not isinstance(node, mwparserfromhell.nodes.Comment))


def theirs(written: Written, site: Site) -> list[set[str]]:
    """They leave namespaces to the caller, so their findings are sorted by our rules."""
    links = [(*site.split(name), name.lstrip().startswith(":")) for name in written[0]]
    templates = [site.split(name) if ":" in name else (TEMPLATE, wikitext.title_of(name)) for name in written[1]]
    return [
        {title for namespace, title, _ in links if namespace == ARTICLE and title},
        {title for namespace, title, escaped in links if namespace == CATEGORY and title and not escaped},
        {title for namespace, title in templates if namespace == TEMPLATE and title},
    ]


def ours(page: WikiPage, site: Site) -> list[set[str]]:
    markup = wikitext.parse(page.text, site)
    links = {wikitext.title_of(target) for target, _, _ in markup.links} - {""}
    return [links, set(markup.categories), set(markup.templates)]


def agreement(pages: Iterable[WikiPage], peers: Iterable[Written], site: Site) -> dict[str, float]:
    """Of what either reader finds on a page, the share that both find."""
    both: Counter[str] = Counter()
    either: Counter[str] = Counter()
    for page, written in zip(pages, peers, strict=True):
        for kind, mine, peer in zip(KINDS, ours(page, site), theirs(written, site), strict=True):
            both[kind] += len(mine & peer)
            either[kind] += len(mine | peer)
    return {kind: both[kind] / either[kind] for kind in KINDS if either[kind]}


def compare(dump: Path, stop: int, scratch: Path) -> None:
    pages = list(read_pages(dump, 0, stop))
    megabytes = sum(len(page.text.encode()) for page in pages) / 1e6
    start = time.process_time()
    extract_piece(str(dump), 0, stop, str(scratch / "piece"))
    middle = time.process_time()
    peers = list(read_with_peers(dump, len(pages)))
    our_time, their_time = middle - start, time.process_time() - middle
    print(f"{dump.name}: {len(pages):,} pages, {megabytes:.1f} MB of wikitext")
    print(f"  one core: {megabytes / our_time:.1f} MB/s against {megabytes / their_time:.2f}", end=", ")
    print(f"{their_time / our_time:.1f} times as fast")
    print("  agreement:", *(f"{kind} {share:.2%}" for kind, share in agreement(pages, peers, read_site(dump)).items()))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("dumps", nargs="+", type=Path)
    parser.add_argument("--megabytes", type=float, default=8, help="how much of each packed file to compare on")
    options = parser.parse_args()
    for dump in options.dumps:
        with TemporaryDirectory() as scratch:
            compare(dump, min(int(options.megabytes * 2**20), dump.stat().st_size), Path(scratch))
    for fan_out in (in_turn, on_every_core):
        with TemporaryDirectory() as scratch:
            start = time.perf_counter()
            extract(options.dumps, Path(scratch), fan_out, silent)
            print(f"the whole files, {fan_out.__name__.replace('_', ' ')}: {time.perf_counter() - start:.1f} s")


if __name__ == "__main__":
    main()
