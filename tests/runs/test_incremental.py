"""Training a large library again after it has gained a few photos."""

import shutil

import pytest
from django.urls import reverse

from pipeline.core.categories import Category, Facet, Method
from pipeline.core.folders import data_folder
from pipeline.core.vocabulary import Vocabulary
from pipeline.importers.options import ImportOptions
from pipeline.index.filters import Tagged, Under
from pipeline.library import serving
from pipeline.library.changes import record_change
from pipeline.library.editing import edit_photos
from pipeline.library.edits import Edit
from pipeline.library.stores import stored_vocabulary
from pipeline.models import Change, Photo, Run, SiteSettings
from pipeline.runs import execute, incremental, queue
from pipeline.runs.execute import run_now
from pipeline.runs.job import UNCHANGED
from pipeline.runs.options import TrainOptions
from pipeline.simulation.community import Community
from tests.libraries import add_photos
from tests.moderation.atlas import Hands, path

pytestmark = pytest.mark.django_db
PHOTOS = 400
BIRDS = [["kingfisher", "bird", "lake"], ["kingfishers", "water"], ["kingfisher", "Sunsets"]]
TRIP = [
    {"tags": ["zumwaltmeadow", "yosemite"], "owner": f"walker {number}", "lat": 37.74, "lon": -119.59}
    for number in range(12)
]


@pytest.fixture(autouse=True)
def first(tmp_path, monkeypatch):
    monkeypatch.setattr(incremental, "LEAST_PHOTOS", PHOTOS)
    monkeypatch.setattr(incremental, "MOST_GAINED", 0.05)
    with (source := tmp_path / "photos.jsonl").open("wb") as file:
        Community(PHOTOS).write(file)
    run_now(Run.Kind.IMPORT, ImportOptions(locations=[str(source)]))
    return train()


def train(**options):
    return run_now(Run.Kind.TRAIN, TrainOptions(**options))


def gain(photos):
    record_change([photo.pk for photo in add_photos(photos)], Change.Kind.IMPORT)


def is_full(run):
    assert ("Full training" in run.log) == (run.report["added"] == 0) == ("Incremental training" not in run.log)
    return not run.report["added"]


def catalogue(admin=False):
    return serving.current().tree.catalogue(admin)


def shown(admin=False):
    """The trees, and each photo's filings."""
    seen = catalogue(admin)
    photos = Photo.objects.visible(admin=admin).values_list("pk", flat=True)
    return set(seen.links()), {(pk, one) for pk in photos for one in seen.filings(pk)}


def test_new_tags_are_placed_and_the_known_ones_stay_as_they_were(first):
    links, filings = shown()
    gain(BIRDS + TRIP)
    again = train()
    assert is_full(first)
    assert again.report["added"] == len(BIRDS + TRIP)
    assert not serving.current().snapshot.tail

    assert "Birds" in path("kingfisher", Facet.WHAT)
    assert catalogue().concept("tag:kingfishers") == catalogue().concept("tag:kingfisher")
    assert "California" in path("zumwaltmeadow")
    assert catalogue().select([Under("tag:zumwaltmeadow")]).count == len(TRIP)
    now_linked, now_filed = shown()
    assert links < now_linked
    assert filings < now_filed
    before, after = (stored_vocabulary(run.vocabulary).readings for run in (first, again))
    assert after[: len(before)] == before


def test_a_new_spelling_joins_the_known_concept():
    assert not catalogue().concept("tag:castles")
    gain([["castles"]])
    assert not is_full(train())
    assert catalogue().concept("tag:castles").id == "tag:castle"


def test_the_kept_filings_are_those_that_filing_anew_gives():
    gain([*BIRDS, *TRIP, {"tags": ["reykjavik"], "lat": 64.14, "lon": -21.9, "taken": "1987-03-04"}])
    train()
    kept = shown()
    shutil.rmtree(data_folder() / "kept-filings")
    run_now(Run.Kind.PUBLISH)
    assert shown() == kept


def test_the_trainings_in_between_leave_no_trace(first, monkeypatch):
    monkeypatch.setattr(execute, "RESTORABLE_TRAININGS", 1)
    for photos in (BIRDS[:1], TRIP, BIRDS[1:]):
        gain(photos)
        run = train()
    assert run.report["added"] == len(BIRDS + TRIP)
    snapshot, stepwise = SiteSettings.load().snapshot, stored_vocabulary(run.vocabulary)
    assert UNCHANGED in train().log
    assert SiteSettings.load().snapshot == snapshot

    shutil.rmtree(data_folder() / "vocabularies" / run.vocabulary)
    SiteSettings.objects.update(vocabulary=first.vocabulary)
    assert stored_vocabulary(train().vocabulary) == stepwise


def test_the_photos_gained_add_up_until_a_full_training_is_due():
    gain(TRIP)
    assert not is_full(train())
    gain(TRIP)
    assert is_full(train())
    gain(BIRDS)
    assert train().report["added"] == len(BIRDS)


def test_the_page_says_which_kind_it_was_and_offers_a_full_one(first, client, admin):
    gain(BIRDS)
    client.force_login(admin)
    assert "a full training" in client.get(reverse("administration:run", args=[first.pk])).text
    assert "since the last full one: 3 photos" in client.get(reverse("administration:run", args=[train().pk])).text
    client.post(reverse("administration:runs"), {"full": "on"})
    assert Run.objects.first().options["full"]


def test_a_full_training_can_be_asked_for_once():
    gain(BIRDS)
    train()
    assert is_full(train(full=True))
    assert not queue.usual_training().full
    assert UNCHANGED in train().log
    learned = Vocabulary.load(serving.current().vocabulary).readings
    SiteSettings.objects.update(vocabulary="")
    for kind in ("vocabularies", "readings"):
        shutil.rmtree(data_folder() / kind)
    assert stored_vocabulary(train().vocabulary).readings == learned


def test_any_change_to_the_older_photos_takes_a_full_training():
    gain(TRIP)  # so that the library stays large
    train(full=True)
    for pk, edit in enumerate([Edit(private=True), Edit(removed=True), Edit(fields={"title": "At dawn"})], 1):
        gain(BIRDS)
        edit_photos([Photo.objects.order_by("pk")[pk].pk], edit)
        assert is_full(train())
    gain(BIRDS)
    assert not is_full(train())


def test_other_settings_or_lost_files_take_a_full_training():
    gain(BIRDS)
    assert is_full(train(min_photos=3))
    gain(BIRDS)
    next((data_folder() / "kept-photos").glob("*/uses.npz")).write_bytes(b"damaged")
    assert is_full(train(min_photos=3))
    train(method=Method.PAPER)
    gain(BIRDS)
    assert is_full(train(method=Method.PAPER))


def test_a_decision_on_a_new_tag_holds_and_is_learned_from_and_can_be_undone(moderator):
    hands = Hands(moderator)
    gain(BIRDS)
    train()
    decision = hands.edit("recategorise", "kingfisher", category="food")
    assert is_full(train())
    gain(TRIP)
    assert not is_full(train())
    assert catalogue().concept("tag:kingfisher").category == Category.FOOD
    hands.undo(decision)
    assert catalogue().concept("tag:kingfisher").category == Category.ANIMAL
    assert is_full(train())


def test_new_private_photos_change_nothing_that_visitors_see():
    def seen():
        readings = {tag.spelling: tag for tag in catalogue().tag_entries()}
        return shown(), readings, set(catalogue().relations())

    gain(BIRDS)
    train()
    before = seen()
    gain([photo | {"private": True, "tags": [*photo["tags"], "kingfisher"]} for photo in TRIP])
    assert not is_full(train())
    assert seen() == before
    assert catalogue(admin=True).is_under("tag:zumwaltmeadow", "tag:california", Facet.WHERE)
    assert catalogue().select([Tagged("zumwaltmeadow")]).count == 0


def test_private_photos_do_not_make_a_library_large(monkeypatch):
    monkeypatch.setattr(incremental, "LEAST_PHOTOS", PHOTOS + 1)
    gain([{"tags": ["bird"], "private": True}])
    train()
    gain(BIRDS)
    assert is_full(train())


def test_a_private_tag_that_a_new_photo_makes_public_is_learned_afresh():
    gain([photo | {"private": True} for photo in TRIP])
    train(full=True)
    gain([["zumwaltmeadow"]])
    assert is_full(train())
