"""Any statement can make a photo private, and only its withdrawal or an admin makes it public again."""

import json
import shutil

import pytest

from pipeline.core.errors import ClassTagError
from pipeline.library.editing import edit_photos
from pipeline.library.edits import Edit
from pipeline.library.removing import remove_source
from pipeline.models import Photo, Source
from tests.importers.making import (
    import_again,
    jsonl,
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
CAT_IS_PRIVATE = "File,Title,Keywords,Private\ncat.jpg,At home,,yes\n"


@pytest.fixture
def folder(tmp_path):
    for name in ("cat", "dog"):
        picture(tmp_path / "pictures" / f"{name}.jpg", name)
    return tmp_path / "pictures"


def only_the_dog_shows():
    assert (public(), Photo.objects.count()) == ([["dog"]], 2)
    import_again()
    assert (public(), Photo.objects.count()) == ([["dog"]], 2)


def google_record(**fields):
    return json.dumps({"title": "a.jpg", "photoTakenTime": {"timestamp": "1560000000"}, **fields})


@pytest.mark.parametrize("route", ["", "catalogue.csv"])
@pytest.mark.parametrize(
    "sheet",
    [
        CAT_IS_PRIVATE,
        "File,Private\ncat.jpg,yes\n",
        "File,Private\nCAT.JPG,yes\n",
        "File,Private\n.\\cat.jpg,yes\n",
        "ID,File,Private\n1,cat,yes\n",
        "SourceFile,Private\nC:\\Users\\ana\\Pictures\\cat.jpg,yes\n",
        "ID,Private\ncat,yes\n",
        "File,Private\ncat.tif,yes\n",
        "File,Private\nfile:///My%20Pictures/%63at.jpg,yes\n",
        "SourceFile,Private\n/Users/ana/Pictures/cat.jpg,yes\n",
    ],
)
def test_a_sheet_added_to_an_imported_folder(folder, sheet, route):
    run(folder)
    number = photos()["cat.jpg"].pk
    write(folder / "catalogue.csv", sheet)
    assert run(folder / route).problems == []
    only_the_dog_shows()
    assert Photo.objects.get(private=True).pk == number
    write(folder / "catalogue.csv", sheet.replace("yes", "no"))
    run(folder / route)
    assert public() == [["cat"], ["dog"]]


@pytest.mark.parametrize("kind", ["csv", "jsonl", "json"])
@pytest.mark.parametrize("order", ["together", "pictures first", "list first", "pictures zipped"])
def test_pictures_and_their_list_uploaded(folder, tmp_path, kind, order):
    record = {"id": 1, "tags": [], "path": "cat.jpg", "private": True}
    text = {"csv": CAT_IS_PRIVATE, "jsonl": json.dumps(record), "json": json.dumps([record])}[kind]
    listed, pictures = [write(tmp_path / f"list.{kind}", text)], sorted(folder.iterdir())
    if order == "pictures zipped":
        pictures = [zipped(tmp_path / "a.zip", {f"all/{path.name}": path.read_bytes() for path in pictures})]
    for files in {"together": [pictures + listed], "list first": [listed, pictures]}.get(order, [pictures, listed]):
        upload(*files)
    only_the_dog_shows()


def test_a_corrected_list_uploaded_alone_outlasts_the_one_in_the_zip(folder, tmp_path):
    members = {path.name: path.read_bytes() for path in folder.iterdir()}
    archive = zipped(tmp_path / "a.zip", members | {"list.csv": "File,Title,Keywords,Private\ncat.jpg,Tpyo,,no\n"})
    upload(archive)
    upload(write(tmp_path / "list.csv", CAT_IS_PRIVATE))
    upload(archive)
    only_the_dog_shows()
    assert Photo.objects.get(private=True).title == "At home"


def test_a_private_record_that_may_mean_two_pictures_hides_both(tmp_path):
    for camera in ("ana", "ben"):
        picture(tmp_path / "pictures" / camera / "cat.jpg", camera, seed=camera)
    run(tmp_path / "pictures")
    assert "is not there" in run(write(tmp_path / "list.csv", CAT_IS_PRIVATE)).problems[0].cause
    assert public() == []
    run(write(tmp_path / "list.csv", CAT_IS_PRIVATE.replace("cat.jpg", "ana/cat.jpg")), drop_missing=True)
    assert public() == [["ben"]]


def test_a_private_record_hides_a_picture_that_was_sorted_into_another_folder(tmp_path):
    picture(tmp_path / "2019" / "cat.jpg", "cat")
    write(tmp_path / "list.csv", CAT_IS_PRIVATE.replace("cat.jpg", "unsorted/cat.jpg"))
    assert ("is not there" in run(tmp_path).problems[0].cause, public()) == (True, [])


@pytest.mark.parametrize("name", ["list.csv", "private.csv"])
def test_a_table_of_ids_and_privacy_corrects_the_source_that_has_the_ids(tmp_path, name):
    upload(write(tmp_path / "list.csv", "ID,Keywords\n1,cat\n2,dog\n"))
    upload(write(tmp_path / name, "ID,Private\n1,yes\n"))
    only_the_dog_shows()
    assert Photo.objects.get(private=True).tags == "cat"
    upload(write(tmp_path / "boats.csv", "ID,Keywords\n1,ferry\n2,yacht\n"))
    assert "several sources" in upload(write(tmp_path / "more.csv", "ID,Private\n2,yes\n")).refused[0]


def test_pictures_uploaded_with_a_faulty_list_stay_private(folder):
    write(folder / "list.csv", "File,Title,Private\ncat.jpg,Tom, at home,yes\n")
    upload(*folder.iterdir())
    only_the_dog_shows()


@pytest.mark.parametrize(("name", "text"), [("list.ods", "PK"), ("list.csv", "Motif,Secret\nthe cat,yes\n")])
def test_a_sheet_among_pictures_that_cannot_be_used_is_named(folder, name, text):
    write(folder / name, text)
    assert [problem.file for problem in run(folder).problems] == [str(folder / name)]


def test_any_sidecar_rejects_its_picture_also_when_that_is_moved_without_it(folder):
    write(folder / "cat.xmp", xmp(xmp_Rating="-1"))
    write(folder / "cat.jpg.xmp", xmp("lynx"))
    run(folder)
    only_the_dog_shows()
    (folder / "cat.jpg").rename(folder / "kitten.jpg")
    only_the_dog_shows()
    picture(folder / "kitten.jpg", "retagged", seed="cat.jpg")
    only_the_dog_shows()


@pytest.mark.parametrize("name", ["cat.xmp", "cat.jpg.json"])
def test_a_sidecar_uploaded_alone_finds_its_picture_in_a_zip(folder, tmp_path, name):
    upload(zipped(tmp_path / "a.zip", {f"all/{path.name}": path.read_bytes() for path in folder.iterdir()}))
    upload(write(tmp_path / name, xmp(xmp_Rating="-1") if "xmp" in name else google_record(archived=True)))
    assert Photo.objects.get(key="all/cat.jpg").private


def test_a_record_of_a_raw_file_speaks_for_its_jpeg(folder):
    write(folder / "cat.CR2", "raw")
    write(folder / "list.csv", "File,Private\ncat.CR2,yes\n")
    run(folder)
    only_the_dog_shows()


@pytest.mark.parametrize(
    "change",
    ["renamed", "moved and retagged", "row deleted", "sheet deleted", "source removed", "column deleted", "converted"],
)
def test_what_does_not_withdraw_a_wish_for_privacy(folder, change):
    sheet = write(folder / "list.csv", CAT_IS_PRIVATE + "dog.jpg,,,no\n")
    run(folder)
    if change == "renamed":
        (folder / "cat.jpg").rename(folder / "kitten.jpg")
    elif change == "moved and retagged":
        (folder / "cat.jpg").unlink()
        picture(folder / "sub" / "cat.jpg", "lynx")
    elif change == "converted":
        (folder / "cat.jpg").unlink()
        picture(folder / "cat.png", "cat")
    elif change == "column deleted":
        write(sheet, "File,Title\ncat.jpg,At home\n")
    elif change == "row deleted":
        write(sheet, "File,Title,Keywords,Private\ndog.jpg,,,no\n")
    else:
        sheet.unlink()
    if change == "source removed":
        remove_source(Source.objects.get(name="list.csv"))
    run(folder)
    assert (public(), Photo.objects.count()) == ([["dog"]], 2)


@pytest.mark.parametrize("imported_before", [False, True])
def test_pictures_are_private_while_their_sheet_cannot_be_read(folder, imported_before):
    if imported_before:
        run(folder)
    write(folder / "list.csv", "File,Date,Private\ncat.jpg,01/02/2024,no\n")
    run_all(sorted(folder.iterdir()))
    assert public() == [["dog"]]
    run(folder, date_order="dmy")
    assert public() == [["cat"], ["dog"]]


def test_a_rejected_picture_is_private_with_its_copies_and_while_its_sidecar_is_damaged(folder):
    write(folder / "cat.xmp", xmp(xmp_Rating="-1"))
    shutil.copy(folder / "cat.jpg", folder / "cat copy.jpg")
    run(folder)
    only_the_dog_shows()
    write(folder / "cat.xmp", xmp(xmp_Rating="-1")[:40])
    run(folder)
    only_the_dog_shows()
    write(folder / "cat.xmp", xmp(xmp_Rating="2"))
    run(folder)
    assert public() == [["cat"], ["dog"]]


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


def test_another_programs_library_is_left_out(folder):
    picture(folder / "Photos Library.photoslibrary" / "resources" / "derivatives" / "1.jpeg", "preview")
    assert (run(folder).left_out, public()) == ({"previews": 1}, [["cat"], ["dog"]])
    with pytest.raises(ClassTagError, match="another program's library"):
        run(folder / "Photos Library.photoslibrary")


def test_an_admin_sets_aside_todays_grounds_and_not_later_ones(folder):
    listed = {"id": 1, "tags": [], "path": "cat.jpg", "private": True}
    run(jsonl(folder / "list.jsonl", listed).parent)
    edit_photos([photos()["1"].pk], Edit(private=False))
    run(jsonl(folder / "list.jsonl", listed | {"title": "New"}).parent)
    assert public() == [["cat"], ["dog"]]
    for private in (False, True):
        run(jsonl(folder / "list.jsonl", listed | {"private": private}))
    only_the_dog_shows()


def two_rows(private):
    """Both name the cat, and the one with this id is private."""
    rows = (f"{key},cat.jpg,Side {key},{'yes' if key == private else 'no'}\n" for key in (1, 2))
    return "ID,File,Title,Private\n" + "".join(rows)


@pytest.mark.parametrize("private", [1, 2])
@pytest.mark.parametrize("order", ["folder", "list first", "pictures first", "list uploaded", "pictures uploaded"])
def test_two_rows_that_name_one_picture_are_private_together(folder, order, private):
    pictures, sheet = sorted(folder.iterdir()), write(folder / "list.csv", two_rows(private))
    route = upload if "uploaded" in order else lambda *paths: run_all(paths)
    steps = {"folder": [[folder]], "list": [[sheet], pictures], "pictures": [pictures, [sheet]]}[order.split()[0]]
    for paths in steps:
        route(*paths)
    assert public() == [["dog"]]
    import_again()
    assert public() == [["dog"]]
    route(write(sheet, two_rows(None)))
    assert (len(public()), Photo.objects.count()) == (3, 3)


@pytest.mark.parametrize("ground", ["sidecar", "another list", "faulty list", "row of a copy"])
def test_any_ground_hides_every_photo_of_its_picture(folder, ground):
    write(folder / "list.csv", two_rows(None))
    run(folder)
    if ground == "row of a copy":
        picture(folder / "kitten.jpg", "retagged", seed="cat.jpg")
    name, text = {
        "sidecar": ("cat.xmp", xmp(xmp_Rating="-1")),
        "another list": ("more.csv", CAT_IS_PRIVATE),
        "faulty list": ("more.csv", "File,Title,Private\ncat.jpg,Tom, at home,yes\n"),
        "row of a copy": ("more.csv", "File,Private\nkitten.jpg,yes\n"),
    }[ground]
    write(folder / name, text)
    run(folder)
    assert public() == [["dog"]]


def test_removing_a_source_shows_no_other_photo_of_its_private_picture(folder):
    write(folder / "list.csv", two_rows(None))
    write(folder / "more.csv", CAT_IS_PRIVATE)
    run(folder)
    remove_source(Source.objects.get(name="more.csv"))
    assert public() == [["dog"]]


def test_an_admin_shows_one_photo_of_a_picture_until_there_is_a_new_ground(folder):
    run(write(folder / "list.csv", two_rows(1)).parent)
    edit_photos([photos()["2"].pk], Edit(private=False))
    run(folder)
    assert [photos()[key].private for key in "12"] == [True, False]
    write(folder / "cat.xmp", xmp(xmp_Rating="-1"))
    run(folder)
    assert public() == [["dog"]]


@pytest.mark.parametrize("route", ["folder", "upload", "zipped"])
@pytest.mark.parametrize(
    "text",
    [
        '{"id": 1, "tags": [], "file_name": "cat.jpg", "private": true}',
        '{"id": 1, "tags": [], "file_name": "CAT.JPG", "url": "https://example.org/1.jpg", "private": true}',
        "id,file_name,private,classtag_source\n1,cat.jpg,true,1\n",
        "Title,Private\ncat,true\n",
        "Name,Hidden\nCat,true\nAna,false\nBen,false\n",
        "ID,Title,Private\n1,cat,true\n",
    ],
)
def test_a_private_record_without_a_path_hides_the_picture_that_it_names(folder, tmp_path, text, route):
    pictures = sorted(folder.iterdir())
    if route == "zipped":
        pictures = [zipped(tmp_path / "a.zip", {f"all/{path.name}": path.read_bytes() for path in pictures})]
    listed = write(folder / ("list.jsonl" if "{" in text else "list.csv"), text)
    run(folder) if route == "folder" else upload(*pictures, listed)
    only_the_dog_shows()
    write(listed, text.replace("true", "false"))
    run(folder) if route == "folder" else upload(listed)
    assert ["cat"] in public()


@pytest.mark.parametrize("change", ["renamed", "column deleted"])
def test_one_private_title_among_others_goes_on_hiding_its_picture(folder, change):
    rows = ["ID,Title,Tags,Private", "1,cat,,yes", "2,Dawn,sun,no", "3,Dusk,moon,no"]
    run(write(folder / "list.csv", "\n".join(rows)).parent)
    assert public() == [["dog"], ["moon"], ["sun"]]
    if change == "renamed":
        (folder / "cat.jpg").rename(folder / "kitten.jpg")
    else:
        write(folder / "list.csv", "\n".join(row.rpartition(",")[0] for row in rows))
    for _ in range(2):
        import_again()
        assert public() == [["dog"], ["moon"], ["sun"]]


def test_a_copy_of_a_list_without_its_column_of_files_still_corrects_it(folder, tmp_path):
    run(write(folder / "list.csv", "ID,File,Title\n1,cat.jpg,At home\n").parent)
    run(write(tmp_path / "copy.csv", "ID,Title,Private\n1,At home,yes\n"))
    only_the_dog_shows()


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
