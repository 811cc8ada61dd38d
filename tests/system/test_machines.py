"""PostgreSQL, Redis, two workers and two sites, sharing one data folder."""

from contextlib import ExitStack

import pytest

from tests.installation import Installation
from tests.services import wait_until
from tests.wikis import dump, zembla

DUMPS = 8
KINDS = ("tags", "relations", "articles")


@pytest.fixture
def cluster(tmp_path, postgres_url, redis):
    return Installation(tmp_path / "cluster", DATABASE_URL=postgres_url, REDIS_URL=redis.url, CLASSTAG_WEB_WORKERS="1")


def write_dumps(folder):
    pages = list(zembla().items())
    paths = [folder / f"dump-{number}.xml" for number in range(DUMPS)]
    for number, path in enumerate(paths):
        path.write_bytes(dump(dict(pages[number::DUMPS])))
    return list(map(str, paths))


def test_a_worker_takes_shards_from_redis(cluster):
    with cluster.started("worker") as worker:
        worker.wait_for("is running")
        cluster.python(
            "from pipeline import tasks; from pipeline.simulation.pictures import paint_all\n"
            "scene = dict(id=1, terrain='lake', season='summer', light='', subject='')\n"
            "tasks.take_shard.delay(tasks.board.post(paint_all, [dict(folder='.', scenes=[scene])]), 0)"
        )
        assert wait_until(lambda: list((cluster.data / "shards").glob("*/0.result")))
        assert (cluster.folder / "1.jpg").exists()


def test_two_workers_learn_what_one_machine_does_through_a_kill_and_a_broker_restart(cluster, redis, tmp_path):
    alone, dumps = Installation(tmp_path / "alone"), write_dumps(tmp_path)
    photos = alone.simulated(600)
    alone.run("import", photos)
    alone.run("train", "--wikipedia", *dumps)
    cluster.run("import", photos)
    token = cluster.admin_token()
    with ExitStack() as stack:
        workers = [stack.enter_context(cluster.started("worker")) for _ in range(2)]
        sites = [stack.enter_context(cluster.serving("--no-worker")) for _ in range(2)]
        wait_until((cluster.data / "worker-pulse").exists)
        site = sites[0]

        def start_training():
            run = site.request("/api/admin/runs/", {"wikipedia": dumps}, token)[1]
            wait_until(lambda: list((cluster.data / "shards").glob("*/*.shard")))
            return run

        run = start_training()
        workers[0].kill()
        redis.kill()
        redis.start()
        ended = site.ended(run, token)
        if ended["status"] != "done":  # the killed worker was the one leading the run
            assert "killed" in ended["error"]
            assert site.request("/api/browse/")[1]["count"] == 600
            ended = site.ended(site.request(f"/api/admin/runs/{run['id']}/repeat/", {}, token)[1], token)
        assert ended["status"] == "done", ended["error"]
        assert [cluster.export(kind) for kind in KINDS] == [alone.export(kind) for kind in KINDS]

        edit = {"action": "rename", "term": "geo:europe", "label": "The Old World"}
        assert site.request("/api/moderation/edits/", edit, token)[0] == 201
        for each in sites:
            assert "The Old World" in [value["label"] for value in each.request("/api/browse/")[1]["facets"]["where"]]
