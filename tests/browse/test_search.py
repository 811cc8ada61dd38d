import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from tests.browse.sample import publish_sample


def reading(get, text):
    return [step["label"] for step in get("/api/browse/", q=text)["trail"]]


def test_words_become_filters(get, sample):
    expected = {
        "birds alaska 2015": ["Bird", "Alaska", "2015"],
        "Fall in Denali": ["Autumn", "Denali"],
        "birds in Hawaii but not on Maui": ["Bird", "Hawaii", "not Maui"],
        "herons -maui": ["Heron", "not Maui"],
        "bears or eagles, alaska": ["Bear or Eagle", "Alaska"],
        "birds not maui or kauai": ["Bird", "not Maui", "not Kauai"],
        "lakes of new venice": ["Lake", "New Venice"],
        "usa alaska": ["Alaska"],
        "hreon": ["Heron"],
        "bear grandma": ["Bear", "“grandma”"],
        'bird "heron at dawn"': ["Bird", "“heron at dawn”"],
        "heron without dawn": ["Heron", "not “dawn”"],
        "eagle 2014-2016": ["Eagle", "2014 – 2016"],
        "between 2015 and 2016": ["2015 – 2016"],
        "bird before 2016": ["Bird", "Until 2015"],
        "since 2015-09": ["From Sep 2015"],
        "herons 4th of July, 2015": ["Heron", "4 Jul 2015"],
        "sep 2015": ["Sep 2015"],
        "2015 or 2017": ["2015 – 2017"],
        "the": ["“the”"],
    }
    assert {text: reading(get, text) for text in expected} == expected


def test_one_squashed_tag_does_not_hide_the_photos_of_its_parts(get, library):
    publish_sample(library, [["birdalaska"], ["heron", "alaska"]])
    assert reading(get, "bird alaska") == ["Bird", "Alaska"]


def test_a_tag_as_typed_is_not_taken_for_a_commoner_lookalike(get, library):
    tags = ["c", "c++", "c#", "ano", "año", "bär", "bar", "15", "1.5", "the"]
    library([[tag] for tag in [*tags, "c", "ano", "bär", "15", "zürich"]])
    for tag in tags:
        assert {photo["tags"][0] for photo in get("/api/browse/", q=tag)["photos"]} == {tag}
    assert get("/api/browse/", q="zurich")["photos"][0]["tags"] == ["zürich"]


def test_the_page_redirects_to_the_filters(client, sample):
    assert client.get("/photos/", {"q": "birds not maui"}).url == "/photos/?in=tag:bird&not=tag:maui"


@pytest.mark.parametrize("typed", ["her", "herron", "HERONS"])
def test_a_suggestion_has_its_facet_path_and_count(get, sample, typed):
    heron = get("/api/browse/suggestions/", typed=typed)["concepts"][0]
    assert (heron["label"], heron["facet"], heron["path"], heron["count"]) == ("Heron", "what", ["Animal", "Bird"], 2)


def test_suggestions_narrow_the_selection_or_start_afresh(get, sample):
    found = get("/api/browse/suggestions/", tag="maui", typed="heron")
    assert [found[part][0]["count"] for part in ("within", "concepts")] == [1, 2]
    assert found["text"]["count"] == 2
    assert get("/api/browse/suggestions/", typed="birds ala")["concepts"][0]["label"] == "Bird + Alaska"


WORDS = [
    "bird",
    "not",
    "or",
    "-",
    '"',
    "“",
    "in",
    "2015",
    "0000",
    "9999",
    "after",
    "before",
    "to",
    "maui",
    "x",
    "\\",
    "é",
]


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    st.lists(st.sampled_from(WORDS) | st.text(st.characters(codec="utf-8", min_codepoint=1), max_size=4), max_size=8)
)
def test_any_search_leads_to_a_page(client, sample, words):
    text = " ".join(words)
    assert client.get("/photos/", {"q": text}, follow=True).status_code == 200
    assert client.get("/photos/suggestions/", {"typed": text}).status_code == 200
