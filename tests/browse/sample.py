"""The small library that the browsing tests share."""

from msgspec.structs import replace

from pipeline.core.categories import Category, Method
from tests.libraries import vocabulary_of

TREES = {
    Category.ANIMAL: ["animal > bird > heron", "bird > eagle", "animal > bear"],
    Category.OBJECT: ["lake"],
    Category.LOCATION: ["usa > alaska > denali", "usa > hawaii > maui", "hawaii > kauai", "italy > new venice"],
    Category.TIME: ["autumn", "winter"],
    Category.OTHER: ["blue"],
    Category.NOISE: ["instagramapp"],
}
SYNONYMS = {"autumn": ["fall"], "bird": ["birds"]}
ALASKA, MAUI, KAUAI = {"lat": 63.1, "lon": -151.0}, {"lat": 20.8, "lon": -156.3}, {"lat": 22.1, "lon": -159.5}

PHOTOS = [
    {"title": "Heron at dawn", "tags": ["heron", "maui"], "owner": "ann", "taken": "2015-07-04 06:10:00", **MAUI},
    {
        "title": "Heron wading",
        "tags": ["heron", "kauai", "hawaii", "lake"],
        "owner": "bob",
        "taken": "2016-03-01",
        **KAUAI,
    },
    {
        "title": "Eagle",
        "tags": ["eagle", "bird", "denali", "usa", "fall"],
        "owner": "ann",
        "taken": "2015-09-20",
        **ALASKA,
    },
    {"title": "Flock", "tags": ["birds", "animal", "alaska", "winter"], "owner": "cy", "taken": "2017-01-05", **ALASKA},
    {
        "title": "Bear",
        "description": "Grandma saw it first",
        "tags": ["bear", "denali", "autumn", "instagramapp"],
        "owner": "bob",
        "taken": "2015-09-21",
        "license": "CC BY 2.0",
        "page_url": "https://example.org/bear",
        **ALASKA,
    },
    {"title": "Lagoon", "tags": ["lake", "new venice", "italy", "blue"], "owner": "cy"},
    {"title": "Blank", "tags": []},
]


def publish_sample(library, extra=(), method=Method.PAPER):
    """With `PAPER`, no places or dates are seeded beside the trees above."""
    return library([*PHOTOS, *extra], replace(vocabulary_of(TREES, synonyms=SYNONYMS), method=method))


def titles(answer):
    return sorted(photo["title"] for photo in answer["photos"])


def walk(values):
    """Facet values at every depth."""
    for value in values:
        yield value
        yield from walk(value["children"])


def facet_values(answer):
    return {value["label"]: value for values in answer["facets"].values() for value in walk(values)}
