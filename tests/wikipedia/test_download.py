import bz2
import gzip
import random
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from pipeline.core.errors import Cancelled, ClassTagError
from pipeline.core.progress import silent
from pipeline.wikipedia import download
from pipeline.wikipedia.download import download_wiki, user_agent


def dump(seed):
    return bz2.compress(f"<mediawiki><page>{random.Random(seed).randbytes(10_000).hex()}</page></mediawiki>".encode())


CONTENT, LANGLINKS = dump(1), gzip.compress(b"INSERT INTO `langlinks` VALUES (1,'en','Dog');")


class Mirror(BaseHTTPRequestHandler):
    def do_GET(self):
        server = self.server
        server.requests.append(self.headers)
        if not self.path.startswith(("/enwiki/latest/enwiki-latest-", "/itwiki/latest/itwiki-latest-")):
            return self.send_error(404)
        server.answering.wait()
        if server.faults:
            status, wait = server.faults.pop(0)
            self.send_response(status)
            self.send_header("Retry-After", wait)
            return self.end_headers()
        resumed = self.headers["If-Range"] == server.modified
        start = int(self.headers["Range"].removeprefix("bytes=").rstrip("-")) if resumed else 0
        rest = (LANGLINKS if "langlinks" in self.path else server.content)[start:]
        self.send_response(200 if not resumed else 206 if rest else 416)
        self.send_header("Last-Modified", server.modified)
        self.send_header("Content-Length", len(rest))
        if not rest:
            self.send_header("Content-Range", f"bytes */{len(server.content)}")
        self.end_headers()
        self.wfile.write(rest[: server.limit])
        return None

    def log_message(self, *arguments):
        pass


@pytest.fixture
def mirror(monkeypatch):
    with ThreadingHTTPServer(("127.0.0.1", 0), Mirror) as server:
        server.requests, server.content, server.limit, server.modified = [], CONTENT, None, "Monday"
        server.faults, server.answering = [], threading.Event()
        server.answering.set()
        monkeypatch.setattr(download, "FIRST_WAIT", 0)
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        monkeypatch.setenv("CLASSTAG_WIKIPEDIA_MIRROR", f"http://127.0.0.1:{server.server_port}")
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        yield server
        server.answering.set()
        server.shutdown()


def cancel(share):
    if share:
        raise Cancelled


def test_a_wiki_comes_once_with_its_interlanguage_links(mirror, tmp_path):
    shares = []
    paths = download_wiki("itwiki", tmp_path, shares.append)
    assert [path.name for path in paths] == ["itwiki-latest-pages-articles.xml.bz2", "itwiki-latest-langlinks.sql.gz"]
    assert download_wiki("itwiki", tmp_path, silent) == paths
    assert [request["User-Agent"].partition("/")[0] for request in mirror.requests] == ["ClassTag"] * 2
    assert (paths[0].read_bytes(), shares[-1], len(list(tmp_path.iterdir()))) == (CONTENT, 1, 2)


def test_a_broken_connection_is_resumed(mirror, tmp_path):
    mirror.limit = 4000
    assert download_wiki("enwiki", tmp_path, silent)[0].read_bytes() == CONTENT
    assert [request["Range"] for request in mirror.requests] == [None, "bytes=4000-", "bytes=8000-"]


@pytest.mark.parametrize("limit", [4000, None])
def test_a_cancelled_download_goes_on_next_time(mirror, tmp_path, limit):
    mirror.limit = limit
    with pytest.raises(Cancelled):
        download_wiki("enwiki", tmp_path, cancel)
    assert download_wiki("enwiki", tmp_path, silent)[0].read_bytes() == CONTENT
    assert mirror.requests[1]["Range"]


def test_a_newer_dump_is_not_joined_to_an_older_part(mirror, tmp_path):
    mirror.limit = 4000
    with pytest.raises(Cancelled):
        download_wiki("enwiki", tmp_path, cancel)
    mirror.content, mirror.modified, mirror.limit = dump(2), "Tuesday", None
    assert download_wiki("enwiki", tmp_path, silent)[0].read_bytes() == dump(2)


def test_failures_are_explained(mirror, tmp_path):
    with pytest.raises(ClassTagError, match="404"):
        download_wiki("xxwiki", tmp_path, silent)
    mirror.limit = 0
    with pytest.raises(ClassTagError, match="again to go on"):
        download_wiki("enwiki", tmp_path, silent)


def test_a_busy_server_is_asked_again_after_the_time_that_it_names(mirror, tmp_path):
    mirror.faults, start = [(429, 1), (503, "Mon, 01 Jan 2001 00:00:00 GMT"), (503, "soon")], time.monotonic()
    assert download_wiki("enwiki", tmp_path / "a", silent)[0].read_bytes() == CONTENT
    assert time.monotonic() - start >= 1
    mirror.faults = [(503, 0)] * 5
    with pytest.raises(ClassTagError, match=r"503.*again to go on"):
        download_wiki("enwiki", tmp_path / "b", silent)


@pytest.mark.parametrize("stalled", [True, False])
def test_it_can_be_cancelled_while_the_server_is_silent_or_has_us_wait(mirror, tmp_path, stalled):
    def stop(share):
        raise Cancelled

    mirror.faults = [(429, 600)]
    if stalled:
        mirror.answering.clear()
    with pytest.raises(Cancelled):
        download_wiki("enwiki", tmp_path, stop)


def test_a_page_in_place_of_the_dump_is_not_kept(mirror, tmp_path):
    mirror.content = b"<html>Sign in to the Wi-Fi</html>"
    with pytest.raises(ClassTagError, match="not a Wikipedia dump"):
        download_wiki("enwiki", tmp_path, silent)
    assert list(tmp_path.iterdir()) == []
    (tmp_path / "enwiki-latest-pages-articles.xml.bz2").write_bytes(mirror.content)  # as 0.1.0 left it
    mirror.content = CONTENT
    assert download_wiki("enwiki", tmp_path, silent)[0].read_bytes() == CONTENT


def test_wikimedia_is_told_whom_to_contact(mirror, tmp_path, monkeypatch):
    with pytest.raises(ClassTagError, match="CLASSTAG_CONTACT"):
        user_agent("https://dumps.wikimedia.org")
    monkeypatch.setenv("CLASSTAG_CONTACT", "admin@example.org")
    download_wiki("enwiki", tmp_path, silent)
    assert "(admin@example.org)" in mirror.requests[0]["User-Agent"]
