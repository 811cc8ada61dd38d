"""Saved selections: whose they are, that they follow the library, and what the front page gives away."""

import pytest
from rest_framework.test import APIClient

from pipeline.models import SavedSelection, SiteSettings
from tests.browse.sample import publish_sample, titles


def api_of(user):
    client = APIClient()
    client.default_format = "json"
    client.force_login(user)
    return client


def front(get):
    return {saved["label"]: saved["count"] for saved in get("/api/overview/")["saved"]}


def test_a_saved_search_follows_the_library(sample, library, client, visitor, get):
    client.force_login(visitor)
    back = client.post("/saved/", {"name": " Hawaiian  herons ", "query": "?q=herons+hawaii&sort=oldest&view=map"})
    assert "is saved" in client.get(back.url).text
    library([{"title": "Late heron", "tags": ["heron", "maui"]}])
    (saved,) = get("/api/saved/")
    assert (saved["name"], saved["count"]) == ("Hawaiian herons", 3)
    assert titles(get(saved["url"])) == ["Heron at dawn", "Heron wading", "Late heron"]
    (listed,) = client.get("/saved/").context["selections"]
    assert "view=map" in listed.url and client.get(listed.url).context["count"] == 3


def test_a_name_is_not_silently_taken_over(sample, client, visitor):
    client.force_login(visitor)
    for tag in ("bird", "bear"):
        page = client.post("/saved/", {"name": "Mine", "query": f"tag={tag}"}, follow=True)
    assert "already a selection" in page.text
    assert SavedSelection.objects.get().query == "tag=bird"


@pytest.mark.parametrize("given", [{"query": "tags=bird"}, {"query": "from=soon"}, {"name": " "}, {"name": "x" * 101}])
def test_what_is_no_name_or_no_selection_is_refused(sample, visitor, given):
    reply = api_of(visitor).post("/api/saved/", {"name": "Mine", "query": "tag=bird"} | given)
    assert (reply.status_code, list(reply.json())) == (400, list(given))


def test_each_person_has_their_own_and_only_admins_have_the_front_page(sample, client, visitor, moderator, admin, get):
    mine = api_of(visitor).post("/api/saved/", {"name": "Mine", "query": "tag=bird"}).json()["id"]
    assert api_of(visitor).patch(f"/api/saved/{mine}/", {"on_front_page": True}).status_code == 403
    assert client.get("/api/saved/").status_code == 401 and client.get("/saved/").status_code == 302
    for other in map(api_of, (moderator, admin)):
        assert other.get("/api/saved/").json() == []
        assert other.delete(f"/api/saved/{mine}/").status_code == other.post(f"/saved/{mine}/").status_code == 404
    assert front(get) == {}

    client.force_login(admin)
    client.post("/saved/", {"name": "Birds", "query": "tag=bird", "on_front_page": "on"})
    pk = SavedSelection.objects.get(name="Birds").pk
    assert front(get) == {"Birds": 4} and "Birds" in client.get("/").text
    client.post(f"/saved/{pk}/", {"name": "Our birds"})
    assert front(get) == {} and [saved["name"] for saved in get("/api/saved/")] == ["Our birds"]
    client.post(f"/saved/{pk}/", {"delete": ""})
    assert get("/api/saved/") == []


def test_the_front_page_gives_nothing_private_or_withheld_away(library, admin, get):
    publish_sample(library, [{"tags": ["bird", "hideaway"], "private": True}, {"tags": [], "people": "Ann Lee"}])
    queries = {"Birds": "tag=bird", "Secret": "tag=hideaway", "Others": 'filter={"none":[{"person":"Ann Lee"}]}'}
    for name, query in queries.items():
        api_of(admin).post("/api/saved/", {"name": name, "query": query, "on_front_page": True})
    assert front(get) == {"Birds": 4}
    SiteSettings.objects.update(show_people=True)
    assert front(get) == {"Birds": 4, "Others": 7}


@pytest.mark.parametrize(
    ("query", "warning"), [("folder=trips", "names a folder"), ("tag=hideaway", "until it finds"), ("tag=bird", None)]
)
def test_the_admin_is_told_when_visitors_will_not_see_it(library, client, admin, query, warning):
    publish_sample(library, [{"tags": ["hideaway"], "private": True}, {"tags": [], "folders": "trips"}])
    client.force_login(admin)
    page = client.post("/saved/", {"name": "Front", "query": query, "on_front_page": "on"}, follow=True).text
    assert warning in page if warning else "Visitors do not see" not in page
