import io
import json
import tarfile

import pytest

from pipeline.models import Source
from tests.importers.making import exif, only_photo, photos, picture, picture_bytes, run, write, xmp, zipped
from tests.support import sample

pytestmark = pytest.mark.django_db
NEW_YEAR_IN_TOKYO = 1577833200  # 2019-12-31 23:00 UTC
LONG = "a-rather-long-name-for-a-picture"
YEAR = "Takeout/Google Photos/Photos from 2020"


def sidecar(**fields):
    return json.dumps({"title": "x.jpg", "photoTakenTime": {"timestamp": str(NEW_YEAR_IN_TOKYO)}, **fields})


@pytest.mark.parametrize(
    ("name", "sidecar_name"),
    [
        ("x.jpg", "x.jpg.json"),
        ("x.jpg", "x.jpg.supplemental-metadata.json"),
        (f"{LONG}.jpg", f"{LONG}.jpg.supplemen.json"),
        (f"{LONG}{LONG}.jpg", f"{LONG}a-rather-long-.json"),
        ("x(1).jpg", "x.jpg(1).json"),
        ("x(1).jpg", "x.jpg.supplemental-metadata(1).json"),
        ("x(1).jpg", "x(1).jpg.json"),
        (f"{LONG}(2).jpg", f"{LONG}.jpg.supplemen(2).json"),
        ("x-edited.jpg", "x.jpg.json"),
    ],
)
def test_a_sidecar_is_matched_to_its_picture(tmp_path, name, sidecar_name):
    picture(tmp_path / name)
    write(tmp_path / sidecar_name, sidecar(description="found"))
    assert (run(tmp_path).problems, only_photo().description) == ([], "found")


@pytest.mark.parametrize(
    ("camera", "place", "taken"),
    [
        ("2020:01:01 08:00:00", {}, "2020-01-01 08:00:00"),
        ("", {"geoData": {"latitude": 35.7, "longitude": 139.7}}, "2020-01-01 08:00:00"),
        ("2000:01:01 00:00:00", {"geoData": {"latitude": 0.0, "longitude": 0.0}}, "2019-12-31 23:00:00"),
    ],
)
def test_the_date_is_local_where_that_can_be_known(tmp_path, camera, place, taken):
    picture(tmp_path / "x.jpg", exif=exif(DateTimeOriginal=camera))
    write(tmp_path / "x.jpg.json", sidecar(**place))
    run(tmp_path)
    assert only_photo().taken == taken


@pytest.mark.parametrize("flag", ["archived", "trashed", "inLockedFolder"])
def test_what_google_hides_is_private_and_so_is_its_hierarchy(tmp_path, flag):
    picture(tmp_path / "x.jpg", xmp=xmp(lr_hierarchicalSubject=["family|ana"]))
    write(tmp_path / "x.jpg.json", sidecar())
    run(tmp_path)
    assert Source.objects.get().rulings
    write(tmp_path / "x.jpg.json", sidecar(**{flag: True}))
    run(tmp_path)
    assert (only_photo().private, Source.objects.get().rulings) == (True, [])


@pytest.mark.parametrize("order", [1, -1])
def test_parts_join_in_any_order_and_an_albums_copy_is_the_same_photo(tmp_path, order):
    album, people = "Takeout/Google Photos/Japan", sidecar(people=[{"name": "Ana"}])
    pictures = {f"{folder}/x.jpg": picture_bytes() for folder in (YEAR, album)}
    sidecars = {f"{folder}/x.jpg.json": people for folder in (YEAR, album)}
    sidecars[f"{album}/métadonnées.json"] = json.dumps({"title": "Japan!", "date": {"timestamp": "0"}})
    for number, members in list(enumerate([pictures, sidecars]))[::order]:
        archive = zipped(tmp_path / f"takeout-20240101T000000Z-00{number}.zip", members)
        run(archive)
    assert (only_photo().people, only_photo().tag_list) == ("Ana", ["Japan!"])
    assert not run(archive).changed


def test_parts_unpacked_side_by_side(tmp_path):
    picture(tmp_path / YEAR / "x.jpg")
    write(tmp_path / YEAR.replace("Takeout", "Takeout 2") / "x.jpg.json", sidecar(description="found"))
    run(tmp_path)
    assert only_photo().description == "found"


def test_a_newer_takeout_does_not_double_the_library_or_the_files(tmp_path, data):
    members = {f"{YEAR}/x.jpg": picture_bytes(), f"{YEAR}/x.jpg.json": sidecar().encode()}
    run(zipped(tmp_path / "takeout-20240101T000000Z-001.zip", members))
    members[f"{YEAR}/x.jpg.json"] = sidecar(archived=True).encode()
    with tarfile.open(tmp_path / "takeout-20250101T000000Z-001.tgz", "w:gz") as archive:
        for name, content in members.items():
            member = tarfile.TarInfo(name)
            member.size = len(content)
            archive.addfile(member, io.BytesIO(content))
    run(archive.name)
    assert (only_photo().private, len(list(data.rglob("x.jpg")))) == (True, 1)


def test_real_sidecars(tmp_path):
    for file in sample("formats/google-takeout").rglob("*.json"):
        write(tmp_path / file.parent.name / file.name, file.read_bytes())
        title = json.loads(file.read_bytes())["title"]
        if title.lower().endswith(".jpg"):
            picture(tmp_path / file.parent.name / (title.replace(".", "(1).") if "(1)" in file.name else title))
    assert run(tmp_path).summary == "15 added"
    assert all(photo.taken for photo in photos().values())
    assert photos()["gophers/PinClipart.com_st-clipart_4010097.jpg"].tags == "Gopher's gallery"
