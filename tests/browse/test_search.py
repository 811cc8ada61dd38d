import pytest
from lxml import html
from msgspec.structs import replace

from pipeline.core.categories import Category
from tests.browse.sample import publish_sample, titles
from tests.libraries import vocabulary_of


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
        "2015 or 2017": ["2015 or 2017"],
        "2015 and 2017": ["2015 or 2017"],
        "since 2015 until 2016": ["2015 – 2016"],
        "from july 2015 to 4.3.2016": ["Jul 2015 – 4 Mar 2016"],
        "after 2015-12": ["From Jan 2016"],
        "2010-15": ["2010 – 2015"],
        "2015-13": ["“2015-13”"],
        "1990s": ["1990 – 1999"],
        'lake or "first light"': ["Lake or “first light”"],
        "birds without 2010-2015": ["Bird", "not 2010 – 2015"],
        "(bird alaska) or lake": ["(Bird + Alaska) or Lake"],
        "not (bird alaska)": ["not (Bird + Alaska)"],
        "not bird or not maui": ["not Bird or not Maui"],
        "show me all birds": ["Bird"],
        "the": ["“the”"],
    }
    assert {text: reading(get, text) for text in expected} == expected


def test_one_squashed_tag_does_not_hide_the_photos_of_its_parts(get, library):
    publish_sample(library, [["birdalaska"], ["heron", "alaska"]])
    assert reading(get, "bird alaska") == ["(Bird + Alaska) or birdalaska"]


def test_a_proper_name_is_not_split(get, library):
    vocabulary = vocabulary_of({Category.LOCATION: ["grandcanyon"]})
    vocabulary.readings[0] = replace(vocabulary.readings[0], named=True)
    library([["grandcanyon"], *[["grand", "canyon"]] * 3], vocabulary)
    found = get("/api/browse/", q="grand canyon")
    assert [photo["tags"] for photo in found["photos"]] == [["grandcanyon"]]
    assert [(other["label"], other["count"]) for other in found["search"]["others"]] == [("Grand + Canyon", 3)]


def test_a_date_beats_a_tag_that_looks_like_it(get, library):
    publish_sample(library, [{"tags": ["2015-2016", "7000"], "taken": "2017-02-02"}])
    found = get("/api/browse/", q="2015-2016")
    assert titles(found) == ["Bear", "Eagle", "Heron at dawn", "Heron wading"]
    assert [(other["label"], other["count"]) for other in found["search"]["others"]] == [("The tag 2015-2016", 1)]
    assert get("/api/browse/", q="7000")["count"] == 1


def test_a_real_word_is_never_swapped_but_near_ones_are_offered(get, sample):
    found = get("/api/browse/", q="beer")
    assert (found["count"], found["search"]["corrections"]) == (0, [])
    assert "Try Bear for “beer”" in [way["label"] for way in found["ways_out"]]


def test_the_page_keeps_the_words_and_says_how_it_read_them(client, sample):
    page = html.fromstring(client.get("/photos/", {"q": 'hreon on "<b>" or'}).content)
    assert page.get_element_by_id("search").value == 'hreon on "<b>" or'
    text = " ".join(page.text_content().split())
    assert "Nothing is called “hreon”, so it was read as Heron." in text
    assert "Not searched for: on, or" in text


@pytest.mark.parametrize(
    ("text", "problem"), [(" ".join(f"w{n}" for n in range(41)), "at most 40"), ("(" * 9 + "bird", "nest 4 deep")]
)
def test_a_search_past_a_limit_is_refused_and_kept(client, sample, text, problem):
    response = client.get("/photos/", {"q": text})
    assert response.status_code == 400
    assert problem in response.text
    assert html.fromstring(response.content).get_element_by_id("search").value == text


def test_a_tag_as_typed_is_not_taken_for_a_commoner_lookalike(get, library):
    tags = ["c", "c++", "c#", "ano", "año", "bär", "bar", "15", "1.5", "the"]
    library([[tag] for tag in [*tags, "c", "ano", "bär", "15", "zürich"]])
    for tag in tags:
        assert {photo["tags"][0] for photo in get("/api/browse/", q=tag)["photos"]} == {tag}
    assert get("/api/browse/", q="zurich")["photos"][0]["tags"] == ["zürich"]


@pytest.mark.parametrize("typed", ["her", "herron", "HERONS"])
def test_a_suggestion_has_its_facet_path_and_count(get, sample, typed):
    heron = get("/api/browse/suggestions/", typed=typed)["concepts"][0]
    assert (heron["label"], heron["facet"], heron["path"], heron["count"]) == ("Heron", "what", ["Animal", "Bird"], 2)


def test_suggestions_narrow_the_selection_or_start_afresh(get, sample):
    found = get("/api/browse/suggestions/", tag="maui", typed="heron")
    assert [found[part][0]["count"] for part in ("within", "concepts")] == [1, 2]
    assert found["text"]["count"] == 2
    assert get("/api/browse/suggestions/", typed="birds ala")["concepts"][0]["label"] == "Bird + Alaska"
