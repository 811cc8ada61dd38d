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
    CAT_IS_PRIVATE,
    google_record,
    import_again,
    jsonl,
    only_the_dog_shows,
    photos,
    picture,
    public,
    run,
    run_all,
    upload,
    write,
    xmp,
    zipped,
)

pytestmark = pytest.mark.django_db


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


@pytest.mark.parametrize("name", ["cat.jpg", "Cat"])
@pytest.mark.parametrize("imported_before", [False, True])
def test_pictures_are_private_while_their_sheet_cannot_be_read(folder, imported_before, name):
    if imported_before:
        run(folder)
    write(folder / "list.csv", f"File,Date,Private\n{name},01/02/2024,no\n")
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
