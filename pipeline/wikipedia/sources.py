"""From what the user named, files or wikis, to the extracted tables of each language."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock, Timeout

from pipeline.core.errors import ClassTagError
from pipeline.core.progress import Progress, part
from pipeline.core.reasons import because
from pipeline.core.shards import FanOut
from pipeline.wikipedia.download import WIKI_NAME, download_wiki
from pipeline.wikipedia.dumps import read_site
from pipeline.wikipedia.extraction import extract, tables_folder
from pipeline.wikipedia.langlinks import extract_langlinks, is_langlinks
from pipeline.wikipedia.wikitext import Site

PIECES = "pieces"


@dataclass(frozen=True)
class Wiki:
    site: Site
    pieces: list[Path]
    langlinks: list[Path]


@contextmanager
def working_in(work: Path) -> Iterator[None]:
    """One job at a time, since a training that ends clears the folder."""
    work.mkdir(parents=True, exist_ok=True)
    lock = FileLock(work / "lock")
    try:
        lock.acquire(blocking=False)
    except Timeout as error:
        raise ClassTagError(
            because("Another command is reading Wikipedia in this library. Wait for it to end.")
        ) from error
    try:
        yield
    finally:
        lock.release()


def read_wikis(sources: Sequence[str], work: Path, fan_out: FanOut, progress: Progress) -> list[Wiki]:
    """English comes first, since the others learn from it."""
    names = [source for source in dict.fromkeys(sources) if not Path(source).is_file()]
    for name in names:
        if not WIKI_NAME.fullmatch(name):
            raise ClassTagError(
                because("{name} is neither a file nor the name of a wiki, such as enwiki or dewiki.", name=name)
            )
    files = sorted({Path(source).resolve() for source in sources if source not in names})
    downloaded = 0.5 if names else 0
    for number, name in enumerate(names):
        step = part(progress, downloaded * number / len(names), downloaded * (number + 1) / len(names))
        files += download_wiki(name, work / "downloads", step)
    return _extract(files, work / PIECES, fan_out, part(progress, downloaded, 1))


def _extract(files: list[Path], folder: Path, fan_out: FanOut, progress: Progress) -> list[Wiki]:
    sites = {file: read_site(file) for file in files if not is_langlinks(file)}
    if not sites:
        raise ClassTagError(because("Name at least one dump of pages, such as enwiki-latest-pages-articles.xml.bz2."))
    by_language = {site.language: site for site in sites.values()}
    langlinks = {file: _language_of(file, sites) for file in files if file not in sites}
    pieces = extract(list(sites), folder, fan_out, part(progress, 0, 0.95))
    tables = {file: tables_folder(folder, file) / "english.parquet" for file in langlinks}
    for file, table in tables.items():
        if not table.exists():
            extract_langlinks(file, table, part(progress, 0.95, 1))
    return [
        Wiki(
            by_language[language],
            [piece for dump, site in sites.items() if site.language == language for piece in pieces[dump]],
            [table for file, table in tables.items() if langlinks[file] == language],
        )
        for language in sorted(by_language, key=lambda language: (language != "en", language))
    ]


def _language_of(langlinks: Path, sites: dict[Path, Site]) -> str:
    """The table does not say whose it is, but published files all begin with their wiki's name."""
    wiki = langlinks.name.partition("-")[0]
    for dump, site in sites.items():
        if dump.name.partition("-")[0] == wiki:
            return site.language
    raise ClassTagError(
        because(
            "{langlinks} needs a dump of pages whose name also begins with {wiki}-.",
            langlinks=str(langlinks),
            wiki=wiki,
        )
    )
