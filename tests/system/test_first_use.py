"""What a newcomer does first. CI also runs this file against the wheel."""

import re
import shutil
import signal
import socket

import pytest

from pipeline.simulation.pictures import paint
from tests.installation import Installation
from tests.services import wait_until


@pytest.fixture
def classtag(tmp_path):
    return Installation(tmp_path)


def assert_whole_page(site):
    """The front page, with every style, script and picture that it names."""
    status, page = site.request("/")
    assert status == 200
    parts = set(re.findall(r'(?:src|href)="(/static/[^"#]+|/[^"]*/grid[^"]*)', page.decode()))
    assert {part.rpartition(".")[2] for part in parts} >= {"css", "js"}
    assert any(not part.startswith("/static/") for part in parts)
    assert {part: site.request(part)[0] for part in parts} == dict.fromkeys(parts, 200)
    return page.decode()


def test_the_demo_serves_trees_apart_from_the_real_library_and_stops_on_ctrl_c(classtag):
    with classtag.serving("--photos", "200", command="demo") as site:
        assert "simulated" in assert_whole_page(site).lower()
        answer = site.request("/api/browse/")[1]
        assert answer["count"] == 200
        assert all(answer["facets"][facet] for facet in ("what", "where", "when"))
        assert site.request(site.wait_for(r"one-time link: (\S+)"))[0] == 200
        site.signal(signal.SIGINT)
        assert site.popen.wait(30) == 0
        wait_until(lambda: not site.members(), 20)
        assert "Traceback" not in site.log.read_text()
    assert classtag.export("photos") == []


def test_serving_a_folder_imports_it_trains_and_survives_losing_its_snapshot(classtag):
    folder = classtag.folder / "holiday"
    folder.mkdir()
    for number, subject in enumerate(["heron", "swan", "sailboat"]):
        keywords = f"<dc:subject><rdf:Bag><rdf:li>{subject}</rdf:li><rdf:li>Italy</rdf:li></rdf:Bag></dc:subject>"
        rdf, dc = "http://www.w3.org/1999/02/22-rdf-syntax-ns#", "http://purl.org/dc/elements/1.1/"
        xmp = f'<rdf:RDF xmlns:rdf="{rdf}" xmlns:dc="{dc}"><rdf:Description>{keywords}</rdf:Description></rdf:RDF>'
        paint(number, "lake", "summer", "", subject).save(folder / f"{number}.jpg", xmp=xmp.encode())
    with classtag.serving(folder) as site:
        assert_whole_page(site)
        assert site.request("/api/browse/?tag=italy&tag=heron")[1]["count"] == 1
        assert site.request("/api/browse/?tag=europe")[1]["count"] == 3
        site.popen.kill()  # the parent alone: the rest must follow it
        wait_until(lambda: not site.members(), 30)
    shutil.rmtree(classtag.data / "snapshots")
    with classtag.serving("--host", "0.0.0.0", "--no-worker") as site:
        assert site.request("/api/browse/")[0] == 401
        assert site.request("/api/browse/?tag=europe", token=classtag.admin_token())[1]["count"] == 3


def test_the_starter_model_classifies_with_no_library(classtag):
    assert "location" in classtag.run("classify", "nyc").stdout


def test_a_port_in_use_is_named(classtag):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        refused = classtag.run("serve", "--port", taken.getsockname()[1], check=False)
    assert refused.returncode == 1
    assert "already in use" in refused.stderr
    assert "Traceback" not in refused.stderr


def test_a_bad_setting_stops_the_start_with_a_sentence(tmp_path):
    refused = Installation(tmp_path, CLASSTAG_URL="photos.example.org").run("train", check=False)
    assert refused.returncode == 1
    assert "CLASSTAG_URL" in refused.stderr
    assert "Traceback" not in refused.stderr
