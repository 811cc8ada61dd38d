import threading
from datetime import timedelta

import pytest
from django.core.management import call_command
from django.utils import timezone
from filelock import FileLock

from pipeline.core.errors import Cancelled, ClassTagError
from pipeline.library.removing import remove_source
from pipeline.models import Run, SiteSettings, Source
from pipeline.runs import pictures
from pipeline.runs.execute import run_now
from pipeline.runs.options import PicturesOptions
from pipeline.runs.schedule import pictures_are_due
from pipeline.sight import store
from tests.sight.painting import PictureEncoder, look, photo, under

DOGS = [photo(f"dog{number}", "dog") for number in range(5)]


@pytest.fixture
def in_twos(monkeypatch):
    monkeypatch.setattr(pictures, "BATCH", 2)


def due(worker_age=timedelta(hours=1)):
    return pictures_are_due(SiteSettings.load(), timezone.now() - worker_age)


def test_the_choice_is_remembered_and_each_picture_is_embedded_once(add):
    add(*DOGS[:2])
    call_command("train")
    assert under("wn:dogs") == [] and PictureEncoder.calls == 0
    call_command("train", "--pictures")
    add(DOGS[2])
    call_command("train")
    assert under("wn:dogs") == ["dog0", "dog1", "dog2"]
    call_command("train", "--no-pictures")
    assert under("wn:dogs") == []
    call_command("train", "--pictures")
    assert len(under("wn:dogs")) == PictureEncoder.calls == 3


def test_results_appear_as_they_come_and_a_stopped_run_is_resumed(add, in_twos, monkeypatch):
    monkeypatch.setattr(pictures, "FIRST_RESULTS", -1)
    add(*DOGS)

    def stop_once_some_are_shown(share):
        if under("wn:dogs"):
            raise Cancelled

    with pytest.raises(Cancelled):
        run_now(Run.Kind.PICTURES, PicturesOptions(on=True), stop_once_some_are_shown)
    assert len(under("wn:dogs")) == 2
    assert look(on=None).report["embedded"] < 5
    assert len(under("wn:dogs")) == PictureEncoder.calls == 5


def test_a_damaged_picture_is_named_and_skipped_until_an_admin_asks_again(add, tmp_path):
    add(*DOGS[:2])
    whole = (file := tmp_path / "photos" / "dog0.png").read_bytes()
    file.write_bytes(b"not a picture")
    assert "Skipped dog0.png: it is not a picture, or is damaged" in look().log
    file.write_bytes(whole)
    assert look(on=None).report["skipped"] == 0 and under("wn:dogs") == ["dog1"] and not due()
    look()
    assert under("wn:dogs") == ["dog0", "dog1"]


def test_a_picture_that_is_cut_short_is_skipped_though_its_top_can_be_shown(add, tmp_path):
    add(*DOGS[:2])
    file = tmp_path / "photos" / "dog0.png"
    file.write_bytes(file.read_bytes()[:-100])
    assert "Skipped dog0.png: the file is cut short" in look().log and under("wn:dogs") == ["dog1"]


def test_damaged_vectors_are_made_again_and_those_of_deleted_photos_go(add):
    add(*DOGS[:2])
    look()
    for file in store.vectors_folder().iterdir():
        file.write_bytes(file.read_bytes()[:100])
    add(DOGS[2])
    look()
    assert len(under("wn:dogs")) == 3
    remove_source(Source.objects.earliest("pk"))
    look()
    assert len(store.handled_keys()) == 1 and under("wn:dogs") == ["dog2"]


def test_a_missing_model_is_named_and_nothing_is_turned_on(add, model):
    add(DOGS[0])
    (model / "model.safetensors").unlink()
    with pytest.raises(ClassTagError, match="CLASSTAG_MODEL names"):
        look()
    assert not SiteSettings.load().pictures


def test_it_gives_way_to_a_waiting_run_and_is_then_due_again(add, in_twos):
    add(*DOGS)
    waiting = Run.objects.create(kind=Run.Kind.TRAIN)
    assert look(gives_way=True).report["left"] == 3 and len(under("wn:dogs")) == 2
    assert not due()
    waiting.delete()
    assert due()
    look(on=None, gives_way=True)
    assert not due()
    add(photo("later", "dog"))
    assert due()


def test_it_gives_way_to_a_waiting_command(add, in_twos, data):
    add(*DOGS)
    held, done = threading.Event(), threading.Event()

    def wait_for_a_turn():
        with FileLock(data / "run-waiting.lock"):
            held.set()
            done.wait()

    threading.Thread(target=wait_for_a_turn).start()
    held.wait()
    try:
        assert look(gives_way=True).report["left"] == 3
    finally:
        done.set()


def test_a_cancel_holds_and_a_killed_run_is_taken_up_by_the_next_worker(add):
    add(DOGS[0])
    last = Run.objects.filter(pk=look(only_switch=True).pk)
    assert due() and PictureEncoder.calls == 0
    last.update(status=Run.Status.FAILED)
    assert not due() and due(worker_age=timedelta(0))
    last.update(status=Run.Status.CANCELLED, cancel_requested=True)
    assert not due(worker_age=timedelta(0))
