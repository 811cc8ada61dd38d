"""Remote pictures and an outside tile server, each a local stand-in that the browser asks and the site does not."""

import io
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.browse.sample import publish_sample


class _Pictures(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.asked.append((self.path, self.headers))
        Image.new("RGB", (256, 256), "teal").save(picture := io.BytesIO(), "PNG")
        self.send_response(404 if "gone" in self.path else 200)
        self.end_headers()
        self.wfile.write(b"" if "gone" in self.path else picture.getvalue())

    def log_message(self, *arguments):
        pass


@pytest.fixture
def host():
    with ThreadingHTTPServer(("127.0.0.1", 0), _Pictures) as server:
        server.asked, server.url = [], f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever).start()
        yield server
        server.shutdown()


def test_remote_pictures_show_and_a_dead_one_leaves_a_tidy_tile(page, live_server, library, host):
    publish_sample(library, [{"title": name, "tags": [name], "url": f"{host.url}/{name}"} for name in ("up", "gone")])
    page.goto(f"{live_server.url}/photos/?in=tag:up OR tag:gone")
    expect(page.locator(".tile img")).to_have_count(1)
    expect(page.locator(".tile", has_text="gone")).to_be_visible()
    assert all("404" in error for error in page.errors)
    page.errors.clear()
    page.goto(f"{live_server.url}/photos/?text=up")
    page.locator("#results .tile").click()
    expect(page.locator(".stage img")).to_have_js_property("naturalWidth", 256)
    assert {("Chrome" in headers["User-Agent"], headers["Referer"]) for _, headers in host.asked} == {(True, None)}


def test_a_tile_server_learns_only_the_origin_and_its_credit_is_text(page, live_server, library, host, settings):
    settings.MAP_TILES, settings.MAP_CREDIT = host.url + "/{z}/{x}/{y}.png", "© <b>Mappers</b>"
    publish_sample(library)
    page.goto(f"{live_server.url}/photos/?in=tag:maui&view=map")
    expect(page.locator(".leaflet-tile-loaded").first).to_have_js_property("naturalWidth", 256)
    expect(page.locator(".leaflet-control-attribution")).to_have_text("© <b>Mappers</b>")
    assert {headers["Referer"] for _, headers in host.asked} == {f"{live_server.url}/"}
