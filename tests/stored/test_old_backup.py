"""A backup that release 0.1.0 made of uploaded pictures, sheets and a Flickr export, with edits. Never remake it."""

from pathlib import Path

import pytest

from pipeline.library.restoring import restore
from pipeline.models import Photo, Source
from pipeline.pictures.thumbnails import thumbnail
from tests.importers.making import import_again, picture_bytes, upload, write, xmp

pytestmark = pytest.mark.django_db(transaction=True)
# By number: tags, private, removed.
STORED = {
    1: ("secret", True, False),
    2: ("gull", False, False),
    3: ("heron birds edited", False, False),
    4: ("rejected", False, False),
    5: ("removed", False, True),
    6: ("gull", False, True),
    7: ("twin", False, False),
    8: ("row", True, False),
    9: ("tree acorn", False, False),
    10: ("tree", False, False),
    11: ("bridge", True, False),
}


@pytest.fixture(autouse=True)
def restored():
    restore(Path(__file__).with_name("0.1.0-pictures.zip"))


def library():
    return {photo.pk: (" ".join(photo.tag_list), photo.private, photo.removed) for photo in Photo.objects.all()}


def test_it_opens_whole():
    assert library() == STORED
    assert Photo.objects.get(pk=3).edits[0]["added"] == ["edited"]
    assert all(thumbnail(Photo.objects.get(pk=number), "grid").exists() for number in (1, 3, 11))


def test_importing_again_keeps_numbers_and_edits_and_mends_what_that_release_got_wrong():
    import_again()
    mended = STORED | {1: ("secret listed", True, False), 4: ("rejected", True, False), 7: ("row twin", True, False)}
    del mended[6], mended[8]  # a copy, and the record of 7
    assert library() == mended
    assert [ruling["term"] for source in Source.objects.all() for ruling in source.rulings] == ["tag:heron"]


def test_a_copy_does_not_bring_back_a_photo_that_was_removed_then(tmp_path):
    upload(write(tmp_path / "again.jpg", picture_bytes("removed", xmp=xmp("removed"))))
    assert library() == STORED
