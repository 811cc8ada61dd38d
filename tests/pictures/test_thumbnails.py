import pytest
from PIL import Image

from pipeline.core.shards import in_turn
from pipeline.pictures.thumbnails import NoPicture, Size, make_missing, thumbnail
from tests.importers.making import exif, only_photo, picture, run, xmp
from tests.support import sample

pytestmark = pytest.mark.django_db


def small(folder, size=Size.GRID):
    run(folder)
    return Image.open(thumbnail(only_photo(), size))


@pytest.mark.parametrize("name", ["a.jpg", "a.png", "a.webp", "a.tif", "a.heic"])
def test_it_is_upright_as_recorded_and_carries_no_metadata(tmp_path, name):
    original = picture(tmp_path / name, xmp=xmp("secret"), exif=exif((1, 2), Orientation=6, Artist="secret"))
    before = original.read_bytes()
    with small(tmp_path, Size.LARGE) as image:
        assert image.size == (only_photo().width, only_photo().height) == (16, 24)
        assert [marker for marker, _ in image.applist] == ["APP0"]
    assert original.read_bytes() == before


@pytest.mark.parametrize(("orientation", "size"), [(1, (600, 400)), (6, (267, 400))])
def test_grid_pictures_share_a_height(tmp_path, orientation, size):
    Image.new("RGB", (2400, 1600)).save(tmp_path / "a.jpg", exif=exif(Orientation=orientation))
    with small(tmp_path) as image:
        assert image.size == size


@pytest.mark.parametrize(
    ("name", "mode", "colour", "grey"),
    [("a.png", "RGBA", (0, 0, 0, 0), 255), ("a.png", "I;16", 2**15, 128), ("a.jpg", "CMYK", (0, 0, 0, 255), 0)],
)
def test_transparency_depth_and_ink_look_right(tmp_path, name, mode, colour, grey):
    Image.new(mode, (8, 8), colour).save(tmp_path / name)
    with small(tmp_path) as image:
        assert image.getpixel((4, 4)) == pytest.approx((grey,) * 3, abs=2)


def test_each_is_made_once_and_again_when_the_picture_changes(tmp_path):
    picture(tmp_path / "a.jpg")
    run(tmp_path)
    assert (make_missing(in_turn), make_missing(in_turn)) == (1, 0)
    old = thumbnail(only_photo(), Size.GRID)
    picture(tmp_path / "a.jpg", size=(8, 8))
    with small(tmp_path) as image:
        assert (image.size, old.exists()) == ((8, 8), False)


def test_a_link_put_in_the_pictures_place_is_not_followed(tmp_path):
    original = picture(tmp_path / "set" / "a.jpg")
    run(original.parent)
    original.unlink()
    original.symlink_to(picture(tmp_path / "secret.jpg"))
    with pytest.raises(NoPicture):
        thumbnail(only_photo(), Size.GRID)


def test_a_heic_that_is_turned_only_by_its_exif():
    with small(sample("formats/photoprism/iphone_7.heic")) as image:
        assert (image.size, only_photo().width) == ((300, 400), 3024)
