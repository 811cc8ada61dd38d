"""What a grid shows until its thumbnails are made."""

from io import BytesIO

import pytest
from PIL import Image
from playwright.sync_api import expect

from benchmarks.camera_files import with_exif_thumbnail
from pipeline.core.shards import in_turn
from pipeline.models import ApiToken
from pipeline.pictures.thumbnails import make_missing
from tests.importers.heif import heic_bytes
from tests.importers.making import only_photo, run, write
from tests.support import share_session

pytestmark = pytest.mark.django_db


@pytest.fixture
def retouched(tmp_path):
    """The address of a blue picture whose EXIF thumbnail still shows red."""
    blue, red = Image.new("RGB", (3000, 2000), "blue"), Image.new("RGB", (300, 200), "red")
    write(tmp_path / "a.jpg", with_exif_thumbnail(blue, red))
    run(tmp_path)
    return f"/pictures/{only_photo().pk}/grid.jpg"


def seen(reply):
    picture = Image.open(BytesIO(reply.getvalue()))
    red, _, blue = picture.getpixel((picture.width // 2, 2))
    return picture.size, "red" if red > 200 else "blue" if blue > 200 else "a bar"


def test_a_heics_own_thumbnail_stands_in_until_ours_is_made(tmp_path, client):
    write(tmp_path / "a.heic", heic_bytes((60, 40), thumbnail=(36, 24)))
    run(tmp_path)
    first = client.get(address := f"/pictures/{only_photo().pk}/grid.jpg")
    assert (Image.open(BytesIO(first.content)).size, first["Cache-Control"]) == ((36, 24), "private, no-cache")
    make_missing(in_turn)
    assert Image.open(BytesIO(client.get(address).getvalue())).size == (60, 40)


def test_an_admin_gets_exifs_thumbnail_until_ours_is_made(retouched, client, admin):
    client.force_login(admin)
    assert seen(client.get(retouched)) == ((160, 107), "red")
    assert seen(client.get(retouched, {"final": ""})) == seen(client.get(retouched)) == ((600, 400), "blue")


def test_no_one_else_gets_it_even_after_an_admin_has(retouched, client, admin, moderator):
    client.force_login(admin)
    client.get(retouched)
    client.force_login(moderator)
    assert seen(client.get(retouched)) == ((600, 400), "blue")


def test_a_visitor_never_gets_it(retouched, client):
    assert seen(client.get(retouched)) == ((600, 400), "blue")


def test_an_admins_program_gets_the_final_picture(retouched, client, admin):
    _, token = ApiToken.issue(user=admin, name="script")
    assert seen(client.get(retouched, headers={"Authorization": f"Bearer {token}"})) == ((600, 400), "blue")


def test_the_page_replaces_it_by_itself(live_server, retouched, library, client, admin, page):
    library()
    client.force_login(admin)
    share_session(client, page, live_server)
    with page.expect_response(lambda reply: reply.headers.get("server-timing") == "stand-in"):
        page.goto(f"{live_server.url}/photos/")
    expect(page.locator(".tile img")).to_have_js_property("naturalHeight", 400)
