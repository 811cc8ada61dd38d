import shutil

import pytest

from pipeline.importers.folders import noticing
from pipeline.models import Photo, Run
from pipeline.runs import queue, watching
from pipeline.runs.execute import run_queued
from tests.importers.making import all_tags, edit_tags, photos, picture, picture_bytes, public, run, write, xmp, zipped
from tests.installation import Installation
from tests.services import wait_until


@pytest.fixture
def folder(tmp_path):
    picture(tmp_path / "pictures" / "pets" / "cat.jpg", "cat")
    return tmp_path / "pictures"


@pytest.fixture(params=["told", "rescanned"])
def watch(db, folder, request, monkeypatch, settings):
    """Plays the worker until a condition holds. A network disk tells of no change."""
    monkeypatch.setattr(queue, "WORKER_SILENCE", 3600)
    monkeypatch.setattr(noticing, "SETTLING", 0.15)
    monkeypatch.setattr(watching, "STEP", 0.02)
    if request.param == "rescanned":
        settings.RESCAN_MINUTES, events = 0, watching._events
        monkeypatch.setattr(watching, "_events", lambda roots: events([]))
    queue.worker_pulse().touch()
    run(folder)
    watcher = watching.Watcher()

    def until(condition):
        wait_until(lambda: (watcher.step(), run_queued(), condition())[-1])

    until(lambda: True)
    return until


def test_new_changed_and_moved_pictures_follow(folder, watch):
    edit_tags(photos()["pets/cat.jpg"], ["lynx"])
    picture(folder / "new" / "deep" / "owl.jpg", "owl")
    watch(lambda: all_tags() == [["lynx"], ["owl"]])
    (folder / "pets" / "cat.jpg").rename(folder / "new" / "cat.jpg")
    write(folder / "new" / "deep" / "owl.xmp", xmp(xmp_Rating="-1"))
    watch(lambda: "new/cat.jpg" in photos() and public() == [["lynx"]])
    assert Photo.objects.count() == 2


def test_a_list_above_a_new_picture_speaks_for_it_and_other_files_are_left_alone(folder, watch):
    write(folder / "list.csv", "File,Private\npets/dog.jpg,yes\n")
    zipped(
        write(folder / "backups" / "notes.csv", "id,tags\n1,note\n").with_name("old.zip"), {"a.jpg": picture_bytes()}
    )
    watch(lambda: Photo.objects.count() == 2)
    picture(folder / "pets" / "dog.jpg", "dog")
    watch(lambda: all_tags() == [["cat"], ["dog"]])
    assert public() == [["cat"]]


def test_a_half_written_picture_is_read_again_as_the_same_photo(folder, watch):
    whole = picture_bytes(size=(64, 64), xmp=xmp("owl"))
    write(folder / "owl.jpg", whole[:-900])
    watch(lambda: "owl.jpg" in photos())
    half = photos()["owl.jpg"]
    write(folder / "owl.jpg", whole)
    watch(lambda: photos()["owl.jpg"].fingerprint != half.fingerprint)
    assert photos()["owl.jpg"].pk == half.pk


def test_an_unmounted_disk_loses_nothing_and_is_watched_again(folder, watch, tmp_path):
    shutil.copytree(folder, tmp_path / "away")
    shutil.rmtree(folder)
    watch(lambda: True)
    folder.mkdir()
    watch(Run.objects.exists)
    watch(lambda: not Run.objects.exists())  # it did nothing, and is not listed
    assert all_tags() == [["cat"]]
    picture(tmp_path / "away" / "owl.jpg", "owl")
    (tmp_path / "away").replace(folder)
    watch(lambda: all_tags() == [["cat"], ["owl"]])


def test_a_running_site_catches_up_and_keeps_up(folder, tmp_path):
    classtag = Installation(tmp_path / "site")
    classtag.run("import", folder)
    picture(folder / "dog.jpg", "dog")
    with classtag.serving() as site:
        wait_until(lambda: site.request("/api/browse/")[1]["count"] == 2)
        picture(folder / "pets" / "owl.jpg", "owl")
        wait_until(lambda: site.request("/api/browse/")[1]["count"] == 3)
