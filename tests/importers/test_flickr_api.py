"""Against a server on this machine that has Flickr's quirks."""

import json
import threading
import time
from http.server import BaseHTTPRequestHandler, HTTPServer
from urllib.parse import parse_qsl, urlsplit

import pytest
from lxml import etree

from pipeline.core.errors import ClassTagError
from pipeline.importers.flickr import client
from tests.importers.making import only_photo, photos, run
from tests.support import sample

pytestmark = pytest.mark.django_db


class Flickr(BaseHTTPRequestHandler):
    def do_GET(self):
        asked = dict(parse_qsl(urlsplit(self.path).query))
        self.server.asked.append(asked)
        status, reply = self.server.faults.pop(0) if self.server.faults else (200, self.answer(asked))
        self.send_response(status)
        self.send_header("Retry-After", self.server.retry_after)
        self.end_headers()
        self.wfile.write(json.dumps(reply).encode())

    def answer(self, asked):
        if asked["api_key"] != "good-key":
            return {"stat": "fail", "code": 100, "message": "Invalid API Key"}
        if "lookup" in asked["method"]:
            return {"stat": "ok", "user": {"id": "1@N00"}, "group": {"id": "2@N00"}}
        start, end = int(asked.get("min_upload_date", 0)), int(asked.get("max_upload_date", 2**40))
        found = [photo for photo in self.server.photos if start <= int(photo["dateupload"]) <= end]
        size = min(int(asked["per_page"]), 250)
        first = (int(asked["page"]) - 1) * size % self.server.repeats_after
        page = {"pages": -(-len(found) // size), "total": str(len(found)), "photo": found[first : first + size]}
        return {"stat": "ok", "photos": page}

    def log_message(self, *arguments):
        pass


def listed(number, **fields):
    return {"id": str(number), "owner": "1@N00", "tags": "cat", "dateupload": str(10**9 + number * 10**5), **fields}


@pytest.fixture
def flickr(monkeypatch):
    with HTTPServer(("127.0.0.1", 0), Flickr) as server:
        server.photos, server.faults, server.asked = [listed(1)], [], []
        server.retry_after, server.repeats_after = 0, 4000
        monkeypatch.setenv("CLASSTAG_FLICKR_API", f"http://127.0.0.1:{server.server_port}/")
        monkeypatch.setenv("CLASSTAG_FLICKR_KEY", "good-key")
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.setattr(client, "PAUSE", 0)
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.shutdown()


def test_a_search_gets_past_4000_results_with_none_twice(flickr):
    flickr.photos = [listed(number) for number in range(4300)]
    assert run("flickr:search:cat").summary == "4,300 added"


@pytest.mark.parametrize(
    ("location", "asked"),
    [
        ("flickr:user:ana", {"user_id": "1@N00"}),
        ("flickr:user:9@N01", {"user_id": "9@N01"}),
        ("https://www.flickr.com/groups/birds/pool/", {"group_id": "2@N00"}),
        ("https://flickr.com/search/?text=red%20fox", {"text": "red fox"}),
        ("https://flickr.com/search/?user_id=9%40N01&license=4%2C5&view_all=1", {"user_id": "9@N01", "license": "4,5"}),
    ],
)
def test_by_user_group_or_search(flickr, location, asked):
    assert (run(location).added, run(location).changed) == (1, False)
    assert asked.items() <= flickr.asked[-1].items()


def test_passing_failures_are_tried_again_but_not_for_ever(flickr):
    flickr.faults = [(429, ""), (502, ""), (200, {"stat": "fail", "code": 10}), (200, {"stat": "fail", "code": "201"})]
    assert run("flickr:search:cat").added == 1
    flickr.faults = [(500, "")] * 5
    with pytest.raises(ClassTagError, match="failed 5 times"):
        run("flickr:search:cat")


def test_it_waits_as_long_as_flickr_asks_or_says_that_it_will_not(flickr):
    flickr.faults, flickr.retry_after, start = [(429, "")], 1, time.monotonic()
    assert run("flickr:search:cat").added == 1
    assert time.monotonic() - start >= 1
    flickr.faults, flickr.retry_after = [(429, "")], 86_400
    with pytest.raises(ClassTagError, match="wait for 24 hours"):
        run("flickr:search:cat")


def test_pages_that_repeat_early_are_reported(flickr):
    flickr.photos, flickr.repeats_after = [listed(number) for number in range(2000)], 250
    (problem,) = run("flickr:group:2@N00").problems
    assert "only 250 of its 2,000 photos" in problem.cause


def test_a_filter_that_the_api_lacks_is_not_dropped(flickr):
    with pytest.raises(ClassTagError, match="color_codes"):
        run("https://www.flickr.com/search/?text=fox&color_codes=0")


@pytest.mark.parametrize(("key", "message"), [("", "needs a key"), ("bad-key", "does not accept the key")])
def test_a_missing_or_bad_key(flickr, monkeypatch, key, message):
    monkeypatch.setenv("CLASSTAG_FLICKR_KEY", key)
    with pytest.raises(ClassTagError, match=message):
        run("flickr:search:cat")
    assert len(flickr.asked) == bool(key)


def test_no_other_address_is_fetched(flickr):
    with pytest.raises(ClassTagError, match="cannot be imported"):
        run(f"http://127.0.0.1:{flickr.server_port}/photos.jsonl")
    assert flickr.asked == []


@pytest.mark.parametrize(
    ("fields", "expected"),
    [
        ({"datetakenunknown": "1"}, {"taken": ""}),
        ({"datetakengranularity": 4}, {"taken": "1923-01"}),
        ({"datetakengranularity": "8"}, {"taken": "1923"}),
        ({"latitude": "1.5", "longitude": 2, "accuracy": "0"}, {"lat": None}),
        ({"latitude": "1.5", "longitude": 2, "accuracy": "16"}, {"lat": 1.5}),
        ({"license": "1"}, {"license": "CC BY-NC-SA 2.0"}),
        ({"safety_level": "1"}, {"private": True}),
        ({"license": 16}, {"license": "CC BY-NC-ND 4.0"}),
        ({"tags": "goldengatebridge geo:lat=1"}, {"tags": "goldengatebridge\ngeo:lat=1"}),
    ],
)
def test_a_photos_fields(flickr, fields, expected):
    flickr.photos = [listed(1, datetaken="1923-01-01 00:00:00", **fields)]
    run("flickr:search:cat")
    assert expected.items() <= vars(only_photo()).items()


def test_recorded_replies(flickr):
    replies = [etree.parse(path) for path in sample("formats/flickr-api").glob("*.xml") if "getInfo" not in path.name]
    elements = {element.get("id"): element for reply in replies for element in reply.iter("photo")}.values()
    flickr.photos = [dict(e.attrib, description={"_content": e.findtext("description")}) for e in elements]
    assert run("flickr:group:2@N00").problems == []
    photo = photos()["53679127193"]
    assert (photo.owner, photo.taken, photo.lat) == ("Mr Joseph Bloggs", "2021-09-09 08:46:16", 46.014369)


def test_pages_show_flickrs_notice_once_its_api_has_supplied_photos(flickr, library, client):
    library([["cat"]])
    assert b"Flickr API" not in client.get("/photos/").content
    run("flickr:search:cat")
    assert all(b"uses the Flickr API" in client.get(page).content for page in ("/", "/photos/"))
