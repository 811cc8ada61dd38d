import json
import tarfile
from pathlib import Path

import pytest

from tests.installation import Installation

RELEASES = sorted(Path(__file__).parent.glob("*.tar.xz"))


def test_there_is_a_release_to_open():
    assert RELEASES


def opened(release, folder):
    with tarfile.open(release) as archive:
        archive.extractall(folder, filter="data")
    return Installation(folder), json.loads((folder / "expected.json").read_text())


@pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.name)
def test_a_data_folder_from_each_release_opens_whole(release, tmp_path):
    classtag, expected = opened(release, tmp_path)
    assert [photo["id"] for photo in expected["photos"][:3]] == ["1", "2", "3"]
    for now, then in zip(classtag.export("photos"), expected["photos"], strict=True):
        assert now | then | {"path": ""} == now | {"path": ""}  # the folder has moved
    approved = {
        (r["parent_label"], r["child_label"]) for r in classtag.export("relations") if r["status"] == "approved"
    }
    assert approved >= {("Italy", "Mühle"), ("Pets", "Rex")}
    with classtag.serving("--no-worker") as site:
        assert site.request("/api/browse/?tag=swan")[1]["count"] == 1
        assert site.request("/api/browse/?tag=swan", token=expected["token"])[1]["count"] == 2
        assert site.request("/api/browse/?tag=edited")[1]["count"] == 1
        assert b"Mute swan" in site.request("/concept/?term=tag:swan")[1]


@pytest.mark.parametrize("release", RELEASES[1:], ids=lambda path: path.name)
def test_statements_history_selections_and_decisions_on_photos_still_work(release, tmp_path):
    classtag, expected = opened(release, tmp_path)
    before, token = classtag.export("photos"), expected["token"]
    classtag.run("import", classtag.data / "originals" / "uploads" / "uploaded-pictures-1")
    assert classtag.export("photos") == before
    with classtag.serving("--no-worker") as site:

        def count(query):
            return site.request(f"/api/browse/?{query}")[1]["count"]

        assert [count(f"tag={tag}") for tag in ("oak", "elm", "yew", "autumn")] == [1, 0, 1, 2]
        assert b"Our autumn" in site.request("/")[1]
        assert count("in=tag:tree") == 2  # not the elm, which is private, nor the ash, which was taken out
        changes = site.request("/api/admin/changes/", token=token)[1]["results"]
        (autumn,) = (change for change in changes if change["count"] == 2)
        assert site.request(f"/api/admin/changes/{autumn['id']}/undo/", {}, token)[0] == 201
        assert count("tag=autumn") == 0
