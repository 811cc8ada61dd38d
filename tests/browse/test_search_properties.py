"""Laws that every search obeys, whatever its words."""

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from tests.browse.sample import PHOTOS

shares_the_library = settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=25)

NAMES = ["bird", "herons", "maui", "new venice", "fall", "hreon", "grandma", "beer", '"heron at dawn"', "instagramapp"]
DATES = ["2015", "2015-09", "2014-2016", "since 2016", "before july 2016", "1999"]
SIGNS = ["not", "or", "-", '"', "“", "(", ")", "in", "0000", "9999", "after", "before", "to", "\\", "é", "my"]
items = st.recursive(
    st.sampled_from(NAMES + DATES),
    lambda inner: st.builds(str.format, st.sampled_from(["({} or {})", "({} -{})", "({} maui {})"]), inner, inner),
    max_leaves=3,
)
years = st.integers(2013, 2018)


@pytest.fixture
def find(get, sample):
    return lambda text: {photo["id"] for photo in get("/api/browse/", q=text)["photos"]}


@shares_the_library
@given(items, items)
def test_or_is_the_union(find, first, second):
    assert find(f"{first} or {second}") == find(first) | find(second)


@shares_the_library
@given(items, st.sampled_from(["not ", "without ", "-"]))
def test_a_search_and_its_negation_part_the_library(find, item, negation):
    found, others = find(item), find(negation + item)
    assert not found & others
    assert len(found | others) == len(PHOTOS)


@shares_the_library
@given(st.sampled_from(NAMES), items)
def test_two_items_side_by_side_must_both_hold(find, name, item):
    assert find(f"{name} {item}") == find(name) & find(item)


@shares_the_library
@given(years, years, st.sampled_from(["{}-{}", "{} to {}", "between {} and {}", "{}..{}"]))
def test_a_range_is_its_years(find, first, last, spelling):
    each = (find(str(year)) for year in range(min(first, last), max(first, last) + 1))
    assert find(spelling.format(first, last)) == set().union(*each)


@shares_the_library
@given(items)
def test_the_address_of_a_search_finds_the_same_photos(find, get, item):
    without_the_word = get("/api/browse/", q=f"{item} zzzzzz")["trail"][-1]["without"]
    assert {photo["id"] for photo in get(without_the_word["url"])["photos"]} == find(item)


@shares_the_library
@given(
    st.lists(
        st.sampled_from(NAMES + DATES + SIGNS) | st.text(st.characters(codec="utf-8", min_codepoint=1), max_size=4),
        max_size=8,
    ).filter(lambda words: "".join(words).count("(") < 5)
)
def test_any_search_leads_to_a_page(client, sample, words):
    text = " ".join(words)
    assert client.get("/photos/", {"q": text}).status_code == 200
    assert client.get("/photos/suggestions/", {"typed": text}).status_code == 200
