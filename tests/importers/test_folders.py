import os
import shutil
import struct

import pytest

from pipeline.core.errors import Cancelled
from pipeline.importers.folders import syncing
from pipeline.importers.folders.loose import distinct_sources
from pipeline.importers.locations import location_of
from pipeline.importers.options import ImportOptions
from pipeline.importers.run import import_source
from pipeline.library.removing import remove_source
from pipeline.models import Photo, Source
from pipeline.pictures.thumbnails import thumbnail
from tests.importers.making import (
    all_tags,
    edit_tags,
    jsonl,
    only_photo,
    photos,
    picture,
    picture_bytes,
    png_chunk,
    remove_photo,
    run,
    write,
    xmp,
)

pytestmark = pytest.mark.django_db
EVERYTHING = [["cat"], ["dog"], ["owl"]]


@pytest.fixture
def folder(tmp_path):
    root = tmp_path / "pictures"
    picture(root / "cat.jpg", "cat")
    picture(root / "dog.jpg", "dog")
    picture(root / "disk" / "owl.jpg", "owl")
    assert run(root).summary == "3 added"
    return root


def ids():
    return {photo.tags: photo.pk for photo in photos().values()}


def test_a_second_import_reads_only_what_changed(folder):
    before = (folder / "dog.jpg").stat()
    write(folder / "dog.jpg", b"x" * before.st_size)
    os.utime(folder / "dog.jpg", ns=(before.st_atime_ns, before.st_mtime_ns))
    assert run(folder).summary == "3 unchanged"
    write(folder / "cat.xmp", xmp("lynx"))
    assert run(folder).summary == "1 updated, 2 unchanged"
    assert photos()["cat.jpg"].tag_list == ["lynx", "cat"]


def test_moved_and_renamed_files_are_followed(folder):
    before = ids()
    (folder / "cat.jpg").rename(folder / "disk" / "kitten.jpg")
    (folder / "dog.jpg").unlink()
    picture(folder / "disk" / "dog.jpg", "hound")
    assert run(folder).summary == "2 moved, 1 unchanged"
    assert ids() == {"cat": before["cat"], "hound": before["dog"], "owl": before["owl"]}


def test_a_removal_follows_its_picture_when_names_are_swapped(folder):
    remove_photo(photos()["cat.jpg"])
    for old, new in (("cat", "x"), ("dog", "cat"), ("x", "dog")):
        (folder / f"{old}.jpg").rename(folder / f"{new}.jpg")
    run(folder)
    assert all_tags() == [["dog"], ["owl"]]


def test_a_retouched_picture_stays_the_same_photo(folder):
    before = ids()
    picture(folder / "cat.jpg", "cat", seed="brighter")
    assert (run(folder).updated, ids()) == (1, before)


@pytest.mark.parametrize("route", ["renamed", "copy", "link", "parent", "child", "file"])
def test_the_same_pictures_by_another_route_are_not_doubled(folder, route):
    before, other = ids(), folder.with_name("other")
    {"renamed": folder.rename, "copy": lambda to: shutil.copytree(folder, to)}.get(route, id)(other)
    if route == "link":
        other.symlink_to(folder)
    run({"parent": folder.parent, "child": folder / "disk", "file": folder / "cat.jpg"}.get(route, other))
    assert (ids(), Photo.objects.count(), Source.objects.count()) == (before, 3, 1 + (route == "copy"))


def test_files_named_one_by_one_are_one_source_and_bring_no_others(tmp_path):
    named = [picture(tmp_path / "a.jpg"), write(tmp_path / "a.xmp", xmp("cat")), picture(tmp_path / "b.jpg", "dog")]
    picture(tmp_path / "c.jpg", "owl")
    options = ImportOptions(list(map(str, named)))
    (location,) = distinct_sources(options.locations)
    assert import_source(location, options).summary == "2 added"
    assert (all_tags(), location_of(Source.objects.get())) == ([["cat"], ["dog"]], None)


def test_equal_names_in_different_folders_are_different_photos(tmp_path):
    for name in ("ana", "ben"):
        picture(tmp_path / name / "IMG_0001.jpg", seed=name)
        run(tmp_path / name)
    assert Photo.objects.count() == 2


def test_a_deleted_picture_goes_and_comes_back_with_its_edits(folder, tmp_path):
    edit_tags(photos()["cat.jpg"], ["lynx"])
    (folder / "cat.jpg").rename(tmp_path / "cat.jpg")
    assert (run(folder).dropped, all_tags()) == (1, [["dog"], ["owl"]])
    (tmp_path / "cat.jpg").rename(folder / "cat.jpg")
    run(folder)
    assert all_tags() == [["dog"], ["lynx"], ["owl"]]


@pytest.mark.parametrize(("disk", "mount_point_stays"), [("disk", True), ("disk", False), ("", True)])
def test_an_unmounted_disk_drops_nothing_unless_asked(folder, disk, mount_point_stays):
    shutil.rmtree(folder / disk)
    if mount_point_stays:
        (folder / disk).mkdir()
    missing = run(folder).missing
    assert (missing, all_tags()) == (1 if disk else 3, EVERYTHING)
    assert run(folder, drop_missing=True).dropped == missing


def test_broken_files_are_named_and_stop_nothing(folder):
    huge = b"\x89PNG\r\n\x1a\n" + png_chunk(b"IHDR", struct.pack(">IIBBBBB", 20_000, 20_000, 8, 0, 0, 0, 0))
    write(folder / "huge.png", huge + png_chunk(b"IDAT", b""))
    write(folder / "cat.jpg", b"no longer a picture")
    write(folder / "cut.jpg", picture_bytes(size=(64, 64))[:-900])
    picture(folder / "new.jpg", xmp=b"<x:xmpmeta")
    causes = {os.path.relpath(problem.file, folder): problem.cause for problem in run(folder).problems}
    assert set(causes) == {"huge.png", "cat.jpg", "cut.jpg", "new.jpg"}
    assert "250 million pixels" in causes["huge.png"]
    assert set(photos()) == {"cat.jpg", "dog.jpg", "disk/owl.jpg", "cut.jpg", "new.jpg"}


def test_links_clutter_and_pipes_are_not_read(folder, tmp_path):
    secret = picture(tmp_path / "elsewhere" / "secret.jpg", "secret")
    (folder / "link.jpg").symlink_to(secret)
    (folder / "linked").symlink_to(secret.parent)
    (folder / "dog.xmp").symlink_to(write(tmp_path / "secret.xmp", xmp("secret")))
    (folder / "loop").symlink_to(folder)
    picture(folder / "@eaDir" / "thumb.jpg")
    write(folder / "._cat.jpg", b"resource fork")
    os.mkfifo(folder / "pipe.jpg")
    assert (run(folder).skipped, all_tags()) == (3, EVERYTHING)


def test_a_name_that_is_not_unicode(tmp_path):
    write(tmp_path / os.fsdecode(b"M\xfchle\n.jpg"), picture_bytes())
    assert (run(tmp_path).added, run(tmp_path).unchanged) == (1, 1)
    assert thumbnail(only_photo(), "grid").exists()


def test_a_raw_file_is_taken_through_its_sidecar_or_its_jpeg(tmp_path):
    for name in ("pair.CR2", "alone.nef", "bare.arw"):
        write(tmp_path / name, name)
    picture(tmp_path / "pair.jpg")
    write(tmp_path / "pair.CR2.xmp", xmp("paired"))
    write(tmp_path / "alone.xmp", xmp("alone"))
    (problem,) = run(tmp_path).problems
    assert problem.file.endswith("bare.arw")
    assert {key: photo.tags for key, photo in photos().items()} == {"pair.jpg": "paired", "alone.nef": "alone"}


def test_records_in_a_folder_join_the_pictures_that_they_name(folder):
    edit_tags(photos()["cat.jpg"], ["cat", "lynx"])
    jsonl(folder / "photos.jsonl", {"id": 1, "tags": ["pet"], "path": "cat.jpg", "private": True})
    write(folder / "expenses.csv", "item,price\nlens,100\n")
    run(folder)
    assert all_tags() == [["dog"], ["owl"], ["pet", "cat", "lynx"]]
    assert not run(folder).changed


def test_the_picture_of_a_faulty_record_does_not_go_public(tmp_path):
    records = [{"id": 1, "tags": [], "path": "a.jpg"}, {"id": 2, "path": "b.jpg", "private": True}]
    for record in records:
        picture(tmp_path / record["path"])
    run(jsonl(tmp_path / "photos.jsonl", *records).parent)
    assert {key: photo.private for key, photo in photos().items()} == {"1": False, "b.jpg": True}
    run(jsonl(tmp_path / "photos.jsonl", records[0], records[1] | {"tags": [], "private": False}))
    assert {key: photo.private for key, photo in photos().items()} == {"1": False, "2": False}


def test_an_interrupted_import_is_finished_by_the_next(tmp_path, monkeypatch):
    monkeypatch.setattr(syncing, "_BATCH", 2)
    for number in range(7):
        picture(tmp_path / f"{number}.jpg", xmp=xmp(lr_hierarchicalSubject=[f"all|{number}"]))

    def stop_after_some(share):
        if Photo.objects.count() >= 4:
            raise Cancelled

    with pytest.raises(Cancelled):
        import_source(str(tmp_path), ImportOptions(), stop_after_some)
    assert run(tmp_path).summary == "3 added, 4 unchanged"
    assert len(Source.objects.get().rulings) == 7


class TestEditing:
    def test_edits_survive_while_the_sources_changes_still_arrive(self, folder):
        edit_tags(photos()["cat.jpg"], ["Lynx", "lynx", " "])
        remove_photo(photos()["dog.jpg"])
        picture(folder / "cat.jpg", "cat", "snow")
        picture(folder / "dog.jpg", "hound")
        run(folder)
        assert all_tags() == [["owl"], ["snow", "Lynx"]]
        remove_photo(Photo.objects.get(removed=True), False)
        assert ["hound"] in all_tags()

    def test_a_hierarchy_goes_with_its_last_public_photo_or_tag(self, tmp_path):
        for name in ("ana", "ben"):
            picture(tmp_path / f"{name}.jpg", xmp=xmp(lr_hierarchicalSubject=[f"people|{name}"]))
        run(tmp_path)
        remove_photo(photos()["ana.jpg"])
        assert {ruling["term"] for ruling in Source.objects.get().rulings} == {"tag:people", "tag:ben"}
        edit_tags(only_photo(), ["people"])
        assert Source.objects.get().rulings == []

    def test_removing_a_source_leaves_the_originals_and_no_thumbnail(self, folder):
        small = thumbnail(photos()["cat.jpg"], "grid")
        remove_source(Source.objects.get())
        assert (Photo.objects.count(), small.exists(), (folder / "cat.jpg").exists()) == (0, False, True)
