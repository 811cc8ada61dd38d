"""Over random libraries, trees and walks: every URL that the API offers gives exactly its count."""

import json
import random
from urllib.parse import parse_qsl, urlsplit

import pytest

from pipeline.core.categories import Category
from pipeline.models import Photo
from tests.browse.sample import walk
from tests.libraries import vocabulary_of

DATES = ["", "2014", "2015-02", "2015-02-28", "2015-03-01 10:00:00", "2015-12-31", "2016-01-01", "2016-06-15"]
AWKWARD = ["a&b=c", "x or y", "50%", "é+ü", "a|b", "#1"]
STEPS = 5


def random_library(rng):
    tags = [*AWKWARD, *(f"t{number}" for number in range(18))]
    rng.shuffle(tags)
    trees, parents = {}, {}
    for category, members in zip(
        (Category.ANIMAL, Category.LOCATION, Category.ACT), (tags[:8], tags[8:16], tags[16:22]), strict=True
    ):
        for place, tag in enumerate(members):
            parents[tag] = rng.choice([None, *members[:place]])
        trees[category] = [f"{parents[tag]} > {tag}" if parents[tag] else tag for tag in members]
    photos = [
        {
            "tags": rng.sample(tags, rng.randint(0, 5)),
            "owner": rng.choice(["", "ann", "b & c"]),
            "license": rng.choice(["", "CC0"]),
            "taken": rng.choice(DATES),
            "private": rng.random() < 0.2,
            **rng.choice([{}, {"lat": rng.uniform(-80, 80), "lon": rng.uniform(-179.9, 179.9)}]),
        }
        for _ in range(80)
    ]
    return photos, vocabulary_of(trees), parents


def passes(photo, name, value, parents):
    """The naive reference."""

    def under(term):
        for tag in photo.tag_list:
            while tag and f"tag:{tag}" != term:
                tag = parents.get(tag)
            if tag:
                return True
        return False

    def span(date):
        date = date[:10]
        return (date + "-01-01")[:10], {4: date + "-12-31", 7: date + ("-28" if date[5:] == "02" else "-31")}.get(
            len(date), date
        )

    match name:
        case "filter":
            return not passes(photo, *json.loads(value)["none"][0].popitem(), parents)
        case "in":
            return any(map(under, value.split(" OR ")))
        case "not":
            return not under(value)
        case "from":
            return bool(photo.taken) and span(photo.taken)[0] >= span(value)[0]
        case "to":
            return bool(photo.taken) and span(photo.taken)[1] <= span(value)[1]
        case "area":
            west, south, east, north = map(float, value.split(","))
            return photo.lat is not None and west <= photo.lon < east and south <= photo.lat < north
        case "missing":
            return {"date": not photo.taken, "place": photo.lat is None, "tags": not photo.tags}[value]
    return getattr(photo, name) == value


def offered(get, url, rng):
    """(url, count) for everything that can be chosen from this selection."""
    answer, filters = get(url), urlsplit(url).query
    values = [value for listed in answer["facets"].values() for value in walk(listed)]
    for panel in ("tags", "owner", "license", "missing"):
        values += get(f"/api/browse/branch/?{filters}&facet={panel}")["values"]
    links = [value for value in values if not value["selected"]]
    links += [bar for bar in get(f"/api/browse/timeline/?{filters}&bars={rng.choice([3, 40])}")["bars"] if bar["count"]]
    links += get(f"/api/browse/map/?{filters}&across=3")["clusters"]
    links += get(f"/api/browse/groups/?{filters}&group=where")["groups"]
    links += get(f"/api/browse/suggestions/?{filters}&typed=t1")["within"]
    for step in answer["trail"]:
        links += [step["without"], *step["wider"]]
        if step["options_url"]:
            options = get(step["options_url"])
            links += options["alternatives"] + ([options["opposite"]] if options["opposite"] else [])
    excluding = [(value["exclude_url"], answer["count"] - value["count"]) for value in values if value["exclude_url"]]
    return [(link["url"], link["count"]) for link in links] + excluding


@pytest.mark.parametrize("seed", range(4))
def test_every_offered_url_gives_its_count(seed, client, get, library, admin):
    rng = random.Random(seed)
    photos, vocabulary, parents = random_library(rng)
    library(photos, vocabulary)
    if as_admin := seed % 3 == 0:
        client.force_login(admin)
    visible = [photo for photo in Photo.objects.all() if as_admin or not photo.private]
    url = f"/api/browse/?sort={rng.choice(['relevance', 'newest'])}"
    for _ in range(STEPS):
        links = offered(get, url, rng)
        for link, count in links:
            assert count > 0, link
            filters = [pair for pair in parse_qsl(urlsplit(link).query) if pair[0] != "sort"]
            terms = [term for name, value in filters if name in ("in", "not") for term in value.split(" OR ")]
            # The reference knows the hand-made trees, and not the calendar's or the gazetteer's.
            if all(term.startswith("tag:") for term in terms):
                assert count == sum(all(passes(photo, *each, parents) for each in filters) for photo in visible), link
        for link, count in rng.sample(links, min(len(links), 20)):
            assert get(link)["count"] == count, link
        url = rng.choices([link for link, _ in links], [count for _, count in links])[0]
