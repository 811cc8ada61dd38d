import random
import struct
import zlib
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO

import pytest
from filelock import FileLock
from PIL import Image

from benchmarks.camera_files import with_preview
from pipeline.core.folders import data_folder
from pipeline.core.shards import in_turn
from pipeline.pictures import scaling
from pipeline.pictures.bands import bands
from pipeline.pictures.thumbnails import NoPicture, Size, make_missing, thumbnail
from tests.importers.making import exif, only_photo, picture, picture_bytes, png_chunk, run, write, xmp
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


@pytest.mark.parametrize("mode", ["L", "LA", "P", "RGB", "RGBA", "1"])
def test_a_png_in_bands_is_the_same_picture(tmp_path, mode):
    noise = Image.frombytes("RGBA", (5, 5), random.Random(1).randbytes(100))
    noise.resize((40, 50), Image.Resampling.BICUBIC).convert(mode).save(path := tmp_path / "a.png")
    with Image.open(path) as image, Image.open(path) as whole:
        pixels = b"".join(band.convert("RGBA").tobytes() for band in bands(image, path, 7))
        assert pixels == whole.convert("RGBA").tobytes()


def test_a_png_of_16_bits_in_bands_is_the_same_picture(tmp_path):
    rows = b"".join(bytes([number % 5]) + random.Random(number).randbytes(6 * 9) for number in range(20))
    chunks = {b"IHDR": struct.pack(">IIBBBBB", 9, 20, 16, 2, 0, 0, 0), b"IDAT": zlib.compress(rows), b"IEND": b""}
    path = write(tmp_path / "a.png", b"\x89PNG\r\n\x1a\n" + b"".join(png_chunk(*chunk) for chunk in chunks.items()))
    with Image.open(path) as image, Image.open(path) as whole:
        assert b"".join(band.tobytes() for band in bands(image, path, 3)) == whole.tobytes()


@pytest.mark.parametrize(("preview_size", "colour"), [((900, 600), (0, 0, 255)), ((900, 900), (255, 0, 0))])
def test_the_grid_uses_a_cameras_preview_if_it_has_the_pictures_shape(tmp_path, preview_size, colour):
    write(
        tmp_path / "a.jpg", with_preview(Image.new("RGB", (1800, 1200), "red"), Image.new("RGB", preview_size, "blue"))
    )
    with small(tmp_path) as grid, small(tmp_path, Size.LARGE) as large:
        assert (grid.size, grid.getpixel((9, 9))) == ((600, 400), pytest.approx(colour, abs=3))
        assert large.getpixel((9, 9)) == pytest.approx((255, 0, 0), abs=3)


def test_anyone_can_zoom_without_metadata_and_only_admins_get_the_original(tmp_path, client, admin):
    Image.new("RGB", (3000, 100)).save(tmp_path / "a.jpg", exif=exif((1, 2), Orientation=6))
    run(tmp_path)
    with Image.open(BytesIO(client.get(f"/pictures/{only_photo().pk}/full.jpg").getvalue())) as image:
        assert (image.size, [marker for marker, _ in image.applist]) == ((100, 3000), ["APP0"])
    address = f"/pictures/{only_photo().pk}/original"
    assert client.get(address).status_code == 404
    client.force_login(admin)
    reply = client.get(address)
    assert reply["Content-Disposition"] == 'attachment; filename="a.jpg"'
    assert reply.getvalue() == (tmp_path / "a.jpg").read_bytes()


def test_huge_pictures_that_wait_for_their_turn_hold_up_no_other(tmp_path):
    huge, small = (str(picture(tmp_path / f"{n}.jpg", size=(n, n))) for n in (64, 8))
    with pytest.MonkeyPatch.context() as patch, ThreadPoolExecutor(9) as threads:
        patch.setattr(scaling, "_HUGE", 1000)
        with FileLock(data_folder() / "huge-picture.lock"):
            waiting = [threads.submit(scaling.scaled, huge, Size.GRID) for _ in range(8)]
            assert threads.submit(scaling.scaled, small, Size.GRID).result(60)
            assert not any(one.done() for one in waiting)
        assert all(one.result() for one in waiting)


def test_a_raw_file_is_shown_by_its_preview(tmp_path):
    write(tmp_path / "a.arw", picture_bytes(format="TIFF", exif=exif(Orientation=8)) + picture_bytes(size=(64, 32)))
    with small(tmp_path) as image:
        assert image.size == (32, 64)
