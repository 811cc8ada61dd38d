import pytest

from pipeline.core.categories import Category, Facet
from pipeline.ontology.headings import headings

WORDS = "ice fire mirror umbrella kayaking concert portrait lego tshirt eastberlin unesco car bicycle pizza apple"
WORDS += " hazelnut beer wedding2019 minoltax700 west johnson"
TERMS = ["boat, punt", "boat, sailing", "ship - non-specific", "instrument, violin", "crane (bird)", "crane (machine)"]
PHRASES = ["grey heron"]


@pytest.fixture(scope="module")
def library(train):
    signed = [(f"{subject}; annafischer", "Anna Fischer") for subject in ("lake", "heron", "bridge") * 3]
    return train([*WORDS.split(), *TERMS, *PHRASES, "sarah; woman; smile"] * 3 + signed)


@pytest.mark.parametrize(
    ("tag", "root"),
    [
        ("ice", "Land and water"),
        ("fire", "Sky and weather"),
        ("mirror", "Things"),
        ("umbrella", "Things"),
        ("lego", "Things"),
        ("grey heron", "Animals"),
        ("hazelnut", "Food"),
        ("portrait", "People"),
        ("sarah", "People"),
        ("kayaking", "Activities"),
        ("concert", "Activities"),
    ],
)
def test_everyday_words_stand_in_real_branches(library, tag, root):
    path = library.path(tag, Facet.WHEN) or library.path(tag)
    assert path[0] == root
    assert not path[-1].startswith("Other ")


@pytest.mark.parametrize("tag", ["unesco", "annafischer"])
def test_organisations_and_credits_are_not_under_people(library, tag):
    assert "People" not in library.path(tag)


def test_with_no_owners_a_name_s_company_tells_a_credit_from_a_sitter(train):
    credited = [(f"johnmiller; nikon; {subject}", "") for subject in ("lake", "heron", "bridge", "sunset")]
    sitters = [(f"sarahmiller; nikon; {subject}", "") for subject in ("portrait", "woman", "smile; girl")]
    library = train(credited + sitters)
    assert library.path("sarahmiller")[0] == "People"
    assert library.path("johnmiller") == []


def test_a_name_that_ends_in_a_place_is_not_that_word_s_namesake(library):
    assert "Transport" not in library.path("eastberlin")


@pytest.mark.parametrize("names", [("transport", "vehicle", "vehicles"), ("food", "food and drink")])
def test_a_heading_and_its_everyday_names_find_the_same_photos(library, names):
    first, *others = map(library.found, names)
    assert len(set(first)) > 1
    assert all(other == first for other in others)


def test_a_catalogue_s_terms_stand_under_what_they_qualify(library):
    assert set(library.found("boats")) == set(TERMS[:3])
    assert set(library.found("musical instruments")) == {"instrument, violin"}
    assert (library.path("crane (bird)")[0], library.path("crane (machine)")[0]) == ("Animals", "Things")


def test_no_two_headings_have_one_term():
    assert len(headings().by_term) == len(headings().paths)


def test_drinks_are_not_food(library):
    assert set(library.found("drinks")) == {"beer"}
    assert "beer" not in library.found("food")


@pytest.mark.parametrize(("tag", "heading"), [("wedding2019", "Events"), ("minoltax700", "Cameras and film")])
def test_a_year_or_a_model_s_number_does_not_hide_what_a_tag_is(library, tag, heading):
    assert (library.path(tag, Facet.WHEN) or library.path(tag))[0] == heading


@pytest.mark.parametrize("tag", ["west", "johnson"])
def test_what_is_no_place_and_nobody_keeps_its_category_but_is_on_no_shelf(library, tag):
    concept = library.catalogue.concept(f"tag:{tag}")
    assert concept.category in (Category.LOCATION, Category.PERSON)
    assert concept in library.catalogue.children(None, None)
