import random

import pytest

from pipeline.core.errors import ClassTagError
from pipeline.library.editing import edit_photos, undo
from pipeline.library.edits import Edit
from pipeline.models import Change, Photo, StatementRow
from tests.importers.making import jsonl, run

pytestmark = pytest.mark.django_db
RECORDS = [{"id": n, "tags": ["Bird", f"t{n}"], "taken": "2015", "private": n == 0} for n in range(4)]
EDITS = [
    Edit(added=["bird", "Lake"]),
    Edit(dropped=["BIRD", "t1"]),
    Edit(fields={"taken": "2020-02"}),
    Edit(fields={"taken": "", "lat": 1.5, "lon": 0}),
    Edit(private=True),
    Edit(private=False),
    Edit(removed=True),
    Edit(removed=False),
]


@pytest.fixture
def ids(tmp_path):
    run(jsonl(tmp_path / "p.jsonl", *RECORDS))
    return list(Photo.objects.order_by("key").values_list("pk", flat=True))


def state():
    return list(Photo.objects.order_by("pk").values("tags", "taken", "lat", "lon", "private", "removed"))


def test_an_edit_is_one_change_of_the_photos_that_it_changed(ids, admin):
    change = edit_photos(ids, Edit(dropped=["t1", "t2"]), admin)
    assert (change.kind, change.by, change.count, change.asked) == ("edit", admin, 2, {"dropped": ["t1", "t2"]})
    assert edit_photos(ids, Edit(dropped=["t1"])) is None


@pytest.mark.parametrize("seed", range(6))
def test_edits_outlast_imports_and_are_undone_in_any_order(ids, tmp_path, seed):
    chance, before = random.Random(seed), state()
    made = [edit_photos(chance.sample(ids, 3), edit) for edit in chance.choices(EDITS, k=8)]
    changes, edited = [change for change in made if change], state()
    run(jsonl(tmp_path / "p.jsonl", *(record | {"title": "New"} for record in RECORDS)))
    assert state() == edited != before
    undone = [undo(change) for change in chance.sample(changes, len(changes))]
    assert (state(), StatementRow.objects.count()) == (before, 0)
    for change in chance.sample(undone, len(undone)):
        undo(change)
    assert state() == edited


def test_undoing_an_earlier_edit_leaves_a_later_one(ids):
    first = edit_photos(ids, Edit(added=["one"], fields={"taken": "2001"}))
    edit_photos(ids, Edit(fields={"taken": "2002"}))
    undo(first)
    assert (state()[0]["tags"], state()[0]["taken"]) == ("Bird\nt0", "2002")


def test_a_wish_for_privacy_outlasts_the_sources(ids, tmp_path):
    edit_photos(ids[:1], Edit(private=True))
    run(jsonl(tmp_path / "p.jsonl", RECORDS[0] | {"private": False}))
    assert state()[0]["private"]


def test_nothing_is_undone_twice_and_no_import_at_all(ids):
    undo(change := edit_photos(ids, Edit(removed=True)))
    for refused in (change, Change.objects.get(kind="import")):
        with pytest.raises(ClassTagError):
            undo(refused)


@pytest.mark.parametrize(
    "fields", [{"taken": "2015-02-30"}, {"taken": 2015}, {"lat": 1}, {"lat": 91, "lon": 0}, {"rating": 6}, {"url": "x"}]
)
def test_what_a_photo_cannot_hold_is_refused(ids, fields):
    with pytest.raises(ClassTagError):
        edit_photos(ids, Edit(fields=fields))
