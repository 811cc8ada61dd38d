"""In a Google Takeout, a copy follows its original, and a picture with no record is private."""

import pytest

from tests.importers.making import (
    google_record,
    only_photo,
    photos,
    picture,
    picture_bytes,
    public,
    run,
    run_all,
    upload,
    write,
    xmp,
    zipped,
)

pytestmark = pytest.mark.django_db
YEAR = "Takeout/Google Photos/Photos from 2019"


@pytest.mark.parametrize("archived", [False, True])
@pytest.mark.parametrize(
    ("original", "record", "copy"),
    [
        *(("a.jpg", "a.jpg.json", f"a-{word}.jpg") for word in ("ha editado", "编辑", "EFFECTS", "EFFECTS-edited")),
        ("a.HEIC", "a.HEIC.supplemental-metadata.json", "a-muokattu.jpg"),
        ("a.jpg", "a.jpg.suppl.json", "a-edited.jpg"),
        ("a(1).jpg", "a.jpg(1).json", "a-edited(1).jpg"),
        ("a(1).jpg", "a.jpg(1).json", "a(1)-edited.jpg"),
        ("IMG-2019-WA01.jpg", "IMG-2019-WA01.jpg.json", "IMG-2019-WA01-modifie\u0301.jpg"),
    ],
)
def test_an_edited_copy_follows_its_original(tmp_path, original, record, copy, archived):
    for name in (original, copy):
        write(tmp_path / YEAR / name, picture_bytes(name))
    write(tmp_path / YEAR / record, google_record(archived=archived))
    assert run(tmp_path).problems == []
    assert [(photo.private, photo.taken[:10]) for photo in photos().values()] == [(archived, "2019-06-08")] * 2


def test_a_copy_with_a_record_of_its_own_is_told_by_its_time(tmp_path):
    for name, time in {"a": 1560000000, "a-EFFECTS": 1560000000, "a-party": 1570000000}.items():
        picture(tmp_path / YEAR / f"{name}.jpg", name)
        write(
            tmp_path / YEAR / f"{name}.jpg.json",
            google_record(archived=name == "a", photoTakenTime={"timestamp": time}),
        )
    run(tmp_path)
    assert public() == [["a-party"]]


@pytest.mark.parametrize("album", ["Google Photos/Photos from 2019", "takeout/Google Fotos/Reise", "Locked folder"])
def test_a_takeout_is_known_without_its_top_folder(tmp_path, album):
    picture(tmp_path / album / "a.jpg")
    assert (run(tmp_path).warnings, public()) == (1, [])


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize("names", [("Takeout.zip", "Takeout (1).zip"), ("Takeout", "Takeout 2")])
def test_a_record_in_a_part_of_any_name_is_found(tmp_path, names, order):
    parts = [{f"{YEAR}/a.jpg": picture_bytes(xmp=xmp("a"))}, {f"{YEAR}/a.jpg.json": google_record()}]
    for name, members in list(zip(names, parts, strict=True))[::order]:
        for member, content in members.items():
            write(tmp_path / member.replace("Takeout", name.removesuffix(".zip")), content)
        last = upload(zipped(tmp_path / name, members)).sources[0] if "." in name else run(tmp_path / name)
    assert (public(), last.problems) == ([["a"]], [])


def test_the_record_of_another_takeouts_namesake_is_not_taken(tmp_path):
    for name in ("Takeout", "Takeout 2"):
        picture(tmp_path / YEAR.replace("Takeout", name) / "a.jpg", name, seed=name)
    write(tmp_path / YEAR / "a.jpg.json", google_record())
    run_all([tmp_path / "Takeout 2", tmp_path / "Takeout"])
    assert public() == [["Takeout"]]


@pytest.mark.parametrize("album", ["Photos from 2019", "Locked Folder", "Trash"])
def test_a_takeout_picture_is_private_and_reported_until_it_has_a_record(tmp_path, album):
    name = f"Takeout/Google Photos/{album}/a.jpg"
    (problem,) = run(zipped(tmp_path / "takeout-20240101T000000Z-001.zip", {name: picture_bytes()})).problems
    assert (problem.file, "private until" in problem.cause, only_photo().private) == (name, True, True)
    report = run(zipped(tmp_path / "takeout-20240101T000000Z-002.zip", {f"{name}.json": google_record()}))
    assert (report.problems, only_photo().private) == ([], album != "Photos from 2019")


def test_an_album_moved_out_of_its_takeout_is_still_one(tmp_path):
    for name in ("a.jpg", "a-2.jpg"):
        picture(tmp_path / name, name)
    write(tmp_path / "a.jpg.json", google_record())
    run(tmp_path)
    assert public() == [["a.jpg"]]


@pytest.mark.parametrize(
    "sign", ["", "Takeout/archive_browser.html", "Takeout/b.jpg.json", "Takeout/Google Fotos/x", "Takeout 2/x"]
)
def test_the_name_takeout_alone_hides_only_what_lies_as_google_would_put_it(tmp_path, sign):
    picture(tmp_path / "Takeout" / "a.jpg", "pizza")
    picture(tmp_path / "Takeout" / "Drive" / "passport.jpg", "passport")
    if sign:
        write(tmp_path / sign, "{}")
    run(tmp_path / "Takeout")
    assert public() == ([] if sign else [["pizza"]])
