"""Albums, folders, people, ratings, cameras and file names: counted, searched, shown, and kept from visitors."""

import pytest

from pipeline.models import Photo, SiteSettings
from tests.browse.sample import publish_sample, titles, walk

PANELS = ["album", "folder", "person", "rating", "favourite", "camera", "lens", "owner", "license"]
X100 = "Fujifilm X100V"
EXTRA = [
    {"title": "Forum", "folders": "trips/Rome/day 1", "albums": "Best\nRed cars", "rating": 5, "camera": X100},
    {"title": "Tiber", "folders": "trips/Rome", "people": "Rose Bear\nZoë Quill", "rating": 4, "favourite": True},
    {
        "title": "Fjord",
        "folders": "trips/Oslo\nscans",
        "albums": "Best",
        "rating": 2,
        "file_name": "DSCF0042.RAF",
        "key": "trips/Oslo/DSCF0042.RAF",
        "path": "/disk/trips/Oslo/DSCF0042.RAF",
    },
    {
        "title": "Blur",
        "rating": -1,
        "camera": X100,
        "lens": "23mm f/2",
        "file_name": "DSC04711.ARW",
        "albums": "Blue lake",
        "folders": "scans/old work/box 2/2019-07-04 Smith bear",
    },
    {"title": "Hidden", "folders": "trips/Oslo/secret", "albums": "Secret", "people": "Secret Sam", "private": True},
]


@pytest.fixture
def sample(library):
    return publish_sample(library, [{"tags": []} | photo for photo in EXTRA])


def detail(get, title):
    return get(f"/api/photos/{Photo.objects.get(title=title).pk}/")


def test_every_value_leads_to_as_many_photos_as_it_says(sample, client, admin, get):
    client.force_login(admin)
    for start in ({}, {"folder": "trips"}, {"rating": "2-5"}, {"album": "Best"}):
        for panel in PANELS:
            for value in walk(get("/api/browse/branch/", facet=panel, **start)["values"]):
                assert value["selected"] or get(value["url"])["count"] == value["count"] > 0
                if value["exclude_url"]:
                    assert get(value["exclude_url"])["count"] == get("/api/browse/", **start)["count"] - value["count"]
    ratings = [(value["label"], value["count"]) for value in get("/api/browse/branch/", facet="rating")["values"]]
    assert ratings == [("5 stars", 1), ("4 stars and up", 2), ("2 stars and up", 3), ("Rejected", 1)]


def test_folders_are_a_tree_and_a_deeper_one_replaces_its_parent(sample, client, admin, get):
    client.force_login(admin)
    assert [value["label"] for value in get("/api/browse/branch/", facet="folder")["values"]] == ["trips", "scans"]
    trips = get("/api/browse/branch/", facet="folder", folder="trips")["values"][0]
    rome = next(value for value in trips["children"] if value["label"] == "Rome")
    assert [step["label"] for step in get(rome["url"])["trail"]] == ["trips/Rome"]
    assert titles(get(rome["url"])) == ["Forum", "Tiber"]
    assert "day 1" in client.get("/photos/?folder=trips/Rome").text


@pytest.mark.parametrize(
    ("typed", "found"),
    [
        ("dscf0042", ["Fjord"]),
        ("DSCF0042.RAF", ["Fjord"]),
        ("0042", ["Fjord"]),
        ("4711", ["Blur"]),
        ("smith bear", ["Blur"]),
        ("folder:smith", ["Blur"]),
        ("rose bear", ["Tiber"]),
        ("zoe", ["Tiber"]),
        ("person:quill", ["Tiber"]),
        ('album:"red cars"', ["Forum"]),
        ("album:best -folder:oslo", ["Forum"]),
        ("rating:4+", ["Forum", "Tiber"]),
        ("4 stars or rating:rejected", ["Blur", "Tiber"]),
        ("favorites", ["Tiber"]),
        ("x100v", ["Blur", "Forum"]),
        ("camera:fuji lens:23mm", ["Blur"]),
        ("album:nowhere", []),
    ],
)
def test_they_are_searchable(sample, client, admin, get, typed, found):
    client.force_login(admin)
    assert titles(get("/api/browse/", q=typed)) == found


@pytest.mark.parametrize(
    ("typed", "offered"), [("blue lake", "Blue lake"), ("bear", "scans/old work/box 2/2019-07-04 Smith bear")]
)
def test_an_album_or_a_folder_is_offered_where_its_words_mean_something_else(
    sample, client, admin, get, typed, offered
):
    client.force_login(admin)
    found = get("/api/browse/", q=typed)
    assert "Blur" not in titles(found)
    assert [link["count"] for link in found["search"]["others"] if link["label"] == offered] == [1]


@pytest.mark.parametrize("address", ["rating=6", "rating=5-3", "rating=good", "favourite=maybe"])
def test_a_bad_value_is_refused(sample, client, address):
    assert client.get(f"/api/browse/?{address}").status_code == 400


@pytest.mark.parametrize(
    ("setting", "name", "address", "title"),
    [
        ("show_folders", "Oslo", "folder=trips/Oslo", "Fjord"),
        ("show_people", "Quill", "person=Zoë Quill", "Tiber"),
        ("show_file_names", "DSCF0042", "text=DSCF0042", "Fjord"),
    ],
)
def test_some_names_are_for_admins_until_they_are_shown(sample, client, get, setting, name, address, title):
    def signs():
        suggested = get("/api/browse/suggestions/", typed=name)
        return [
            get(f"/api/browse/?{address}")["count"] == 1,
            get("/api/browse/", text=name)["count"] == 1,
            bool(suggested["values"] or suggested["text"]),
            name in str(detail(get, title)),
        ]

    assert not any(signs())
    assert (
        not get("/api/browse/branch/", facet="folder")["values"] + get("/api/browse/branch/", facet="person")["values"]
    )
    assert name not in client.get("/photos/").text
    SiteSettings.objects.update(**{setting: True})
    assert all(signs())


def test_a_private_photos_values_reach_no_visitor(sample, get):
    SiteSettings.objects.update(show_folders=True, show_people=True)
    answers = [get("/api/browse/branch/", facet=panel, find=text) for panel in PANELS for text in ("", "secr")]
    assert "secret" not in str([*answers, get("/api/browse/suggestions/", typed="secr")]).lower()
    oslo = get("/api/browse/branch/", facet="folder", parent="trips", find="oslo")["values"][0]
    assert (oslo["count"], oslo["expandable"]) == (1, False)


def test_a_photo_links_to_those_that_share_its_values(sample, client, admin, get):
    client.force_login(admin)
    forum = detail(get, "Forum")
    assert [(link["label"], link["count"]) for link in forum["albums"]] == [("Best", 2), ("Red cars", 1)]
    assert [link["label"] for link in forum["folders"]] == ["trips/Rome/day 1"]
    assert (forum["rating"]["label"], titles(get(forum["camera"]["url"]))) == ("5 stars", ["Blur", "Forum"])
