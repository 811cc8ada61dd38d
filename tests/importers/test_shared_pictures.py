"""Photos of one picture are private together."""

import pytest

from pipeline.library.editing import edit_photos
from pipeline.library.edits import Edit
from pipeline.library.removing import remove_source
from pipeline.models import Photo, Source
from tests.importers.making import (
    CAT_IS_PRIVATE,
    import_again,
    photos,
    picture,
    public,
    run,
    run_all,
    upload,
    write,
    xmp,
)

pytestmark = pytest.mark.django_db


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
