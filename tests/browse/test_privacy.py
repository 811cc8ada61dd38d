"""Nobody but an admin learns anything of a private photo, by any route."""

import re

import pytest

from pipeline.core.categories import Method
from pipeline.models import Photo
from tests.browse.sample import publish_sample

SECRET = {
    "title": "Hideout",
    "description": "confidential",
    "tags": ["zanzibar", "heron", "maui", "blue"],
    "owner": "zelda",
    "license": "Zlib",
    "taken": "1999-05-05",
    "lat": -6.1,
    "lon": 39.2,
    "private": True,
}
QUERIES = [
    "",
    "tag=zanzibar",
    "in=tag:zanzibar",
    "tag=heron",
    "owner=zelda",
    "text=confidential",
    "to=2000",
    "q=zanzibr",
]
ROUTES = [
    "/",
    "/api/overview/",
    *(f"{base}/concept/?term=tag:{tag}" for base in ("", "/api") for tag in ("heron", "zanzibar")),
    *(f"{path}?{query}" for path in ("/photos/", "/api/browse/") for query in QUERIES),
    *(f"/api/browse/{part}/" for part in ("timeline", "map", "download")),
    *(f"/api/browse/branch/?facet={panel}" for panel in ("tags", "owner", "license", "missing")),
    "/api/browse/branch/?facet=tags&find=zan",
    "/api/browse/groups/?group=what",
    "/api/browse/step/?in=tag:blue&step=1",
    "/api/browse/suggestions/?typed=zan",
    "/photos/suggestions/?typed=hideout",
    "/photos/?view=map",
]


def everything_seen(client):
    heron = Photo.objects.get(title="Heron at dawn").pk
    seen = {}
    for url in [*ROUTES, f"/photos/{heron}/", f"/api/photos/{heron}/"]:
        response = client.get(url, follow=True)
        seen[url] = response.status_code, re.sub(r"\b[A-Za-z0-9]{64}\b", "CSRF", response.getvalue().decode())
    return seen


@pytest.mark.parametrize("who", [None, "moderator"])
def test_the_site_looks_the_same_with_and_without_a_private_photo(client, library, request, who):
    if who:
        client.force_login(request.getfixturevalue(who))
    publish_sample(library, method=Method.BEST)
    before = everything_seen(client)
    library([SECRET])
    assert everything_seen(client) == before


def test_its_own_addresses_answer_only_to_an_admin(client, library, admin):
    publish_sample(library, [SECRET])
    pk = Photo.objects.get(private=True).pk
    own = [f"/photos/{pk}/", f"/api/photos/{pk}/", "/concept/?term=tag:zanzibar"]
    assert [client.get(url).status_code for url in own] == [404] * 3
    client.force_login(admin)
    assert [client.get(url).status_code for url in own] == [200] * 3
    assert "Private" in client.get("/photos/?tag=zanzibar").text


def test_a_photo_made_private_or_removed_is_gone_before_the_next_snapshot(client, sample):
    Photo.objects.filter(title="Bear").update(private=True)
    Photo.objects.filter(title="Flock").update(removed=True)
    assert [photo["title"] for photo in client.get("/api/browse/?tag=alaska").json()["photos"]] == ["Eagle"]
