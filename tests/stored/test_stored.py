import json
import tarfile
from pathlib import Path

import pytest

from tests.installation import Installation

RELEASES = sorted(Path(__file__).parent.glob("*.tar.xz"))


def test_there_is_a_release_to_open():
    assert RELEASES


@pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.name)
def test_a_data_folder_from_each_release_opens_whole(release, tmp_path):
    with tarfile.open(release) as archive:
        archive.extractall(tmp_path, filter="data")
    expected = json.loads((tmp_path / "expected.json").read_text())
    classtag = Installation(tmp_path)
    assert [photo["id"] for photo in expected["photos"]] == ["1", "2", "3"]
    for now, then in zip(classtag.export("photos"), expected["photos"], strict=True):
        assert now | then == now
    approved = {
        (r["parent_label"], r["child_label"]) for r in classtag.export("relations") if r["status"] == "approved"
    }
    assert approved >= {("Italy", "Mühle"), ("Pets", "Rex")}
    with classtag.serving("--no-worker") as site:
        assert site.request("/api/browse/?tag=swan")[1]["count"] == 1
        assert site.request("/api/browse/?tag=swan", token=expected["token"])[1]["count"] == 2
        assert site.request("/api/browse/?tag=edited")[1]["count"] == 1
        assert b"Mute swan" in site.request("/concept/?term=tag:swan")[1]
