"""Nothing is lost or doubled, and edits stay with their photos."""

import zipfile

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from PIL import Image

from pipeline.models import Photo
from pipeline.pictures.originals import kept_folder, original_path
from tests.importers.making import (
    all_tags,
    edit_tags,
    import_again,
    jsonl,
    only_photo,
    photos,
    picture,
    picture_bytes,
    public,
    remove_photo,
    run,
    upload,
    write,
    xmp,
    zipped,
)

pytestmark = pytest.mark.django_db
ROUTES = pytest.mark.parametrize("route", [run, upload])


def tagged(tag):
    return next(photo for photo in photos().values() if tag in photo.tag_list)


def every_picture_is_there():
    return all(original_path(photo.path).is_file() for photo in photos().values())


@pytest.mark.parametrize("copy", ["best/a.jpg", "spring/a (1).jpg"])
def test_copies_are_one_photo_until_the_last_is_deleted(tmp_path, copy):
    picture(tmp_path / "spring" / "other.jpg", "other")
    write(tmp_path / copy, picture(tmp_path / "spring" / "a.jpg", "tulip").read_bytes())
    assert run(tmp_path).summary == "2 added"
    edit_tags(tagged("tulip"), ["rose"])
    (tmp_path / "spring" / "a.jpg").unlink()
    run(tmp_path)
    assert (all_tags(), tagged("rose").path) == ([["other"], ["rose"]], str(tmp_path / copy))


def test_copies_that_were_each_given_their_own_description_stay_apart(tmp_path):
    for name in ("colour", "grey"):
        picture(tmp_path / f"{name}.jpg", seed="the same")
        write(tmp_path / f"{name}.xmp", xmp(name))
    run(tmp_path)
    assert all_tags() == [["colour"], ["grey"]]


@pytest.mark.parametrize("suffix", ["tif", "bmp", "jpg", "png"])
def test_scans_that_differ_only_in_a_speck_are_not_copies(tmp_path, suffix):
    for box in (1, 2):
        page = Image.new("RGB", (900, 1200), "white")
        page.putpixel((box * 100, 300), 0)
        (tmp_path / f"box {box}").mkdir()
        page.save(tmp_path / f"box {box}" / f"scan.{suffix}")
    assert run(tmp_path).summary == "2 added"


def test_a_raw_files_photo_passes_to_the_jpeg_made_from_it(tmp_path):
    write(tmp_path / "a.nef", "raw")
    write(tmp_path / "a.xmp", xmp("cat"))
    run(tmp_path)
    edit_tags(only_photo(), ["lynx"])
    picture(tmp_path / "a.jpg")
    run(tmp_path)
    assert (only_photo().tags, only_photo().width, Photo.objects.count()) == ("lynx", 24, 1)


@ROUTES
def test_a_second_archive_of_the_same_name_destroys_nothing(tmp_path, route):
    for camera in ("ana", "ben", "ana"):
        route(zipped(tmp_path / "Photos.zip", {"IMG_1.jpg": picture_bytes(camera, xmp=xmp(camera))}))
    import_again()
    assert (all_tags(), every_picture_is_there()) == ([["ana"], ["ben"]], True)
    route(zipped(tmp_path / "Photos.zip", {"IMG_1.jpg": picture_bytes("ben", xmp=xmp("benjamin"))}))
    assert all_tags() == [["ana"], ["benjamin"]]


@pytest.mark.parametrize("second", ["1.jpg", "1.png", "2.jpg"])
@pytest.mark.parametrize("packed", [False, True])
def test_a_second_batch_leaves_the_lists_and_sidecars_of_the_first_alone(tmp_path, second, packed):
    for name, tag, private in (("1.jpg", "first", "yes"), (second, "second", "no")):
        files = [
            picture(tmp_path / name, seed=tag),
            write((tmp_path / name).with_suffix(".xmp"), xmp(tag)),
            write(tmp_path / "list.csv", f"File,Private\n{name},{private}\n"),
        ]
        upload(*([zipped(tmp_path / "Photos.zip", {one.name: one.read_bytes() for one in files})] if packed else files))
    import_again()
    assert (all_tags(), public()) == ([["first"], ["second"]], [["second"]])


@pytest.mark.filterwarnings("ignore:Duplicate name")
def test_two_pictures_of_one_name_in_a_zip(tmp_path):
    with zipfile.ZipFile(tmp_path / "a.zip", "w") as archive:
        for tag in ("ana", "ben"):
            archive.writestr("a.jpg", picture_bytes(tag, xmp=xmp(tag)))
    assert [run(tmp_path / "a.zip").summary for _ in range(2)] == ["2 added", "2 unchanged"]


def test_a_corrected_list_replaces_the_tags_of_the_one_in_the_zip(tmp_path):
    upload(zipped(tmp_path / "a.zip", {"a.jpg": picture_bytes(), "list.csv": "File,Keywords\na.jpg,tpyo\n"}))
    upload(write(tmp_path / "list.csv", "File,Keywords\na.jpg,typo\n"))
    import_again()
    assert all_tags() == [["typo"]]


@ROUTES
def test_what_all_its_photos_share_does_not_make_a_list_the_same(tmp_path, route):
    for names in (("heron", "gull"), ("ferry", "yacht")):
        rows = "".join(f"{number},{name},2019,trip;{name}\n" for number, name in enumerate(names))
        route(write(tmp_path / "export.csv", "id,title,date,tags\n" + rows))
    assert len(all_tags()) == 4


@ROUTES
def test_a_second_list_of_the_same_name_and_ids_replaces_nothing(tmp_path, route):
    birds, boats = "id,title,tags\n1,Heron,bird\n2,Gull,bird\n", "id,title,tags\n1,Ferry,boat\n2,Yacht,boat\n"
    for text in (birds, boats, birds, birds.replace("Gull", "Herring gull")):
        route(write(tmp_path / "export.csv", text))
        import_again()
    assert sorted(Photo.objects.values_list("title", flat=True)) == ["Ferry", "Heron", "Herring gull", "Yacht"]


@pytest.mark.parametrize("with_a_list", [False, True])
def test_one_clash_of_names_in_an_upload_leaves_the_others_as_they_were(tmp_path, with_a_list):
    files = [picture(tmp_path / f"{name}.jpg", name) for name in ("removed", "edited", "clash")]
    files += [write(tmp_path / "list.csv", "File,Title\nedited.jpg,A title\n")] * with_a_list
    upload(*files)
    remove_photo(tagged("removed"))
    edit_tags(tagged("edited"), ["better"])
    picture(tmp_path / "clash.jpg", "another", seed="another")
    upload(*files)
    assert (all_tags(), every_picture_is_there()) == ([["another"], ["better"], ["clash"]], True)


def test_a_sidecar_uploaded_before_or_after_its_picture_finds_it(tmp_path):
    upload(write(tmp_path / "a.xmp", xmp("early")))
    upload(picture(tmp_path / "a.jpg"), picture(tmp_path / "b.jpg"))
    upload(write(tmp_path / "b.jpg.xmp", xmp("late")))
    assert all_tags() == [["early"], ["late"]]


def test_rows_without_ids_keep_their_edits_when_sorted_corrected_or_deleted(tmp_path):
    rows = ["Heron,bird;lake", "Gull,bird;sea", "Oak,tree", "Elm,tree;park"]
    run(write(tmp_path / "a.csv", "\n".join(["title,tags", *rows])))
    edit_tags(tagged("lake"), ["edited"])
    remove_photo(tagged("sea"))
    rows = ["Ash,tree;new", "Elm,tree;park", "Herring gull,bird;sea", "Heron,bird;lake;fog"]
    run(write(tmp_path / "a.csv", "\n".join(["title,tags", *rows])))
    now = {photo.title: photo.tag_list for photo in photos().values()}
    assert now == {"Ash": ["tree", "new"], "Elm": ["tree", "park"], "Heron": ["fog", "edited"]}


@pytest.mark.parametrize("first", ["No,Title,Tags\n1,A,a\n2,B,b\n3,C,c", "Title,Tags\nA,a\nB,b\nC,c"])
def test_rows_keep_their_edits_when_they_are_numbered_anew(tmp_path, first):
    run(write(tmp_path / "a.csv", first))
    edit_tags(tagged("a"), ["a", "edited"])
    remove_photo(tagged("b"))
    run(write(tmp_path / "a.csv", "No,Title,Tags\n1,New,new\n2,C,c\n3,B,b;more\n4,A,a"))
    import_again()
    assert all_tags() == [["a", "edited"], ["c"], ["new"]]


def test_choosing_another_column_of_ids_doubles_nothing(tmp_path):
    run(sheet := write(tmp_path / "a.csv", "id,Shelf mark,title,tags\n1,X9,A,a\n2,X7,B,b\n"))
    edit_tags(tagged("a"), ["edited"])
    run(sheet, columns={"id": "Shelf mark"})
    assert {key: photo.tags for key, photo in photos().items()} == {"X9": "edited", "X7": "b"}


def test_a_corrected_copy_of_a_table_without_ids(tmp_path):
    upload(write(tmp_path / "a.csv", "title,tags\nA,a\nB,b\nC,c\n"))
    upload(write(tmp_path / "a (1).csv", "title,tags,private\nC,c,\nB,b,\nA,a;more,yes\n"))
    assert (all_tags(), public()) == ([["a", "more"], ["b"], ["c"]], [["b"], ["c"]])


@pytest.mark.parametrize("inside", ["", "folder", "zip"])
def test_import_again_remembers_how_a_table_was_read(tmp_path, inside):
    text = "id,Motiv,date\n1,a b/c,01/02/2024\n"
    sheet = write(tmp_path / "in" / "a.csv", text)
    location = {"": sheet, "folder": sheet.parent, "zip": zipped(tmp_path / "a.zip", {"a.csv": text})}[inside]
    run(location, date_order="mdy", tag_separator="/", columns={"tags": "Motiv"})
    import_again()
    assert (run(location).summary, only_photo().taken, only_photo().tag_list) == (
        "1 unchanged",
        "2024-01-02",
        ["a b", "c"],
    )


def test_a_record_that_has_left_its_file_is_dropped_only_when_asked(tmp_path):
    records = [{"id": tag, "tags": [tag]} for tag in ("cat", "dog")]
    run(jsonl(tmp_path / "p.jsonl", *records))
    assert not run(jsonl(tmp_path / "p.jsonl", records[0])).changed
    assert (run(tmp_path / "p.jsonl", drop_missing=True).dropped, all_tags()) == (1, [["cat"]])
    run(jsonl(tmp_path / "p.jsonl", *records))
    assert all_tags() == [["cat"], ["dog"]]


@pytest.mark.parametrize("packed", [False, True])
def test_what_is_left_out_is_counted_by_kind(tmp_path, packed):
    names = ["a.mp4", "b.MOV", "c.jxl", "d.rar", "e.xmp", "notes.docx", ".DS_Store"]
    members = dict.fromkeys(names, b"x") | {"a.jpg": picture_bytes()}
    for name, content in members.items():
        write(tmp_path / "in" / name, content)
    report = run(zipped(tmp_path / "a.zip", members) if packed else tmp_path / "in")
    assert report.left_out == {"video": 2, "picture": 1, "archive": 1, "sidecar": 1, "other": 1, "hidden": 1}
    assert report.left_out_summary.startswith("Left out: 2 videos, 1 picture in another format")


def test_videos_that_are_uploaded_with_pictures_are_counted_and_not_kept(tmp_path):
    results = upload(picture(tmp_path / "a.jpg"), write(tmp_path / "b.mp4", "x"), write(tmp_path / "c.jxl", "x"))
    assert (results.refused, results.sources[0].left_out) == ([], {"video": 1, "picture": 1})
    assert [path.name for path in kept_folder().rglob("*.*")] == ["a.jpg"]


@pytest.mark.parametrize("name", ["broken.jpg", "broken.zip", "broken.csv"])
def test_a_damaged_upload_is_reported_once_by_its_own_name_and_not_kept(tmp_path, data, name):
    said = str(upload(write(tmp_path / name, "nonsense")))
    assert name in said and str(data) not in said and "originals" not in said
    later = upload(picture(tmp_path / "good.jpg"))
    assert (later.refused, later.sources[0].problems, list(kept_folder().rglob(name))) == ([], [], [])


def test_ten_pictures_take_the_same_indexed_queries_in_any_library(tmp_path):
    def queries(name):
        for number in range(10):
            picture(tmp_path / name / f"{number}.jpg", seed=f"{name} {number}", xmp=xmp(lr_hierarchicalSubject=["a|b"]))
        write(tmp_path / name / "list.csv", f"File,Title\n1.jpg,{name}\n")
        with CaptureQueriesContext(connection) as captured:
            run(tmp_path / name)
        return [query["sql"] for query in captured if query["sql"].startswith("SELECT")]

    queries("first")
    with connection.cursor() as cursor:
        plans = [cursor.execute(f"EXPLAIN QUERY PLAN {sql}").fetchall() for sql in queries("second")]
    scans = {step[-1].split()[1] for plan in plans for step in plan if step[-1].startswith("SCAN")}
    assert scans <= {"given", "pipeline_source", "CONSTANT"}
