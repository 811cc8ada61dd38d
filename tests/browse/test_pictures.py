import io

import pytest
from PIL import Image

from pipeline.models import Photo


@pytest.fixture
def photo(library, tmp_path):
    Image.new("RGB", (900, 600), "teal").save(original := tmp_path.resolve() / "lake.jpg")
    library([{"tags": ["lake"], "path": str(original), "width": 900, "height": 600}])
    return Photo.objects.get()


def test_a_thumbnail_is_served_once_and_then_kept(client, get, photo):
    url = get("/api/browse/")["photos"][0]["thumbnail"]
    response = client.get(url)
    assert Image.open(io.BytesIO(response.getvalue())).size == (600, 400)
    assert response["Cache-Control"] == "private, max-age=86400"
    assert client.get(url, headers={"If-None-Match": response["ETag"]}).status_code == 304


def test_no_answer_tells_where_the_original_is(client, photo):
    for url in ("/photos/", f"/photos/{photo.pk}/", f"/api/photos/{photo.pk}/", "/api/browse/download/"):
        assert b"lake.jpg" not in client.get(url).getvalue()


def test_a_private_picture_reaches_admins_only(client, photo, moderator, admin):
    Photo.objects.update(private=True)
    url = f"/pictures/{photo.pk}/large.jpg"
    assert client.get(url).status_code == 404
    client.force_login(moderator)
    assert client.get(url).status_code == 404
    client.force_login(admin)
    response = client.get(url)
    assert response.getvalue() and response["Cache-Control"] == "private, no-cache"


def test_a_lost_original_or_an_unknown_size_is_404(client, photo):
    assert client.get(f"/pictures/{photo.pk}/huge.jpg").status_code == 404
    Photo.objects.update(path="/nowhere/lake.jpg")
    assert client.get(f"/pictures/{photo.pk}/grid.jpg").status_code == 404
