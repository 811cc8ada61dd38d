import bz2
import gzip
import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pipeline.core.errors import ClassTagError
from pipeline.wikipedia import bzip2
from pipeline.wikipedia.dumps import pieces, read_pages, read_site
from tests.wikis import dump

_random = random.Random(0)
PAGES = {f"Page {n}": _random.randbytes(_random.choice([5, 900, 9000])).hex() + " <page> é" for n in range(90)}
XML = dump(PAGES)
PACKINGS = {
    "plain": lambda data: data,
    "gzip": gzip.compress,
    "one stream": lambda data: bz2.compress(data, 1),
    "many streams": lambda data: b"".join(bz2.compress(data[at : at + 70_001]) for at in range(0, len(data), 70_001)),
}


def read_all(path, size=40_000):
    return [(page.title, page.text) for piece in pieces(path, size) for page in read_pages(path, *piece)]


@pytest.fixture
def path(tmp_path):
    return tmp_path / "dump"


@pytest.mark.parametrize("packing", PACKINGS)
def test_pieces_hold_every_page_once(path, packing):
    path.write_bytes(PACKINGS[packing](XML))
    assert read_all(path) == list(PAGES.items())


def test_one_bzip2_stream_is_shared_among_pieces(path):
    path.write_bytes(PACKINGS["one stream"](XML))
    assert sum(any(read_pages(path, *piece)) for piece in pieces(path, 60_000)) > 3


@given(size=st.integers(1, 400))
def test_a_cut_may_fall_anywhere(tmp_path_factory, size):
    path, pages = tmp_path_factory.getbasetemp() / "small.xml", {"A": "x", "B": "", "C": "y" * 50}
    path.write_bytes(dump(pages))
    assert read_all(path, size) == list(pages.items())


def test_a_mark_by_chance_inside_a_block_is_passed_over(path, monkeypatch):
    path.write_bytes(PACKINGS["one stream"](XML))
    marks = bzip2._marks
    monkeypatch.setattr(bzip2, "_marks", lambda *place: iter(sorted([*marks(*place), (9001, bzip2._BLOCK)])))
    with path.open("rb") as file:
        assert b"".join(bzip2.blocks(file, 0, path.stat().st_size)) == XML


@pytest.mark.parametrize("packing", PACKINGS)
@pytest.mark.parametrize("kept", [0.3, 0.999])
def test_a_truncated_file_is_refused(path, packing, kept):
    data = PACKINGS[packing](XML)
    path.write_bytes(data[: int(kept * len(data))])
    with pytest.raises(ClassTagError, match="truncated or damaged"):
        read_all(path)


def test_a_file_that_ends_between_two_pages_is_refused(path):
    path.write_bytes(bz2.compress(XML.removesuffix(b"</mediawiki>\n")))
    with pytest.raises(ClassTagError, match="truncated or damaged"):
        read_all(path)


@pytest.mark.parametrize("packing", ["one stream", "many streams"])
def test_a_damaged_block_is_refused(path, packing):
    data = bytearray(PACKINGS[packing](XML))
    data[len(data) // 2] ^= 0xFF
    path.write_bytes(data)
    with pytest.raises(ClassTagError, match="truncated or damaged"):
        read_all(path)


@pytest.mark.parametrize("content", [b"", b"hello", b"<html></html>", b"7z\xbc\xaf\x27\x1c", b"BZ"])
def test_another_kind_of_file_is_refused(path, content):
    path.write_bytes(content)
    with pytest.raises(ClassTagError, match="not a MediaWiki XML dump"):
        read_site(path)


def test_the_last_revision_counts_and_deleted_text_is_empty(path):
    path.write_text(
        "<mediawiki><page><title>A</title><revision><text>old</text></revision><revision><text>new</text></revision>"
        '</page><page><title>B</title><redirect title="A"/><revision><text deleted="deleted"/></revision></page>'
        "</mediawiki>"
    )
    assert [(p.text, p.redirect) for p in read_pages(path, *pieces(path)[0])] == [("new", ""), ("", "A")]


def test_the_site_names_its_language_and_namespaces(path):
    path.write_bytes(dump({"A": ""}, "it", {14: "Categoria"}))
    assert (read_site(path).language, read_site(path).namespaces) == ("it", {"categoria": 14})
