"""A sidecar is its owner's, with our paths added and marked; going round in a circle changes nothing."""

import json
import shlex
import shutil
import subprocess
from pathlib import Path

import pytest

from pipeline.core.categories import Category
from pipeline.core.vocabulary import Concept
from pipeline.exporters.run import export, export_sidecars
from pipeline.importers.metadata.xmp import read_xmp
from pipeline.models import Source
from tests.importers.making import exif, exiftool, jsonl, only_photo, picture, run, write, xmp
from tests.importers.test_jsonlines import FULL
from tests.libraries import vocabulary_of
from tests.support import program, sample

pytestmark = pytest.mark.django_db
THEIRS = xmp("heron", "xqzv", lr_hierarchicalSubject=["People|Marie Curie"], xmp_Rating="4", xmp_Label="Red")
OURS = "ClassTag|What|Bird|Heron"


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "pictures"


@pytest.fixture
def imported(library, folder):
    trees = vocabulary_of({Category.ANIMAL: ["bird > heron"]})
    trees.concepts.append(Concept("shelf:animals", "Other", ("shelf:animals",), Category.ANIMAL, seeded=True))
    trees.shelves[Category.ANIMAL] = "shelf:animals"

    def import_and_list(location=folder):
        run(location)
        library(vocabulary=trees)
        return b"".join(export("photos", "jsonl", [], admin=True))

    return import_and_list


def written(folder, **options):
    return export_sidecars(folder, [], admin=True, **options)


def said_in(*paths):
    command = [program("exiftool"), "-json", "-n", "-struct", "-XMP:all", *paths]
    return json.loads(subprocess.run(command, capture_output=True).stdout)


def test_their_sidecar_keeps_its_name_and_content_and_gains_our_paths(imported, folder, tmp_path):
    picture(folder / "2015" / "a.jpg", exif=exif(DateTimeOriginal="2015:07:04 10:11:12", OffsetTimeOriginal="+09:00"))
    write(folder / "2015" / "a.xmp", THEIRS)
    imported()
    written(tmp_path / "out")
    (path,) = (tmp_path / "out").rglob("*.xmp")
    (said,) = said_in(path)
    assert (path.name, said["Rating"], said["Label"], said["Subject"]) == ("a.xmp", 4, "Red", ["heron", "xqzv"])
    assert {"People|Marie Curie", OURS} <= set(said["HierarchicalSubject"])
    assert {"People/Marie Curie", "xqzv", OURS.replace("|", "/")} <= set(said["TagsList"])
    assert said["DateTimeOriginal"] == "2015:07:04 10:11:12+09:00"


def test_nothing_in_real_sidecars_is_lost_or_read_differently(imported, folder):
    shutil.copytree(sample("formats/pigallery2/sidecar"), folder, copy_function=shutil.copyfile)
    paths = sorted(folder.glob("*.xmp"))
    photos, before = imported(), said_in(*paths)
    assert written(folder, replace=True).copies == len(paths)
    for old, new in zip(before, said_in(*paths), strict=True):
        for name, value in old.items():
            if value and value != new[name]:
                assert new[name][: len(value) if isinstance(value, list) else 1] in (value, [value]), name
    assert imported() == photos


def test_another_programs_file_is_replaced_only_on_request_and_a_copy_is_kept(imported, folder):
    picture(folder / "a.jpg")
    theirs = write(folder / "a.jpg.xmp", THEIRS)
    imported()
    assert ([path for path, _ in written(folder).spared], theirs.read_bytes()) == ([theirs], THEIRS)
    written(folder, replace=True)
    first = theirs.read_bytes()
    assert (written(folder).count, theirs.read_bytes()) == (1, first)
    exiftool(theirs, "Subject+=later", "Rating=2")
    assert len(written(folder).spared) == 1
    written(folder, replace=True)
    assert (folder / "a.jpg.xmp.before-classtag").read_bytes() == THEIRS
    record = read_xmp(theirs.read_bytes())
    assert (record.tags, record.rating) == (["heron", "xqzv", "later", "People", "Marie Curie"], 2)
    assert theirs.read_text().count(OURS) == 1


def test_a_file_that_is_not_xmp_is_never_replaced(imported, folder):
    picture(folder / "a.jpg")
    theirs = write(folder / "a.jpg.xmp", "years of edits")
    imported()
    assert (written(folder, replace=True).count, theirs.read_text()) == (0, "years of edits")


def test_what_is_later_taken_out_of_the_picture_stays_out(imported, folder):
    picture(folder / "a.jpg", "heron", "home", exif=exif((1, 2)))
    photos = imported()
    written(folder)
    assert imported() == photos
    picture(folder / "a.jpg", "heron")
    imported()
    assert (only_photo().tags, only_photo().lat, only_photo().hierarchy) == ("heron", None, "")


def test_our_paths_are_not_read_back_after_lightroom_has_flattened_them(imported, folder):
    picture(folder / "a.jpg")
    theirs = write(folder / "a.xmp", THEIRS)
    photos = imported()
    written(folder, replace=True)
    exiftool(theirs, *(f"Subject+={step}" for step in OURS.split("|")))
    assert imported() == photos


def test_another_library_reads_what_the_picture_does_not_say(imported, folder, settings):
    picture(folder / "a.jpg")
    listing = jsonl(folder / "p.jsonl", FULL | {"tags": ["heron", "<AC/DC>"], "lat": -0.5, "path": "a.jpg"})
    imported(listing)
    written(folder)
    listing.unlink()
    Source.objects.all().delete()
    settings.SECRET_KEY = "another"
    imported()
    photo = only_photo()
    assert (photo.tag_list, photo.taken, photo.lat, photo.hierarchy) == (["heron", "<AC/DC>"], FULL["taken"], -0.5, "")


@pytest.mark.parametrize(
    ("theirs", "names"),
    [
        ([], {"a.jpg.xmp", "a.xmp"}),
        (["a.xmp"], {"a.xmp"}),
        (["a.CR2.xmp"], {"a.jpg.xmp", "a.CR2.xmp"}),
        (["a.jpg.xmp"], {"a.jpg.xmp", "a.CR2.xmp"}),
    ],
)
def test_a_raw_file_beside_its_jpeg_gets_one_too_and_none_shadows_theirs(imported, folder, theirs, names):
    picture(folder / "a.jpg", "heron")
    write(folder / "a.CR2", "raw")
    for name in theirs:
        write(folder / name, THEIRS)
    photos = imported()
    written(folder, replace=True)
    assert {path.name for path in folder.glob("*.xmp") if OURS in path.read_text()} == names
    assert imported() == photos


def test_each_copy_of_a_picture_gets_one(imported, folder):
    for album in ("best", "spring"):
        picture(folder / album / "a.jpg", "heron")
    photos = imported()
    written(folder)
    assert [OURS in (folder / album / "a.jpg.xmp").read_text() for album in ("best", "spring")] == [True, True]
    assert (only_photo().tags, imported()) == ("heron", photos)


@pytest.mark.parametrize("first_release", [False, True])
def test_an_earlier_one_of_ours_makes_way_for_theirs(imported, folder, first_release):
    picture(folder / "a.jpg", "heron")
    imported()
    written(folder)
    if first_release:
        write(folder / "a.jpg.xmp", xmp("heron").replace(b"<x:xmpmeta ", b'<x:xmpmeta x:xmptk="ClassTag" '))
    write(folder / "a.xmp", THEIRS)
    imported()
    written(folder, replace=True)
    assert [path.name for path in folder.glob("*.xmp") if OURS in path.read_text()] == ["a.xmp"]
    assert not (folder / "a.jpg.xmp").exists()


def test_the_documented_command_adds_to_a_pictures_own_paths_once(imported, folder):
    picture(folder / "a.jpg", xmp=THEIRS)
    photos = imported()
    written(folder)
    manual = (Path(__file__).parents[2] / "docs" / "exporting.md").read_text()
    command = shlex.split(next(line for line in manual.splitlines() if line.startswith("exiftool ")))
    for _ in range(2):
        subprocess.run([program("exiftool"), *command[1:]], cwd=folder, check=True, capture_output=True)
    paths = said_in(folder / "a.jpg")[0]["HierarchicalSubject"]
    assert (paths.count(OURS), paths.count("People|Marie Curie")) == (1, 1)
    assert imported() == photos


def test_a_sidecar_of_the_first_release_gives_no_guesses():
    old = xmp(
        "heron",
        lr_hierarchicalSubject=["What|Other phenomena|Heron"],
        exif_GPSLatitude="1,0N",
        exif_GPSLongitude="1,0E",
    )
    record = read_xmp(old.replace(b"<x:xmpmeta ", b'<x:xmpmeta x:xmptk="ClassTag" '))
    assert (record.tags, record.hierarchy, record.lat) == (["heron"], [], None)


def test_an_id_cannot_lead_out_of_the_folder(library, tmp_path):
    library([{"key": "../../x", "tags": []}])
    written(tmp_path / "a" / "out")
    assert [path.parent.name for path in tmp_path.rglob("*.xmp")] == ["out"]
