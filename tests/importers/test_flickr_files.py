import bz2
import json

import pytest

from pipeline.models import Photo
from tests.importers.making import only_photo, photos, picture_bytes, run, write, zipped

pytestmark = pytest.mark.django_db
PUBLIC, PRIVATE = "12345678901", "87654321"


def record(photo_id, privacy, geo=()):
    return json.dumps(
        {
            "id": photo_id,
            "name": "Same title",
            "description": 'A <a href="https://example.org">bridge</a> &amp; fog<br />at dawn',
            "date_taken": "2015-07-04 10:11:12",
            "date_imported": "2015-07-05 00:00:00",
            "photopage": f"https://www.flickr.com/photos/ana/{photo_id}/",
            "original": f"https://live.staticflickr.com/1/{photo_id}_abc_o.jpg",
            "license": None,
            "tags": [{"tag": "Golden Gate", "user": "ana"}],
            "privacy": privacy,
            "geo": geo,
        }
    )


GEO = {"latitude": "37774900", "longitude": "-122419400"}
RECORDS = {
    f"photo_{PUBLIC}.json": record(PUBLIC, "public", GEO),
    f"photo_{PRIVATE}.json": record(PRIVATE, "friend & family"),
    "albums.json": '{"albums": []}',
}
# The first one's title is the other's id.
PICTURES = {f"{PRIVATE}_{PUBLIC}_o.jpg": picture_bytes(size=(8, 8)), f"{PRIVATE}_1234567890_o.jpg": picture_bytes()}


def unpacked(folder, members):
    for name, content in members.items():
        write(folder / name, content)
    return folder


def assert_whole():
    assert Photo.objects.count() == 2
    assert {key: (photo.private, photo.width) for key, photo in photos().items()} == {
        PUBLIC: (False, 8),
        PRIVATE: (True, 24),
    }


@pytest.mark.parametrize("make", [lambda path, members: zipped(path.with_suffix(".zip"), members), unpacked])
@pytest.mark.parametrize("order", [1, -1])
def test_the_parts_join_in_any_order_and_nothing_private_shows_between(tmp_path, make, order):
    parts = [make(tmp_path / "72157_abc_part1", RECORDS), make(tmp_path / "data-download-1", PICTURES)][::order]
    for part in parts:
        run(part)
        assert set(Photo.objects.visible(admin=False).values_list("key", flat=True)) <= {PUBLIC}
    assert_whole()
    assert [run(part).summary for part in parts] == ["2 unchanged"] * 2
    run(tmp_path)
    assert_whole()


def test_a_folder_of_zips_whatever_their_names(tmp_path):
    zipped(tmp_path / "a.zip", PICTURES)
    zipped(tmp_path / "b.zip", RECORDS)
    run(tmp_path)
    assert_whole()


@pytest.mark.parametrize(
    ("geo", "position"), [(GEO, (37.7749, -122.4194)), ([GEO], (37.7749, -122.4194)), ([], (None, None))]
)
def test_a_records_fields(tmp_path, geo, position):
    run(unpacked(tmp_path, {f"photo_{PUBLIC}.json": record(PUBLIC, "public", geo)}))
    photo = only_photo()
    assert (photo.tags, photo.owner, photo.description) == ("Golden Gate", "ana", "A bridge & fog\nat dawn")
    assert (photo.lat, photo.lon) == position


def test_a_photo_turns_private_in_a_newer_export(tmp_path):
    run(zipped(tmp_path / "old.zip", RECORDS | PICTURES))
    assert run(zipped(tmp_path / "new.zip", {f"photo_{PUBLIC}.json": record(PUBLIC, "private")})).summary == "1 updated"
    assert (photos()[PUBLIC].private, photos()[PUBLIC].width) == (True, 8)


def test_the_picture_of_a_broken_record_is_private(tmp_path):
    broken, waiting = run(unpacked(tmp_path, RECORDS | PICTURES | {f"photo_{PRIVATE}.json": "{"})).problems
    assert (broken.file.endswith(f"photo_{PRIVATE}.json"), "private until" in waiting.cause) == (True, True)
    assert [photo.key for photo in photos().values() if not photo.private] == [PUBLIC]


def yfcc_row(photo_id, marker="0", long=False):
    cells = [photo_id, "1@N00", "Ana+B", "2010-04-16 11:00:49.0", "1271433649", "Canon", "M%C3%BChle", "a+%3Cb%3Emill"]
    cells += ["st.+paul%2C+mn,c%2B%2B", "geo%3Alat%3D1", "-93.1", "44.9", "16", "http://www.flickr.com/photos/1@N00/1/"]
    cells += [
        "http://farm1.staticflickr.com/1/1.jpg",
        "Attribution License",
        "http://cc.org/",
        "1",
        "1",
        "a",
        "b",
        "jpg",
    ]
    return "\t".join([*(["7", photo_id, "hash"] if long else cells[:1]), *cells[1:], marker]) + "\n"


@pytest.mark.parametrize("long", [False, True])
@pytest.mark.parametrize(("name", "pack"), [("yfcc100m_dataset-0.bz2", bz2.compress), ("sample.tsv", bytes)])
def test_yfcc100m(tmp_path, long, name, pack):
    rows = yfcc_row("1", long=long) + yfcc_row("2", "1", long) + "cut\tshort\n"
    report = run(write(tmp_path / name, pack(rows.encode())))
    assert (report.left_out["video"], report.problems[0].line) == (1, 3)
    photo = only_photo()
    assert (photo.key, photo.tag_list) == ("1", ["st. paul, mn", "c++", "geo:lat=1"])
    assert (photo.owner, photo.title, photo.taken) == ("Ana B", "Mühle", "2010-04-16 11:00:49")
    assert (photo.lat, photo.lon) == (44.9, -93.1)


def test_a_data_set_neither_doubles_nor_exposes_an_exported_photo(tmp_path):
    run(unpacked(tmp_path / "export", RECORDS))
    assert not run(write(tmp_path / "yfcc", yfcc_row(PRIVATE))).changed


@pytest.mark.parametrize(("safety", "private"), [("safe", False), ("moderate", True), ("restricted", True)])
def test_only_safe_photos_are_public_and_short_ids_find_their_pictures(tmp_path, safety, private):
    said = json.loads(record("1234567", "public")) | {"safety": safety, "albums": [{"id": "1", "title": "Fog"}]}
    run(unpacked(tmp_path, {"photo_1234567.json": json.dumps(said), "bridge_1234567_o.jpg": picture_bytes()}))
    assert (only_photo().private, only_photo().width, only_photo().albums) == (private, 24, "Fog")
