import stat
import zipfile

import pytest

from pipeline.core.errors import ClassTagError
from pipeline.importers import streams
from pipeline.library.removing import remove_source
from pipeline.models import Source
from pipeline.pictures.thumbnails import thumbnail
from tests.importers.making import only_photo, photos, picture_bytes, run, write, zipped

pytestmark = pytest.mark.django_db


def test_pictures_outlive_their_archive_and_go_with_their_source(tmp_path, data, django_capture_on_commit_callbacks):
    archive = zipped(tmp_path / "holiday.zip", {"a.jpg": picture_bytes(), "film.mp4": b"x", "__MACOSX/._a.jpg": b"x"})
    assert (run(archive).summary, run(archive).summary) == ("1 added", "1 unchanged")
    archive.unlink()
    assert thumbnail(only_photo(), "grid").exists()
    with django_capture_on_commit_callbacks(execute=True):
        remove_source(Source.objects.get(name="holiday.zip"))
    assert list(data.rglob("*.jpg")) == []


def test_no_member_leaves_the_folder(tmp_path, data):
    link = zipfile.ZipInfo("link.jpg")
    link.external_attr = (stat.S_IFLNK | 0o777) << 16
    names = ["../../../up.jpg", f"{tmp_path}/absolute.jpg", "..\\..\\..\\back.jpg", "C:/drive.jpg", "good.jpg"]
    report = run(zipped(tmp_path / "a.zip", {link: str(tmp_path)} | dict.fromkeys(names, picture_bytes())))
    assert (report.skipped, list(photos())) == (4, ["good.jpg"])
    assert [path.name for folder in (data, tmp_path) for path in folder.rglob("*.jpg")] == ["good.jpg"]


def test_a_bomb_is_refused_unopened(tmp_path, data, monkeypatch):
    monkeypatch.setattr(streams, "ANY_EXPANSION_BELOW", 2**20)
    with pytest.raises(ClassTagError, match="times its size"):
        run(zipped(tmp_path / "a.zip", {"a.jpg": bytes(2**22)}))
    assert list(data.rglob("*.jpg")) == []


def test_a_damaged_member_is_named_and_a_damaged_archive_refused(tmp_path):
    whole = zipped(tmp_path / "a.zip", {name: picture_bytes(name) for name in ("a.jpg", "b.jpg")}).read_bytes()
    (problem,) = run(write(tmp_path / "a.zip", whole[:200] + bytes(20) + whole[220:])).problems
    assert (problem.file.endswith("a.zip: a.jpg"), list(photos())) == (True, ["b.jpg"])
    with pytest.raises(ClassTagError, match="damaged or incomplete"):
        run(write(tmp_path / "cut.zip", whole[:500]))
