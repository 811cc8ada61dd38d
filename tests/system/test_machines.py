"""PostgreSQL, Redis, two workers and two sites, sharing one data folder."""

from contextlib import ExitStack

import pytest
from redis import Redis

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


def test_a_worker_does_the_shards_of_a_group_and_the_leader_those_that_nobody_does(cluster):
    def paint(*numbers):
        cluster.python(
            "from pipeline.runs import fanout; from pipeline.simulation.pictures import paint_all\n"
            "fanout.LEAST_PATIENCE = 20 if fanout.worker_alive() else 1\n"
            "scene = dict(terrain='lake', season='summer', light='', subject='')\n"
            f"fanout.across_workers(paint_all, [dict(folder='.', scenes=[scene | dict(id=n)]) for n in {numbers}])"
        )

    leader, cluster.folder = cluster.folder, cluster.folder / "worker"
    cluster.folder.mkdir()
    with cluster.started("worker") as worker:
        worker.wait_for("is running")
        wait_until((cluster.data / "worker-pulse").exists)
        helper, cluster.folder = cluster.folder, leader
        paint(1, 2)
    (cluster.data / "worker-pulse").unlink()
    paint(3, 4)
    painted = [sorted(path.stem for path in folder.glob("*.jpg")) for folder in (helper, leader)]
    assert painted == [["1", "2"], ["3", "4"]]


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

        def state(run):
            return site.request(f"/api/admin/runs/{run['id']}/", token=token)[1]["log"]

        def start_training():
            run = site.request("/api/admin/runs/", {"wikipedia": dumps}, token)[1]
            wait_until(lambda: Redis.from_url(redis.url).keys("celery-task-meta-*") or "Classif" in state(run))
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
