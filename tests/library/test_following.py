"""Each process follows the log of changes by itself, and a background run folds the tail in."""

from datetime import timedelta

import pytest
from django.db.models import F
from msgspec.structs import replace

from pipeline.core.categories import Category, Facet
from pipeline.importers.options import ImportOptions
from pipeline.index.filters import Dates, Tagged, Under, Words
from pipeline.index.tree import Tree
from pipeline.library import following, serving
from pipeline.library.changes import record_change
from pipeline.library.stores import SNAPSHOTS
from pipeline.models import Change, Photo, Run, SiteSettings
from pipeline.runs import queue, scheduler, stages, staleness
from pipeline.runs.execute import run_now, run_queued
from pipeline.runs.options import TrainOptions
from tests.libraries import add_photos, vocabulary_of


@pytest.fixture
def photos(library):
    library([["heron"], ["heron"], ["gull"]], vocabulary_of({Category.ANIMAL: ["bird > heron", "bird > gull"]}))
    return list(Photo.objects.order_by("id").values_list("id", flat=True))


def change(pk, kind=Change.Kind.EDIT, **fields):
    Photo.objects.filter(pk=pk).update(**fields)
    record_change([pk], kind)


def count(*filters, admin=False):
    """In this process, which has followed each change, and in one that starts now."""
    site = SiteSettings.load()
    fresh = Tree(following.Follower(SNAPSHOTS[site.snapshot]).catch_up(site))
    (agreed,) = {tree.catalogue(admin).select(filters).count for tree in (serving.current().tree, fresh)}
    return agreed


def grow_older(seconds):
    earlier = timedelta(seconds=seconds)
    Change.objects.update(at=F("at") - earlier)
    Run.objects.update(started_at=F("started_at") - earlier, finished_at=F("finished_at") - earlier)


def test_each_kind_of_change_is_in_the_next_count_with_no_run(photos):
    change(photos[2], tags="heron", title="At the weir", taken="2015-07-04", lat=48.85, lon=2.35)
    assert [count(one) for one in (Tagged("heron"), Tagged("gull"), Words("weir"), Under("geo:FR"))] == [3, 0, 1, 1]
    assert count(Dates(2015_00_00, 2015_00_00)) == count(Under("date:2015")) == 1
    change(photos[2], private=True)
    assert (count(Tagged("heron")), count(Tagged("heron"), admin=True)) == (2, 3)
    assert serving.current().tree.catalogue(admin=False).concept("geo:FR") is None
    change(photos[0], removed=True)
    Photo.objects.filter(pk=photos[1]).delete()
    record_change([photos[1]], Change.Kind.IMPORT)
    assert (count(), count(admin=True)) == (0, 1)
    assert Run.objects.count() == 1


def test_a_new_tag_is_classified_at_once_and_stays_so_in_the_next_snapshot(photos):
    def giraffe():
        return serving.current().tree.catalogue(admin=False).concept("tag:giraffe")

    change(photos[0], tags="heron\ngiraffe")
    at_once = giraffe()
    assert (at_once.label, at_once.category, at_once.facets) == ("Giraffe", Category.ANIMAL, (Facet.WHAT,))
    run_now(Run.Kind.PUBLISH)
    assert not serving.current().snapshot.tail and giraffe() == at_once


def test_an_edited_photo_is_filed_with_the_rest_of_the_library_in_mind(library):
    vocabulary = vocabulary_of({Category.LOCATION: ["kingspark"], Category.OTHER: ["kings", "park"]})
    park = vocabulary.concepts[0]
    vocabulary.concepts[0] = replace(park, terms=(*park.terms, "words:kings park"))
    perth, california = {"lat": -31.96, "lon": 115.83}, {"lat": 36.8, "lon": -118.6}
    split = [{"tags": ["kings", "park"], **place} for place in (perth, california)]
    library([{"tags": ["kingspark"], **perth}, *split], vocabulary)
    assert count(Under(park.id)) == 2
    for photo in Photo.objects.filter(tags="kings\npark"):
        change(photo.pk, rating=5)
        assert count(Under(park.id)) == 2


def test_a_new_tag_counts_at_once_under_its_heading_or_its_place(library):
    library([["gull"], ["eagle"], ["sparrow"], ["dog"], ["cat"], {"tags": ["cat"], "lat": 64.1, "lon": -21.9}])
    run_now(Run.Kind.TRAIN, TrainOptions())
    *_, dog, cat, cat_in_iceland = Photo.objects.order_by("id").values_list("id", flat=True)
    catalogue = serving.current().tree.catalogue(admin=False)
    birds = Under(catalogue.lookup("birds")[0].id)
    change(dog, tags="dog\npuffins")
    for pk in (cat, cat_in_iceland):
        change(pk, tags="cat\nKyoto")
    for _ in ("from the tail", "from the next snapshot"):
        assert [count(one) for one in (birds, Under("geo:JP"), Tagged("kyoto"))] == [4, 1, 2]
        run_now(Run.Kind.PUBLISH)


def test_an_edit_made_while_a_snapshot_is_built_is_not_lost(photos, monkeypatch):
    def edit_and_read():
        change(photos[0], tags="gull")
        return details()

    details = stages.detail_batches
    monkeypatch.setattr(stages, "detail_batches", edit_and_read)
    run_now(Run.Kind.PUBLISH)
    assert count(Tagged("gull")) == 2


def test_a_small_import_builds_no_snapshot(photos, tmp_path):
    (path := tmp_path / "more.jsonl").write_text('{"id": "a", "tags": ["gull"]}\n')
    before = SiteSettings.load().snapshot
    run_now(Run.Kind.IMPORT, ImportOptions(locations=[str(path)]))
    assert (count(Tagged("gull")), SiteSettings.load().snapshot) == (2, before)


def test_a_large_import_waits_for_its_snapshot_but_what_it_hides_does_not(photos, monkeypatch):
    for module in (following, staleness):
        monkeypatch.setattr(module, "MOST_IMPORTED", 2)
    record_change([photo.pk for photo in add_photos([["gull"]] * 3)], Change.Kind.IMPORT)
    change(photos[0], Change.Kind.IMPORT, private=True)
    change(photos[1], Change.Kind.IMPORT, title="Retitled")
    change(photos[2], tags="heron")
    assert (count(Tagged("heron")), count(Tagged("gull"))) == (2, 0)
    assert staleness.needs_publishing(SiteSettings.load())
    run_now(Run.Kind.PUBLISH)
    assert (count(Tagged("heron")), count(Tagged("gull")), count(admin=True)) == (2, 3, 6)


def test_the_tail_is_folded_in_when_edits_pause_and_never_twice_in_a_row(photos, monkeypatch):
    def folds():
        queue.worker_pulse().touch()
        scheduler.tick()
        waiting = Run.objects.filter(status=Run.Status.QUEUED).exists()
        run_queued()
        return waiting

    grow_older(3600)
    assert not folds()
    change(photos[0], tags="gull")
    assert not folds()
    grow_older(3600)
    assert folds() and not serving.current().snapshot.tail and count(Tagged("gull")) == 2

    # Even a long tail waits after a snapshot, which leaves the turn free for a backup.
    monkeypatch.setattr(staleness, "LONG_TAIL", 1)
    change(photos[0], tags="heron")
    assert not folds()
    grow_older(3600)
    change(photos[1], tags="gull")
    assert folds()
