"""Editing one photo and many, the history and its undos, and the removed photos. No worker runs."""

import re
from html import unescape

import pytest

from administration.actions import editing
from pipeline.models import Change, Photo, Run

MANY = "/admin/photos/edit/"


@pytest.fixture
def keys(birds):
    return list(Photo.objects.order_by("id").values_list("id", flat=True))


@pytest.fixture
def count(client):
    """As an anonymous visitor."""
    return lambda query="": type(client)().get(f"/api/browse/?{query}").json()["count"]


def listed(keys):
    return ",".join(map(str, keys))


def tags_of(key):
    return Photo.objects.get(pk=key).tag_list


def form_as_shown(client, key):
    """What a browser would send for the edit page, untouched."""
    page = client.get(f"/admin/photos/{key}/")
    form = page.context["form"]
    hidden = re.findall(r'type="hidden" name="(initial-\w+)"(?: value="([^"]*)")?', page.text)
    values = {field.name: field.value() for field in form if field.value() is not False}
    return values | {name: unescape(value) for name, value in hidden}


@pytest.mark.parametrize(
    ("sent", "query", "before", "after"),
    [
        ({"action": "tags", "added": "lake,  Grey Heron ,", "dropped": "HERON"}, "tag=grey heron&tag=lake", 0, 2),
        ({"action": "tags", "dropped": "heron"}, "tag=heron", 2, 1),
        ({"action": "tags", "added": '"boat, sailing", sea'}, "tag=boat, sailing", 0, 2),
        ({"action": "date", "taken": "2015-07-04 10:11"}, "from=2015-07-04&to=2015-07-04", 0, 2),
        ({"action": "date", "taken": "July 4, 2015"}, "from=2015-07-04&to=2015-07-04", 0, 2),
        ({"action": "date", "taken": "2015:07:04 10:11:12"}, "from=2015-07-04&to=2015-07-04", 0, 2),
        ({"action": "place", "place": "48.86, 2.35"}, "in=geo:FR", 0, 2),
        ({"action": "place", "place": "paris, texas"}, "in=geo:US", 0, 2),
        ({"action": "rating", "rating": "4"}, "rating=4", 0, 2),
        ({"action": "favourite"}, "favourite=yes", 0, 2),
        ({"action": "private"}, "", 3, 1),
        ({"action": "remove"}, "", 3, 1),
    ],
)
def test_an_edit_is_one_change_that_counts_at_once_and_is_undone_and_redone(
    signed_in, admin, keys, count, sent, query, before, after
):
    assert count(query) == before
    assert signed_in.post(MANY, {"photos": listed(keys[:2])} | sent).headers["HX-Refresh"]
    change = Change.objects.get()
    assert (count(query), change.by) == (after, admin)
    assert f"/admin/changes/{change.pk}/undo/" in signed_in.get("/photos/").text
    assert "so already" in signed_in.post(MANY, {"photos": listed(keys[:2])} | sent).text

    for _ in range(2):
        page = signed_in.post(f"/admin/changes/{change.pk}/undo/", follow=True)
        assert count(query) == before
    assert "undone already" in page.text and "Undone: " in page.text
    assert "Redone: " in signed_in.post(f"/admin/changes/{change.undo.pk}/undo/", follow=True).text
    assert (count(query), Run.objects.count()) == (after, 1)


@pytest.mark.parametrize(
    ("sent", "problem"),
    [
        ({"action": "tags", "added": " , "}, "Type something"),
        ({"action": "tags", "added": "x" * 600}, "up to"),
        ({"action": "date", "taken": "2015-02-30"}, "2015-02-30"),
        ({"action": "date", "taken": "2010-2015"}, "is not a date"),
        ({"action": "date"}, "Type something"),
        ({"action": "place", "place": "91, 0"}, "latitude from"),
        ({"action": "place", "place": "Springfield"}, "Several towns"),
        ({"action": "place", "place": "Nowhereville-on-Sea"}, "No town"),
        ({"action": "remove", "photos": ""}, "Choose some photos"),
        ({"action": "remove", "photos": "1,x"}, "numbers"),
        ({"action": "remove", "whole": "on", "selection": "?tags=heron", "count": 3}, "No such parameter"),
        ({"action": "remove", "whole": "on", "selection": "", "count": 2}, "has changed"),
    ],
)
def test_a_slip_changes_nothing_and_is_named(signed_in, keys, sent, problem):
    assert problem in signed_in.post(MANY, {"photos": listed(keys[:1])} | sent).text
    assert not Change.objects.exists()


def test_a_whole_selection_less_some_is_edited_up_to_a_limit(signed_in, keys, monkeypatch):
    sent = {"action": "tags", "added": "wader", "whole": "on", "selection": "?in=tag:bird", "photos": keys[1]}
    monkeypatch.setattr(editing, "MOST_EDITED", 1)
    assert "at most 1 photos" in signed_in.post(MANY, sent | {"count": 2}).text
    monkeypatch.setattr(editing, "MOST_EDITED", 2)
    signed_in.post(MANY, sent | {"count": 2})
    assert ["wader" in tags_of(key) for key in keys] == [True, False, True, False]


def test_offers_come_from_the_trees_from_the_ticked_photos_and_from_the_gazetteer(signed_in, keys):
    def offers(field, typed):
        sent = {"completing": field, field: typed, "photos": listed(keys[:2])}
        return signed_in.post("/admin/photos/complete/", sent).context["completions"]

    assert [(one.value, one.context, one.count) for one in offers("added", "lake, her")] == [("heron", "Bird", 2)]
    assert [(one.value, one.count) for one in offers("dropped", "")] == [("bird", 2), ("heron", 1), ("gull", 1)]
    assert offers("place", "paris")[0].value.startswith("Paris (48.8")


def test_an_old_tab_changes_only_what_was_changed_in_it(signed_in, api, keys):
    old_tab = form_as_shown(signed_in, keys[0])
    elsewhere = {"add_tags": ["lake"], "remove_tags": ["bird"], "taken": "2015", "private": True, "removed": True}
    api.post("/api/admin/changes/", {"photos": keys[:1]} | elsewhere)
    signed_in.post(f"/admin/photos/{keys[0]}/", old_tab | {"tags": "bird\r\nheron\r\nreeds, mist", "title": "Dawn"})
    photo = Photo.objects.get(pk=keys[0])
    assert (photo.tag_list, photo.title) == (["heron", "lake", "reeds", "mist"], "Dawn")
    assert (photo.taken, photo.private, photo.removed) == ("2015", True, True)

    new_tab = form_as_shown(signed_in, keys[0])
    del new_tab["removed"]
    signed_in.post(f"/admin/photos/{keys[0]}/", new_tab)
    assert Photo.objects.filter(pk=keys[0], removed=False, private=True).exists()


def test_saving_an_untouched_form_changes_nothing(signed_in, library):
    fields = {"lat": 1.23456789, "lon": 0.0, "taken": "2015-07", "description": " Two\nlines ", "rating": 3}
    library([{"tags": ["boat, sailing", 'a "b"'], "favourite": True, "title": "Odd  title "} | fields])
    key = Photo.objects.get().pk
    sent = {name: str(value).replace("\n", "\r\n") for name, value in form_as_shown(signed_in, key).items()}
    assert "Nothing was changed" in signed_in.post(f"/admin/photos/{key}/", sent, follow=True).text
    assert not Change.objects.exists()


def test_removed_photos_are_listed_and_brought_back(signed_in, api, keys, count):
    signed_in.post(MANY, {"photos": listed(keys[:3]), "action": "remove"})
    assert [tile.id for tile in signed_in.get("/admin/removed/").context["tiles"]] == keys[2::-1]
    signed_in.post("/admin/removed/", {"photo": [keys[0], keys[3], "x"]})
    assert [photo["id"] for photo in api.get("/api/admin/photos/removed/").json()["results"]] == keys[2:0:-1]
    assert count() == 1
    signed_in.post("/admin/removed/", {"all": ""})
    assert count() == 3


def test_the_api_edits_a_selection_and_undoes_in_any_order(api, keys, count):
    first = api.post("/api/admin/changes/", {"selection": "tag=heron", "add_tags": ["wader"]}).json()
    assert (first["count"], first["by"], first["sentence"]) == (2, "admin", "Added the tag “wader”")
    api.post("/api/admin/changes/", {"selection": "", "without": keys[:1], "add_tags": ["coast"]})
    assert [api.post(f"/api/admin/changes/{first['id']}/undo/").status_code for _ in range(2)] == [201, 409]
    assert (count("tag=wader"), count("tag=coast")) == (0, 2)
    history = api.get("/api/admin/changes/").json()["results"]
    assert [(change["kind"], change["undone"]) for change in history] == [
        ("undo", False),
        ("edit", False),
        ("edit", True),
    ]
    assert api.post("/api/admin/changes/", {"photos": [999], "private": True}).status_code == 204


@pytest.mark.parametrize(
    "sent",
    [
        {"removed": True},
        {"selection": "", "photos": [1], "removed": True},
        {"selection": "", "except": [1], "removed": True},
        {"selection": "tga=heron", "removed": True},
        {"selection": "", "lat": 1.5},
    ],
)
def test_the_api_refuses_an_edit_that_may_not_be_the_one_meant(api, keys, sent):
    assert api.post("/api/admin/changes/", sent).status_code == 400
    assert not Change.objects.exists()
