"""What a training learns depends on the photos and the decisions alone."""

import os
import shutil

import pytest
from filelock import FileLock, Timeout

from pipeline.core import forks
from pipeline.core.folders import data_folder
from pipeline.core.vocabulary import Vocabulary
from pipeline.importers.options import ImportOptions
from pipeline.library import serving
from pipeline.models import Run, SiteSettings
from pipeline.runs.execute import run_now
from pipeline.runs.options import TrainOptions
from pipeline.simulation.community import Community
from tests.libraries import add_photos

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def photos(tmp_path):
    with (path := tmp_path / "photos.jsonl").open("wb") as file:
        Community(300).write(file)
    run_now(Run.Kind.IMPORT, ImportOptions(locations=[str(path)]))


def trained(**hooks):
    run_now(Run.Kind.TRAIN, TrainOptions(), **hooks)
    return Vocabulary.load(serving.current().vocabulary)


def forget_all_trainings():
    SiteSettings.objects.update(vocabulary="")
    for kind in ("vocabularies", "readings"):
        shutil.rmtree(data_folder() / kind)


def test_training_again_gives_what_a_first_training_gives():
    before = trained()
    add_photos([["greyheron", "heron", "bird"], ["zumwaltmeadow", "meadow"], ["greyheron", "pond"]])
    again = trained()
    forget_all_trainings()
    assert before != again == trained()


def test_several_cores_give_what_one_gives(monkeypatch):
    def still_holds_its_turn(line):
        with pytest.raises(Timeout):
            FileLock(data_folder() / "run.lock").acquire(timeout=0)

    alone = trained()
    forget_all_trainings()
    monkeypatch.setattr(os, "process_cpu_count", lambda: 3)
    monkeypatch.setattr(forks, "LEAST_TAGS", 10)
    assert trained(echo=still_holds_its_turn) == alone
