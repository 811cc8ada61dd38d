"""What each ruling does to the trees."""

import pytest

from pipeline.core.categories import Category, Facet
from pipeline.core.rulings import Action, Ruling
from pipeline.core.vocabulary import Concept, Reading, Relation, Vocabulary
from pipeline.index.filters import Only, Tagged, Under
from pipeline.index.results import Status
from pipeline.index.tree import Tree
from tests.index.indexing import photo, snapshot_of

WHAT, WHERE = Facet.WHAT, Facet.WHERE


def concept(tags, category=None):
    terms = tuple(f"tag:{tag}" for tag in tags.split())
    return Concept(terms[0], tags.split()[0].title(), terms, category)


def relation(parent, child, facet=WHAT, source="induced", confident=True):
    return Relation(f"tag:{parent}", f"tag:{child}", facet, source, 0.8, confident, ("used together",))


def ruling(action, term, other="", **fields):
    term, other = (name if ":" in name else f"tag:{name}" for name in (term, other))
    return Ruling(Action(action), term, other, **fields)


def approve(child, parent, facet=WHAT):
    return ruling("approve", child, parent, facet=facet)


@pytest.fixture(scope="module")
def ruled(tmp_path_factory):
    animals = ["bird birds", "heron", "egret", "owl", "fox", "turkey"]
    vocabulary = Vocabulary(
        readings=[Reading("birds", "Birds", Category.ANIMAL), Reading("bird", "Bird", Category.ANIMAL)],
        concepts=[
            Concept("shelf:animal", "Animals", ("shelf:animal",), Category.ANIMAL, seeded=True),
            Concept("sense:food:turkey", "Roast turkey", ("sense:food:turkey",), Category.FOOD),
            Concept("wn:pet", "Pets", ("wn:pet",), Category.ANIMAL, seeded=True),
            *(concept(tags, Category.ANIMAL) for tags in animals),
            *(concept(tags, Category.LOCATION) for tags in ("oregon", "craterlake", "wizardisland")),
            concept("lake", Category.OBJECT),
            concept("award", Category.NOISE),
        ],
        relations=[
            relation("bird", "heron", source="wordnet"),
            relation("heron", "egret"),
            relation("bird", "owl", confident=False),
            relation("oregon", "craterlake", WHERE),
            relation("craterlake", "wizardisland", WHERE),
            relation("lake", "craterlake"),
        ],
        shelves={Category.ANIMAL: "shelf:animal"},
    )
    tags = "bird birds heron egret owl fox turkey turkey oregon craterlake wizardisland lake award blue"
    photos = [*map(photo, tags.split()), photo("affair fox", private=True)]
    snapshot = snapshot_of(tmp_path_factory.mktemp("ruled") / "index", photos, vocabulary, {"sense:food:turkey": [7]})
    return lambda *rulings, admin=False, approved_only=False: Tree(snapshot, rulings, approved_only).catalogue(admin)


def path(catalogue, tag, facet=WHAT):
    return " > ".join(node.label for node in catalogue.path(f"tag:{tag}", facet))


def test_without_rulings_confident_relations_show_and_the_rest_is_shelved(ruled):
    catalogue = ruled()
    assert (path(catalogue, "egret"), path(catalogue, "owl")) == ("Animals > Bird > Heron", "Animals")
    assert catalogue.concept("tag:birds").id == "tag:bird"
    assert [node.label for node in catalogue.children(None, None)] == ["blue"]
    assert {(edge.child.label, edge.status, edge.shown) for edge in catalogue.relations() if edge.facet == WHAT} == {
        ("Heron", Status.SEEDED, True),
        ("Egret", Status.PROPOSED, True),
        ("Owl", Status.PROPOSED, False),
        ("Craterlake", Status.PROPOSED, True),
    }


def test_a_seeded_heading_is_a_root_and_is_shown_only_with_photos(ruled):
    assert path(ruled(approve("fox", "wn:pet")), "fox") == "Pets"
    assert ruled().concept("wn:pet") is None


def test_a_concept_in_two_facets_brings_all_its_photos_to_both(ruled):
    catalogue = ruled()
    assert catalogue.concept("tag:craterlake").facets == (WHERE, WHAT)
    assert (catalogue.size("tag:lake"), catalogue.size("tag:oregon")) == (3, 3)
    assert catalogue.select([Only("tag:lake")]).count == 1


def test_a_tag_is_found_in_every_sense_and_a_concept_in_one(ruled):
    everything = ruled().select()
    assert [everything.count_of(one) for one in (Tagged("Turkey"), Under("tag:turkey"), Tagged("birds"))] == [2, 1, 4]


def test_noise_is_found_but_not_offered(ruled):
    everything = ruled().select()
    assert everything.count_of(Tagged("award")) == 1
    assert everything.suggest("award") == []


def test_approving_and_rejecting_move_a_concept_and_the_last_word_stands(ruled):
    yes, no = approve("owl", "birds"), ruling("reject", "owl", "bird", facet=WHAT)
    assert (path(ruled(no, yes), "owl"), ruled(no, yes).size("tag:bird")) == ("Animals > Bird", 5)
    assert (path(ruled(yes, no), "owl"), ruled(yes, no).size("tag:bird")) == ("Animals", 4)
    assert ruled(yes, no).status("tag:bird", "tag:owl", WHAT) == Status.REJECTED
    assert ruled(yes).status("tag:bird", "tag:owl", WHAT) == Status.APPROVED
    assert ruled().status("tag:fox", "tag:owl", WHAT) is None


def test_rejecting_a_chosen_parent_brings_back_the_learned_one(ruled):
    assert path(ruled(approve("egret", "fox"), ruling("reject", "egret", "fox")), "egret").endswith("Heron")


def test_approved_only_shows_approved_and_seeded_relations(ruled):
    catalogue = ruled(approve("owl", "bird"), approved_only=True)
    assert [path(catalogue, tag) for tag in ("heron", "owl", "egret")] == ["Animals > Bird"] * 2 + ["Animals"]


def test_an_approval_that_would_close_a_cycle_displaces_a_learned_relation_first(ruled):
    catalogue = ruled(approve("heron", "bird"), approve("bird", "egret"))
    assert path(catalogue, "heron") == "Animals > Egret > Bird"
    assert path(ruled(approve("fox", "owl"), approve("owl", "fox")), "owl") == "Animals > Fox"


@pytest.mark.parametrize(("term", "other", "label"), [("egret", "heron", "Heron"), ("heron", "egret", "Egret")])
def test_a_child_and_its_parent_can_merge_either_way(ruled, term, other, label):
    catalogue = ruled(ruling("rename", term, label="Forgotten"), ruling("merge", term, other))
    assert catalogue.concept(f"tag:{term}").label == label
    assert (path(catalogue, term), catalogue.select([Only(f"tag:{term}")]).count) == ("Animals > Bird", 2)


def test_a_concept_with_no_parent_inherits_that_of_one_merged_into_it(ruled):
    merge = ruling("merge", "egret", "fox")
    assert path(ruled(merge), "fox") == "Animals > Bird > Heron"
    assert ruled(merge).status("tag:heron", "tag:fox", WHAT) == Status.PROPOSED
    assert path(ruled(approve("egret", "owl"), merge), "fox") == "Animals > Owl"
    assert path(ruled(ruling("reject", "egret", "heron"), merge), "fox") == "Animals"
    assert path(ruled(merge, ruling("reject", "fox", "heron")), "fox") == "Animals"
    assert path(ruled(approve("owl", "fox"), ruling("merge", "owl", "heron")), "heron") == "Animals > Bird"


def test_a_split_undoes_a_merge_whichever_term_it_names(ruled):
    for split in (ruling("split", "heron", "fox"), ruling("split", "fox", "heron")):
        assert path(ruled(ruling("merge", "heron", "fox"), split), "egret") == "Animals > Bird > Heron"


@pytest.mark.parametrize(("leaves", "stays"), [("birds", "bird"), ("bird", "birds")])
def test_a_split_takes_a_term_out_of_a_learned_concept(ruled, leaves, stays):
    catalogue = ruled(ruling("split", leaves, stays))
    assert (catalogue.size(f"tag:{leaves}"), catalogue.size(f"tag:{stays}")) == (1, 3)
    assert [catalogue.concept(f"tag:{tag}").label for tag in (leaves, stays)] == [leaves.title(), stays.title()]
    assert path(catalogue, leaves) == "Animals"


def test_a_new_category_takes_a_concept_out_of_its_old_tree(ruled):
    catalogue = ruled(ruling("categorise", "heron", category=Category.LOCATION))
    assert (catalogue.concept("tag:heron").facets, path(catalogue, "egret")) == ((WHERE,), "Animals > Bird")
    assert path(ruled(ruling("categorise", "blue", category=Category.ANIMAL)), "blue") == "Animals"


def test_a_hidden_concepts_children_are_lifted_and_its_photos_still_count(ruled):
    catalogue = ruled(ruling("hide", "heron"))
    assert [node.label for node in catalogue.children("tag:bird", WHAT)] == ["Egret"]
    assert (catalogue.concept("tag:heron").offered, catalogue.size("tag:bird")) == (False, 4)


def test_added_and_renamed_concepts_are_found_by_their_labels(ruled):
    heading = ruling("add", "added:1", label="Night hunters")
    assert ruled(heading).concept("added:1").label == "Night hunters"
    catalogue = ruled(heading, approve("owl", "added:1"), ruling("rename", "fox", label="Red fox"))
    assert [value.concept.id for value in catalogue.select().suggest("hunt")] == ["added:1"]
    assert [node.id for node in catalogue.lookup("red fox")] == ["tag:fox"]


def test_rulings_on_vanished_terms_are_skipped(ruled):
    catalogue = ruled(approve("egret", "gone"), ruling("merge", "gone", "fox"), ruling("hide", "gone"))
    assert list(catalogue.concepts()) == list(ruled().concepts())
    assert path(catalogue, "egret") == "Animals > Bird > Heron"


def test_an_imported_hierarchy_stays_whole_in_the_facet_of_most_of_its_concepts(ruled):
    links = [("oregon", "places"), ("blue", "oregon"), ("craterlake", "oregon"), ("fox", "places")]
    catalogue = ruled(ruling("add", "places", label="Places"), *(approve(*link, facet=None) for link in links))
    assert (path(catalogue, "blue", WHERE), path(catalogue, "fox", WHERE)) == ("Places > Oregon", "Places")


def test_the_top_of_an_imported_hierarchy_is_a_root_but_a_moderators_parent_stays_shelved(ruled):
    assert path(ruled(approve("owl", "fox", facet=None)), "owl") == "Fox"
    assert path(ruled(approve("owl", "fox")), "owl") == "Animals > Fox"
    assert path(ruled(ruling("add", "fox"), approve("owl", "fox")), "owl") == "Fox"


def test_an_imported_heading_joins_the_seeded_concept_with_its_label(ruled):
    catalogue = ruled(ruling("add", "pets", label="PETS"), approve("fox", "pets", facet=None))
    assert (catalogue.concept("tag:pets").id, path(catalogue, "fox")) == ("wn:pet", "Pets")


def test_a_concept_of_private_photos_does_not_exist_for_visitors(ruled):
    rulings = [ruling("add", "affair", label="Affair"), approve("affair", "bird"), approve("owl", "affair")]
    assert path(ruled(*rulings, admin=True), "owl") == "Animals > Bird > affair"
    assert path(ruled(*rulings), "owl") == "Animals > Bird"
    assert (ruled(*rulings).concept("tag:affair"), ruled(*rulings).lookup("affair")) == (None, [])


def test_a_public_tag_merged_into_a_private_one_does_not_give_it_away(ruled):
    catalogue = ruled(ruling("merge", "fox", "affair"))
    assert (catalogue.concept("tag:fox").id, catalogue.concept("tag:fox").label) == ("tag:fox", "fox")
    assert catalogue.select([Tagged("affair")]).count == 0
