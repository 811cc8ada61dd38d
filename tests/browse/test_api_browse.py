import csv
import io
import json

import pytest

from browse.api import download
from pipeline.core.categories import Method
from tests.browse.sample import PHOTOS, facet_values, publish_sample, titles

BROWSE = "/api/browse/"
pytestmark = pytest.mark.usefixtures("sample")


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("tag=BIRD", ["Eagle", "Flock", "Heron at dawn", "Heron wading"]),
        ("tag=fall", ["Bear", "Eagle"]),
        ("tag=bird&tag=alaska", ["Eagle", "Flock"]),
        ("tag=instagramapp", ["Bear"]),
        ("tag=unheard-of", []),
        ("in=tag:maui OR tag:denali", ["Bear", "Eagle", "Heron at dawn"]),
        ("in=tag:hawaii&not=tag:maui", ["Heron wading"]),
        ("from=2015-09&to=2016", ["Bear", "Eagle", "Heron wading"]),
        ("to=2015-07-04", ["Heron at dawn"]),
        ("area=-160,20,-150,23", ["Heron at dawn", "Heron wading"]),
        ("area=170,60,-150,70", ["Bear", "Eagle", "Flock"]),
        ("owner=ann", ["Eagle", "Heron at dawn"]),
        ("license=CC BY 2.0", ["Bear"]),
        ("text=grandma", ["Bear"]),
        ("tag=heron&not_text=dawn", ["Heron wading"]),
        ("missing=date", ["Blank", "Lagoon"]),
        ("missing=tags", ["Blank"]),
    ],
)
def test_filters(get, query, expected):
    answer = get(f"{BROWSE}?{query}")
    assert (titles(answer), answer["count"]) == (expected, len(expected))


def test_a_parent_counts_its_descendants_and_noise_is_not_offered(get):
    answer = get(BROWSE)
    assert set(answer["facets"]) == {"what", "where", "when"}
    assert [(value["label"], value["count"]) for value in answer["facets"]["what"]] == [("Animal", 5), ("Lake", 2)]
    assert "Instagramapp" not in facet_values(answer)
    assert [value["label"] for value in get("/api/browse/branch/", facet="tags")["values"]] == ["Blue"]


def test_the_way_to_a_selected_concept_is_open_and_its_url_drops_it(get):
    values = facet_values(get(BROWSE, tag=["bird", "alaska"]))
    assert values["Bird"]["selected"] and not values["Animal"]["selected"]
    assert [child["label"] for child in values["Bird"]["children"]] == ["Eagle"]
    assert titles(get(values["Bird"]["url"])) == ["Bear", "Eagle", "Flock"]


def test_narrowing_to_a_child_replaces_its_parent_in_the_trail(get):
    narrowed = get(facet_values(get(f"{BROWSE}?in=tag:bird"))["Heron"]["url"])
    (step,) = narrowed["trail"]
    assert [(wider["label"], wider["count"]) for wider in step["wider"]] == [("Animal", 5), ("Bird", 4)]
    assert step["without"]["count"] == len(PHOTOS)


def test_a_step_offers_its_siblings_as_alternatives(get):
    options = get(get(f"{BROWSE}?in=tag:maui")["trail"][0]["options_url"])
    (kauai,) = options["alternatives"]
    assert get(kauai["url"])["trail"][0]["label"] == "Maui or Kauai"
    assert (options["opposite"]["label"], options["opposite"]["count"]) == ("not Maui", 6)
    found = get("/api/browse/step/?in=tag:maui&step=1&find=den")["alternatives"]
    assert [(link["label"], link["count"]) for link in found] == [("Denali", 3)]


def test_an_empty_result_says_what_to_change(get):
    ways = get(BROWSE, tag=["bear", "maui"])["ways_out"]
    assert {(way["label"], way["count"]) for way in ways} == {
        ("Drop Bear", 1),
        ("Drop Maui", 1),
        ("Widen Bear to Animal", 1),
        ("Widen Maui to Usa", 1),
    }
    assert "Try Heron for herron" in [way["label"] for way in get(BROWSE, tag="herron")["ways_out"]]


@pytest.mark.parametrize("sort", ["relevance", "newest", "oldest"])
def test_cursor_pages_hold_each_photo_once(get, sort):
    seen, url = [], f"{BROWSE}?sort={sort}&limit=2"
    while url:
        answer = get(url)
        assert len(answer["photos"]) <= 2
        seen, url = seen + answer["photos"], answer["next"]
    assert titles({"photos": seen}) == titles({"photos": PHOTOS})
    assert seen == get(BROWSE, sort=sort)["photos"]


@pytest.mark.parametrize("sort", ["newest", "oldest"])
def test_the_orders_by_date_put_the_undated_last(get, sort):
    dates = sorted((photo["taken"] for photo in PHOTOS if "taken" in photo), reverse=sort == "newest")
    assert [photo["taken"] for photo in get(BROWSE, sort=sort)["photos"]] == [*dates, "", ""]


def test_the_default_order_gives_every_owner_a_turn_first(get, library):
    library([{"tags": ["heron"], "owner": "ann", "taken": "2020"}] * 10)
    assert {photo["owner"] for photo in get(BROWSE, tag="bird")["photos"][:3]} == {"ann", "bob", "cy"}


def test_a_branch_is_paged_and_searched(get):
    first = get("/api/browse/branch/", facet="where", parent="tag:usa", limit=1)
    second = get(first["next"])
    assert [page["values"][0]["label"] for page in (first, second)] == ["Alaska", "Hawaii"]
    assert second["next"] is None
    assert [value["label"] for value in get("/api/browse/branch/", facet="where", find="ka")["values"]] == ["Kauai"]


def test_groups_are_the_children_of_what_is_selected(get):
    groups = get("/api/browse/groups/?in=tag:usa&group=where")["groups"]
    assert {group["label"]: titles(group) for group in groups} == {
        "Alaska": ["Bear", "Eagle", "Flock"],
        "Hawaii": ["Heron at dawn", "Heron wading"],
    }


def test_timeline_and_map(get):
    timeline = get("/api/browse/timeline/", tag="bird", bars=5)
    assert [(bar["label"], bar["count"]) for bar in timeline["bars"]] == [("2015", 2), ("2016", 1), ("2017", 1)]
    hawaii = get("/api/browse/map/", bounds="-161,19,-154,23")
    assert (hawaii["count"], [cluster["count"] for cluster in hawaii["clusters"]]) == (2, [1, 1])


def test_overview_opens_a_branch_that_holds_nearly_everything(get):
    assert {group["label"] for group in get("/api/overview/")["where"]} == {"Alaska", "Maui", "Kauai", "Italy"}


def test_download(client, monkeypatch):
    def body(kind):
        return b"".join(client.get("/api/browse/download/", {"tag": "heron", "type": kind}).streaming_content)

    assert [json.loads(line)["owner"] for line in body("jsonl").splitlines()] == ["ann", "bob"]
    assert [row["owner"] for row in csv.DictReader(io.StringIO(body("csv").decode("utf-8-sig")))] == ["ann", "bob"]
    monkeypatch.setattr(download, "MOST_PHOTOS", 1)
    assert client.get("/api/browse/download/", {"tag": "heron"}).status_code == 400


@pytest.mark.parametrize(
    ("address", "name"),
    [
        ("browse/?sort=sideways", "sort"),
        ("browse/?cursor=nonsense", "cursor"),
        ("browse/?limit=0", "limit"),
        ("browse/?from=2015-13", "from"),
        ("browse/?from=2016&to=2015", "to"),
        ("browse/?area=1,2,3", "area"),
        ("browse/?area=0,nan,1,1", "area"),
        ("browse/?missing=everything", "missing"),
        ("browse/?tag=", "tag"),
        ("browse/?tag=a%00b", "tag"),
        ("browse/?" + "&".join(f"tag={n}" for n in range(41)), "tag"),
        ("browse/?in=" + " OR ".join(f"tag:{n}" for n in range(41)), "in"),
        ("browse/?tags=bird", "tags"),
        ("browse/branch/", "facet"),
        ("browse/map/?bounds=0,10,5,5", "bounds"),
        ("concept/", "term"),
    ],
    ids=lambda value: value[:30],
)
def test_a_bad_parameter_gets_a_400_that_names_it(client, address, name):
    response = client.get(f"/api/{address}")
    assert (response.status_code, list(response.json())) == (400, [name])


def test_it_only_reads(client):
    assert [client.post(url).status_code for url in (BROWSE, "/photos/", "/")] == [405] * 3


def test_a_branch_of_the_calendar_is_whole_and_in_date_order(get, library):
    publish_sample(library, [{"tags": [], "taken": f"2015-{month:02}"} for month in (12, 12, 12, 2)], Method.BEST)
    months = get("/api/browse/branch/", facet="when", parent="date:months")["values"]
    assert [value["label"] for value in months] == ["January", "February", "March", "July", "September", "December"]
    first = get("/api/browse/branch/", facet="when", parent="date:2015", limit=1)
    assert [page["values"][0]["term"] for page in (first, get(first["next"]))] == ["date:2015-02", "date:2015-07"]
