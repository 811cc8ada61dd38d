import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from pipeline.core.errors import Cancelled, ClassTagError
from pipeline.core.progress import silent
from pipeline.wikipedia.download import download_wiki

CONTENT = bytes(range(256)) * 40


class Mirror(BaseHTTPRequestHandler):
    def do_GET(self):
        server = self.server
        server.requests.append(self.headers)
        if not self.path.startswith(("/enwiki/latest/enwiki-latest-", "/itwiki/latest/itwiki-latest-")):
            return self.send_error(404)
        resumed = self.headers["If-Range"] == server.modified
        start = int(self.headers["Range"].removeprefix("bytes=").rstrip("-")) if resumed else 0
        rest = server.content[start:]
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
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        monkeypatch.setenv("CLASSTAG_WIKIPEDIA_MIRROR", f"http://127.0.0.1:{server.server_port}")
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        yield server
        server.shutdown()


def cancel(share):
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
    mirror.content, mirror.modified, mirror.limit = CONTENT[::-1], "Tuesday", None
    assert download_wiki("enwiki", tmp_path, silent)[0].read_bytes() == CONTENT[::-1]


def test_failures_are_explained(mirror, tmp_path):
    with pytest.raises(ClassTagError, match="404"):
        download_wiki("xxwiki", tmp_path, silent)
    mirror.limit = 0
    with pytest.raises(ClassTagError, match="again to go on"):
        download_wiki("enwiki", tmp_path, silent)
