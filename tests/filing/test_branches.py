import pytest

from classtag_site.management.commands.demo import PHOTOS
from pipeline.classify.senses import assign_senses
from pipeline.classify.tags import classify_tags
from pipeline.core.categories import Category, Facet, Method
from pipeline.core.vocabulary import Reading
from pipeline.filing.filer import Filer
from pipeline.ontology.build import Thresholds, build_vocabulary
from pipeline.ontology.forest import line
from pipeline.ontology.headings import headings
from pipeline.simulation.community import Community
from pipeline.wikipedia.model import TagModel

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


def test_a_word_for_a_person_needs_people_beside_it_only_if_it_is_in_doubt(train):
    library = train(["couple; nikon; abigfave", "epicure; pizza; plate", "epicure; soup; bowl", "woman", "man"] * 3)
    assert set(library.found("people")) == {"couple; nikon; abigfave", "woman", "man"}


def test_in_a_community_a_name_without_people_is_not_under_people(train):
    library = train(
        ["robertfrench; bridge; photographer", "sarahmiller; woman; portrait", "dog; cat", "lake; tree"] * 20
    )
    assert library.path("sarahmiller")[0] == "People"
    assert library.path("robertfrench") == []


def test_a_far_fetched_sense_is_not_taken(train):
    assert "Clothes" not in train(["mini; street", "dress", "shirt"] * 3).path("mini")


def test_what_is_eaten_is_not_its_bush(train):
    library = train(["blueberries; leaves; flowers", "blueberry; cake", "strawberry; cream", "bread; cheese"] * 3)
    assert library.path("blueberries")[0] == "Food"


def test_a_genre_stands_under_its_subject(train):
    assert "birdphotography" in train(["birdphotography", "heron", "gull", "dog"] * 3).found("birds")


def test_a_town_that_is_called_after_a_river_is_no_river(train):
    library = train(["hoodriver; oregon", "colorado river", "river"] * 3)
    assert library.path("hoodriver", Facet.WHERE)[-1] == "Oregon"
    assert set(library.found("rivers")) == {"colorado river", "river"}


def test_a_catalogue_s_person_is_no_bird_and_its_kinds_have_their_own_names(train):
    library = train(["Gosling, Maud", "duck", "heron", "fruit, grape", "fruit, pear"] * 3)
    assert set(library.found("birds")) == {"duck", "heron"}
    assert library.catalogue.concept("tag:fruit, grape").label == "Grape"


def test_a_code_is_a_camera_only_if_more_than_one_person_s_habit_says_so(train):
    trains = [("gp38; nikon; nikond90; train", "rail fan")] * 5
    library = train([*trains, *["nikon; d90; lake", "nikond90; nikond300; heron"] * 15])
    assert library.path("d90")[0] == "Cameras and film"
    assert "Cameras and film" not in library.path("gp38")


def test_a_new_tag_that_is_a_heading_s_label_gets_no_branch_under_it(train):
    library = train(["heron", "gull", "dog", "cat"] * 3)
    filings = Filer(library.vocabulary).file(library.corpus_of(["birds"]), [Reading("birds", "Birds", Category.ANIMAL)])
    assert filings.rows_under("wn:birds").tolist() == filings.rows_under("tag:birds").tolist() == [0]
    assert not filings.relations


def test_the_demo_s_landmarks_lie_in_their_park():
    corpus = Community(PHOTOS).corpus()
    readings = classify_tags(corpus, TagModel.starter(), Method.BEST)
    trees = build_vocabulary(corpus, readings, assign_senses(corpus, readings), Method.BEST, Thresholds())
    parents = {one.child: one.parent for one in trees.relations if one.confident and one.facet == Facet.WHERE}
    assert all("tag:yosemite" in line(f"tag:{name}", parents) for name in ("yosemite valley", "half dome"))
