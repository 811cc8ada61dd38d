"""MediaWiki XML dumps, cut into pieces and streamed page by page."""

import gzip
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import chain
from pathlib import Path

from lxml import etree
from msgspec import Struct

from pipeline.core.errors import ClassTagError
from pipeline.core.reasons import because, cause_of
from pipeline.wikipedia import bzip2
from pipeline.wikipedia.wikitext import Site

PIECE_BYTES = 8 << 20
_CHUNK = 1 << 20
_LONGEST_HEADER = 1 << 20
_PAGE, _OPEN, _CLOSE = b"<page>", b"<mediawiki>", b"</mediawiki>"
_BZIP2, _GZIP = b"BZ", b"\x1f\x8b"


class WikiPage(Struct, gc=False):
    id: int
    title: str
    text: str  # of the last revision
    redirect: str  # empty before schema 0.6, where only the text tells


def pieces(path: Path, size: int = PIECE_BYTES) -> list[tuple[int, int]]:
    """Byte ranges that can be read apart. A gzip file can only be read from its start."""
    total = path.stat().st_size
    step = total if _magic(path) == _GZIP else size
    return [(start, min(start + step, total)) for start in range(0, total, step)]


def read_site(path: Path) -> Site:
    header = b""
    with _reading(path):
        for chunk in _before_a_page(_chunks(path, 0)):
            header += chunk
            if len(header) > _LONGEST_HEADER:
                break
    root = etree.fromstring(header or b" ", etree.XMLParser(recover=True, resolve_entities=False))
    if root is None or root.tag.rpartition("}")[2] != "mediawiki":
        raise ClassTagError(because("{path} is not a MediaWiki XML dump (plain, .bz2 or .gz).", path=str(path)))
    namespaces = {n.text.lower(): int(n.get("key", 0)) for n in root.iterfind(".//{*}namespace") if n.text}
    return Site(root.get("{http://www.w3.org/XML/1998/namespace}lang", "en"), namespaces)


def read_pages(path: Path, start: int, stop: int) -> Iterator[WikiPage]:
    """The pages that begin in one piece."""
    parser = etree.XMLPullParser(tag=("revision", "page"), resolve_entities=False)
    text = ""
    with _reading(path):
        for chunk in _document(path, start, stop):
            parser.feed(chunk)
            for _, element in parser.read_events():
                if element.tag == "revision":
                    text = element.findtext("text", "")
                else:
                    yield _page(element, text)
                    text = ""
                element.clear()
                element.getparent().remove(element)
        parser.close()


def _page(element: etree._Element, text: str) -> WikiPage:
    number, redirect = element.findtext("id", ""), element.find("redirect")
    target = "" if redirect is None else redirect.get("title", "")
    return WikiPage(int(number) if number.isdecimal() else 0, element.findtext("title", ""), text, target)


def _document(path: Path, start: int, stop: int) -> Iterator[bytes]:
    """A piece as XML of its own: from the first page after its start to the first page after its end."""
    skip = sum(map(len, _before_a_page(_chunks(path, start))))
    opening = _OPEN
    for chunk in chain(_chunks(path, start, stop), _before_a_page(_chunks(path, stop), then=_CLOSE)):
        if skip < len(chunk):
            yield opening + chunk[skip:]
            opening = b""
        skip = max(0, skip - len(chunk))
    if opening:
        yield _OPEN + _CLOSE


def _before_a_page(chunks: Iterable[bytes], then: bytes = b"") -> Iterator[bytes]:
    held = b""  # a tag may lie across two chunks
    for chunk in chunks:
        data, page, _ = (held + chunk).partition(_PAGE)
        if page:
            yield data + then
            return
        held = data[-len(_PAGE) :]
        yield data[: -len(_PAGE)]
    yield held


def _chunks(path: Path, start: int, stop: int | None = None) -> Iterator[bytes]:
    stop = path.stat().st_size if stop is None else stop
    magic = _magic(path)
    with path.open("rb") as file:
        if magic == _BZIP2:
            yield from bzip2.blocks(file, start, stop)
        elif magic != _GZIP:
            file.seek(start)
            yield from iter(lambda: file.read(min(_CHUNK, stop - file.tell())), b"")
        elif start == 0:
            with gzip.open(file) as unpacked:
                yield from iter(lambda: unpacked.read(_CHUNK), b"")


def _magic(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(2)


@contextmanager
def _reading(path: Path) -> Iterator[None]:
    try:
        yield
    except (OSError, EOFError, zlib.error, etree.XMLSyntaxError) as error:
        raise damaged(path, error) from error


def damaged(path: Path, error: Exception) -> ClassTagError:
    return ClassTagError(
        because("{path} is truncated or damaged ({error}). Download it again.", path=str(path), error=cause_of(error))
    )
