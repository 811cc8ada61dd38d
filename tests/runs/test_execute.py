import errno
import shutil

import pytest

from pipeline.core.categories import Method
from pipeline.core.errors import Cancelled, ClassTagError
from pipeline.importers.options import ImportOptions
from pipeline.library import serving
from pipeline.library.changes import MOST_IMPORTED, record_change
from pipeline.library.stores import SNAPSHOTS, VOCABULARIES
from pipeline.models import Change, Run, SiteSettings
from pipeline.runs import queue
from pipeline.runs.execute import run_now
from pipeline.runs.job import UNCHANGED
from pipeline.runs.options import RestoreOptions, TrainOptions
from pipeline.runs.staleness import needs_publishing
from pipeline.simulation.community import Community
from tests.libraries import add_photos

pytestmark = pytest.mark.django_db
PAPER = TrainOptions(method=Method.PAPER)


@pytest.fixture
def photos(tmp_path):
    path = tmp_path / "photos.jsonl"
    with path.open("wb") as file:
        Community(300).write(file)
    run_now(Run.Kind.IMPORT, ImportOptions(locations=[str(path)]))
    return path


def shown():
    return {(edge.parent.label, edge.child.label) for edge in everything().relations() if edge.shown}


def everything():
    return serving.current().tree.catalogue(admin=True)


def test_imported_photos_are_served_before_any_training(photos):
    assert everything().select().count == 300


def test_importing_again_keeps_the_snapshot(photos):
    before = SiteSettings.load().snapshot
    run_now(Run.Kind.IMPORT, ImportOptions(locations=[str(photos)]))
    assert SiteSettings.load().snapshot == before


def test_an_import_that_broke_off_is_published_by_the_next(photos):
    stored = add_photos([["stored", "but never served"]] * (MOST_IMPORTED + 1))
    record_change([photo.pk for photo in stored], Change.Kind.IMPORT)
    Run.objects.create(kind=Run.Kind.IMPORT, status=Run.Status.RUNNING)
    run_now(Run.Kind.IMPORT, ImportOptions(locations=[str(photos)]))
    assert everything().select().count == 300 + len(stored)
    assert not needs_publishing(SiteSettings.load())


def test_unchanged_stages_are_skipped(photos):
    assert UNCHANGED not in run_now(Run.Kind.TRAIN, TrainOptions()).log
    before = SiteSettings.load().snapshot
    assert UNCHANGED in run_now(Run.Kind.TRAIN, TrainOptions()).log
    assert SiteSettings.load().snapshot == before
    stricter = run_now(Run.Kind.TRAIN, TrainOptions(min_photos=30)).log
    assert stricter.index("Classifying") < stricter.index(UNCHANGED) < stricter.index("Growing")


def test_an_earlier_training_is_restored_over_todays_photos(photos):
    first = run_now(Run.Kind.TRAIN, PAPER)
    trees = shown()
    run_now(Run.Kind.TRAIN, TrainOptions())
    assert shown() != trees
    add_photos([["new"]])
    run_now(Run.Kind.RESTORE, RestoreOptions(run=first.pk))
    assert (shown(), everything().select().count, SiteSettings.load().vocabulary) == (trees, 301, first.vocabulary)
    assert queue.usual_training() == PAPER


def test_a_cancelled_run_leaves_the_site_as_it_was(photos):
    before = SiteSettings.load().snapshot
    with pytest.raises(Cancelled):
        run_now(Run.Kind.TRAIN, PAPER, echo=lambda line: "snapshot" in line and queue.cancel(Run.objects.first()))
    assert Run.objects.first().status == Run.Status.CANCELLED
    assert (SiteSettings.load().snapshot, SiteSettings.load().vocabulary) == (before, "")


@pytest.mark.parametrize(
    ("fault", "told"), [(OSError(errno.ENOSPC, "No space left"), "disk is full"), (KeyError("x"), "unexpected error")]
)
def test_a_failed_run_says_why_and_can_be_started_again(photos, fault, told):
    def fail_at_the_end(line):
        if "snapshot" in line:
            raise fault

    before = SiteSettings.load().snapshot
    with pytest.raises(ClassTagError, match=told):
        run_now(Run.Kind.TRAIN, PAPER, echo=fail_at_the_end)
    assert told in Run.objects.get(status=Run.Status.FAILED).error
    assert SiteSettings.load().snapshot == before
    assert run_now(Run.Kind.TRAIN, PAPER).status == Run.Status.DONE


def test_lost_derived_files_are_made_again_from_the_database(photos):
    run_now(Run.Kind.TRAIN, PAPER)
    trees, site = shown(), SiteSettings.load()
    shutil.rmtree(SNAPSHOTS[site.snapshot])
    (VOCABULARIES[site.vocabulary] / "relations.msgpack").write_bytes(b"damaged")
    assert needs_publishing(site)
    run_now(Run.Kind.PUBLISH)
    assert shown() == trees


def test_old_snapshots_are_deleted(photos, data):
    for _ in range(3):
        run_now(Run.Kind.PUBLISH)
    assert len(list((data / "snapshots").iterdir())) == 2
