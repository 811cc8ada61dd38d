from datetime import timedelta

import pytest
from django.core.management import call_command

from administration.actions.seen import accept
from moderation import deciding
from moderation.undoing import undo
from pipeline.core.categories import Facet
from pipeline.exporters.run import export, planned_sidecars
from pipeline.index.filters import Tagged, WithoutSeen
from pipeline.index.results import Order
from pipeline.library.editing import edit_photos
from pipeline.library.edits import Edit
from pipeline.library.serving import current
from pipeline.models import Run, SiteSettings
from pipeline.runs import staleness
from pipeline.runs.execute import run_now
from tests.sight.painting import key_of, look, names, photo, under

HERON_OR_GULL = dict.fromkeys(["heron", "seagull", "stork", "duck", "goose", "pelican", "ibis", "tern"], 0.1)


def train():
    call_command("train", "--pictures")


def catch_up():
    """As the scheduler does."""
    assert staleness.lessons_are_due(SiteSettings.load())
    run_now(Run.Kind.PUBLISH)
    assert not staleness.lessons_are_due(SiteSettings.load())


def catalogue(admin=False):
    return current().tree.catalogue(admin)


def test_an_untagged_library_gets_a_tree_as_deep_as_the_evidence(add):
    add(photo("sure", "heron"), photo("unsure", HERON_OR_GULL), photo("pizza", "pizza"), photo("blur", "blur"))
    train()
    assert under("wn:herons") == ["sure"] and under("wn:birds") == under("wn:animals") == ["sure", "unsure"]
    assert [node.label for node in catalogue().path("seen:pizza", Facet.WHAT)] == ["Food", "Dishes"]
    assert catalogue().filings(key_of("blur")) == []


def test_seen_and_tagged_photos_share_one_concept_and_can_be_told_apart(add):
    add(photo("tagged", "zebra", "zebras"), photo("seen", "zebra"))
    train()
    (zebra,) = catalogue().lookup("zebra")
    assert under(zebra.id) == ["seen", "tagged"] and under("wn:animals", WithoutSeen()) == ["tagged"]
    branch = catalogue().select([WithoutSeen()]).branch(Facet.WHAT)
    assert [(one.concept.label, one.count) for one in branch.values] == [("Animals", 1)]
    grounds = {
        name: {one.ground for one in catalogue().filings(key_of(name)) if one.concept == zebra}
        for name in under(zebra.id)
    }
    assert grounds == {"seen": {"picture"}, "tagged": {"tag"}}


def test_the_picture_chooses_a_tags_sense(add):
    birds = [photo(f"bird{number}", "crane bird", "crane", "bird") for number in range(3)]
    add(*birds, photo("site", "construction crane", "crane"))
    train()
    assert under("wn:birds") == ["bird0", "bird1", "bird2"] and under("seen:constructioncrane") == ["site"]
    assert "site" in names(catalogue().select([Tagged("crane")]).ids())


def test_a_tag_that_an_admin_typed_outranks_the_picture(add):
    add(photo("dog", "dog", "dog"), photo("wrong", "pizza", "dog"), photo("tiny", "pizza"))
    train()
    edit_photos([key_of("tiny")], Edit(added=["dog"]))
    assert under("wn:dogs") == ["dog", "tiny"]
    train()
    assert under("wn:dogs") == ["dog", "tiny"]


def test_the_picture_orders_a_branch_and_picks_its_cover(add):
    faint = [photo(f"faint{number}", {"dog": 0.07, "grass": 0.11}, "dog") for number in range(6)]
    add(*faint[:3], photo("clear", "dog", "dog"), *faint[3:])
    train()
    dogs = catalogue().select([Tagged("dog")])
    assert dogs.count == 7 and names(dogs.page(Order.RELEVANCE).ids)[0] == "clear"
    assert names(dogs.covers("wn:animals", 1)) == ["clear"]


def test_the_librarys_own_concepts_are_seen_but_never_people_or_places(add):
    def shown(text, tag):
        return [
            photo(f"{tag}{number}", {text: 0.17, "person": 0.09}, *[tag][: number < 3], owner=str(number))
            for number in range(4)
        ]

    add(*shown("pygmy hippopotamus", "pygmy hippopotamus"), *shown("nurse", "nurse"), *shown("paris", "paris"))
    train()
    assert [len(under(f"tag:{tag}")) for tag in ("pygmy hippopotamus", "nurse", "paris")] == [4, 3, 3]


def test_an_edited_photo_keeps_what_was_seen(add):
    add(photo("dog", "dog"))
    train()
    edit_photos([key_of("dog")], Edit(added=["holiday"]))
    assert current().snapshot.tail and under("wn:dogs") == ["dog"]


def test_a_rejection_holds_and_teaches_and_its_undo_leaves_no_trace(add, admin, monkeypatch):
    monkeypatch.setattr(staleness, "QUIET", timedelta(0))
    monkeypatch.setattr(staleness, "REST", 0)
    doubtful = {"zebra": 0.1, "horse": 0.1}
    add(photo("sure", "zebra"), photo("a", doubtful, style=1), photo("b", doubtful, style=1), photo("c", doubtful))
    train()
    assert under("seen:zebra") == ["a", "b", "c", "sure"]
    decision = deciding.unfile(admin, "seen:zebra", [key_of("a")])
    assert under("seen:zebra") == ["b", "c", "sure"]
    catch_up()
    assert under("seen:zebra") == ["c", "sure"]
    undo(admin, [decision.pk])
    assert "a" in under("seen:zebra")
    catch_up()
    assert under("seen:zebra") == ["a", "b", "c", "sure"]


def test_private_pictures_change_nothing_that_visitors_see(add, admin):
    def visible():
        found = catalogue()
        photos = {pk: found.filings(pk) for pk in found.select().ids().tolist()}
        return photos, list(found.concepts()), list(found.links()), [found.similar(pk) for pk in photos]

    doubtful = {"zebra": 0.1, "horse": 0.1}
    add(photo("zebra", doubtful, style=1), photo("dog", "dog", "dog"), photo("owl", "owl"))
    train()
    before = visible()
    secrets = [photo(f"secret{n}", doubtful, "Zebras", "zebra", style=1, private=True) for n in range(8)]
    add(*secrets, photo("pizza", "pizza", private=True))
    train()
    deciding.unfile(admin, "seen:zebra", [key_of("secret0")])
    run_now(Run.Kind.PUBLISH)
    assert visible() == before
    assert under("seen:pizza", admin=True) == ["pizza"] and len(under("seen:zebra", admin=True)) == 8


@pytest.mark.parametrize(
    ("what", "form"), [("photos", "jsonl"), ("relations", "csv"), ("vocabulary", "skos"), ("vocabulary", "lightroom")]
)
def test_what_was_seen_is_not_exported(add, what, form):
    add(photo("first", "zebra"), photo("second", "pizza", "pizza"))
    train()
    exported = b"".join(export(what, form, [], admin=True)).lower()
    assert b"pizza" in exported and b"zebra" not in exported


def test_sidecars_hold_what_was_seen_only_once_it_is_accepted(add, admin):
    add(photo("first", "zebra", "holiday"))
    look()
    assert "zebra" not in repr(list(planned_sidecars([], admin=True))).lower()
    accept(admin, "seen:zebra", [key_of("first")])
    assert "zebra" in repr(list(planned_sidecars([], admin=True))).lower()
