import pytest

from pipeline.core.shards import find_job, in_turn, on_every_core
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


def test_only_declared_jobs_can_be_named():
    with pytest.raises(KeyError):
        find_job("pipeline.core.folders:data_folder")
