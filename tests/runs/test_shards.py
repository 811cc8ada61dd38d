import pytest

from pipeline.core.shards import find_job, in_turn, on_every_core
from pipeline.runs import board
from pipeline.simulation.pictures import paint_all


def shards(folder):
    scene = {"terrain": "lake", "season": "summer", "light": "", "subject": "swan"}
    folder.mkdir()
    return [{"folder": str(folder), "scenes": [{"id": number, **scene}]} for number in range(3)]


def pictures(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def test_every_core_does_what_one_does(tmp_path):
    in_turn(paint_all, shards(tmp_path / "one"))
    on_every_core(paint_all, shards(tmp_path / "every"))
    assert len(pictures(tmp_path / "one")) == 3
    assert pictures(tmp_path / "every") == pictures(tmp_path / "one")


def test_a_shard_is_done_once_however_often_it_is_delivered(tmp_path):
    name = board.post(paint_all, shards(tmp_path / "out"))
    board.take(name, 1)
    (tmp_path / "out" / "1.jpg").unlink()
    board.take(name, 1)
    assert pictures(tmp_path / "out") == {}


def test_asking_for_a_result_does_a_shard_that_no_worker_took(tmp_path):
    board.result(board.post(paint_all, shards(tmp_path / "out")), 2)
    assert list(pictures(tmp_path / "out")) == ["2.jpg"]


def test_only_declared_jobs_can_be_named():
    with pytest.raises(KeyError):
        find_job("pipeline.core.folders:data_folder")
