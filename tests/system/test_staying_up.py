"""The real server under slow clients, and the site and its runs through outages."""

import socket
import urllib.parse
import urllib.request
from contextlib import ExitStack

from tests import services
from tests.installation import Installation
from tests.services import wait_until

STALLED = 70
REQUESTS = [
    b"GET /photos/ HTTP/1.1\r\nHost: localhost\r\nX-Unfinished: ",
    b"POST /accounts/sign-in/ HTTP/1.1\r\nHost: localhost\r\nContent-Length: 1000\r\n\r\nusername=",
    b"GET /api/browse/download/ HTTP/1.1\r\nHost: localhost\r\n\r\n",
    b"GET /health HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n\r\n",
]


def test_pages_answer_while_hundreds_of_clients_stall(tmp_path, postgres_url):
    site = Installation(tmp_path / "site", DATABASE_URL=postgres_url, CLASSTAG_WEB_WORKERS="1")
    # A download is larger than a socket's buffers.
    (photos := tmp_path / "long.jsonl").write_text(
        "".join(f'{{"id": "{number}", "tags": ["a"], "description": "{"x" * 3000}"}}\n' for number in range(2500))
    )
    site.run("import", photos)
    with site.serving("--no-worker") as server, ExitStack() as stack:
        address = urllib.parse.urlsplit(server.url)
        for request in REQUESTS * STALLED:
            stack.enter_context(socket.create_connection((address.hostname, address.port))).sendall(request)
        assert [server.request(path)[0] for path in ("/health", "/photos/", "/api/browse/")] == [200] * 3


def test_health_notices_that_redis_is_down(tmp_path, redis):
    with Installation(tmp_path / "site", REDIS_URL=redis.url, CLASSTAG_WEB_WORKERS="1").serving() as server:
        assert server.request("/health")[1]["worker"]
        redis.kill()
        assert not server.request("/health")[1]["worker"]


def test_a_training_outlasts_a_restart_of_postgres_and_pages_name_the_outage(tmp_path):
    with services.postgres() as database:
        site = Installation(tmp_path / "site", DATABASE_URL=f"{database.url}/postgres", CLASSTAG_WEB_WORKERS="1")
        site.run("import", site.simulated(300))
        with site.serving("--no-worker") as server, site.started("train") as training:
            training.wait_for("Reading")
            database.stop()
            status, body = server.request("/api/browse/")
            assert (status, "database cannot be reached" in body["detail"]) == (503, True)
            database.start()
            training.wait_for("Trained in")
            assert wait_until(lambda: server.request("/api/browse/")[0] == 200)
