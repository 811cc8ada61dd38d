import os
import shlex
import signal
import subprocess
import sys

import pytest

from tests.installation import COMMAND, Installation
from tests.services import wait_until
from tests.support import ROOT, program


@pytest.fixture
def classtag(tmp_path):
    return Installation(tmp_path)


def test_a_hundred_kills_lose_no_confirmed_photo_or_decision(classtag):
    classtag.run("export", "photos")
    environment = classtag.environment | {"DJANGO_SETTINGS_MODULE": "classtag_site.settings"}
    script = [sys.executable, ROOT / "tests" / "system" / "killing.py", "100"]
    done = subprocess.run(script, env=environment, capture_output=True, text=True)
    assert done.stdout == "100 kills survived\n", done.stderr


def test_a_full_disk_is_named_and_the_library_goes_on_when_there_is_room(classtag):
    in_own_mounts = [program("unshare"), "--map-root-user", "--mount", "sh", "-ec"]
    if subprocess.run([*in_own_mounts, "true"], capture_output=True).returncode:
        pytest.skip("this system does not let a test mount a small disk")
    classtag.data.mkdir()
    small, large = classtag.simulated(100), classtag.simulated(30_000, seed=1)
    script = f"""
        classtag() {{ {shlex.quote(COMMAND)} "$@"; }}
        mount -t tmpfs -o size=3m none data
        classtag import {small.name}
        classtag import {large.name} 2> refused.txt && exit 1
        head -c 3m /dev/zero > data/filler || true
        classtag train 2>> refused.txt && exit 1
        classtag backup data/copy.zip 2>> refused.txt && exit 1
        classtag export photos --output data/photos.csv 2>> refused.txt && exit 1
        classtag serve --port 0 2>> refused.txt && exit 1
        mount -o remount,size=200m data
        classtag import {large.name}
        classtag export photos | wc -l
    """
    done = subprocess.run(
        [*in_own_mounts, script], env=classtag.environment, cwd=classtag.folder, capture_output=True, text=True
    )
    refused = (classtag.folder / "refused.txt").read_text()
    assert done.stdout.strip() == "30100", done.stderr
    assert refused.count("disk is full") == 5, refused
    assert "Traceback" not in refused


def test_a_running_site_rebuilds_a_damaged_snapshot_and_outlives_its_worker(classtag):
    classtag.run("import", classtag.simulated(100))
    token = classtag.admin_token()
    with classtag.serving() as site:
        for file in (classtag.data / "snapshots").rglob("*.*"):
            file.write_bytes(b"damaged")
        assert site.request("/api/browse/")[0] == 503
        wait_until(lambda: site.request("/api/browse/")[0] == 200)
        assert site.request("/api/browse/")[1]["count"] == 100

        for pid in set(site.members()) - {site.popen.pid}:
            os.kill(pid, signal.SIGKILL)
        run = site.request("/api/admin/runs/", {}, token)[1]
        assert site.ended(run, token)["status"] == "done"


def test_ctrl_c_cancels_a_training_and_leaves_no_process(classtag):
    classtag.run("import", classtag.simulated(20_000))
    with classtag.started("train") as training:
        training.wait_for("Classifying")
        training.signal(signal.SIGINT)
        assert training.popen.wait(60) == 130
        wait_until(lambda: not training.members(), 20)
        assert "Traceback" not in training.log.read_text()
    assert classtag.python("print(Run.objects.first().status)") == "cancelled"
