"""ClassTag as its users run it: real commands and servers, in processes of their own."""

import json
import os
import re
import signal
import subprocess
import sys
import urllib.parse
import urllib.request
from contextlib import contextmanager, suppress
from pathlib import Path
from urllib.error import HTTPError

from pipeline.simulation.community import Community
from tests.services import wait_until

# CI points this at a wheel installed outside the checkout.
COMMAND = os.environ.get("CLASSTAG_COMMAND") or str(Path(sys.executable).with_name("classtag"))
NEW_ADMIN = "User.objects.create_user('admin', password='admin-password', role='admin')"


class Installation:
    def __init__(self, folder, **environment):
        folder.mkdir(exist_ok=True)
        self.folder, self.data = folder, folder / "data"
        inherited = {name: value for name, value in os.environ.items() if not name.startswith("DJANGO_")}
        self.environment = inherited | {"CLASSTAG_DATA": str(self.data), "CLASSTAG_WEB_WORKERS": "2", **environment}

    def run(self, *arguments, check=True):
        command = [COMMAND, *map(str, arguments)]
        done = subprocess.run(command, env=self.environment, cwd=self.folder, capture_output=True, text=True)
        assert not check or done.returncode == 0, done.stderr
        return done

    def export(self, kind):
        return [json.loads(line) for line in self.run("export", kind).stdout.splitlines()]

    def python(self, code):
        """What the code prints, run with the models at hand."""
        return self.run("shell", "--verbosity", "0", "--command", code).stdout.strip()

    def admin_token(self):
        return self.python(f"print(ApiToken.issue(user={NEW_ADMIN}, name='tests')[1])")

    def admin_cookie(self):
        signed_in = f"from django.test import Client; client = Client(); client.force_login({NEW_ADMIN})"
        return self.python(f"{signed_in}; print('sessionid=' + client.session.session_key)")

    def simulated(self, photos, seed=0):
        path = self.folder / f"community-{seed}.jsonl"
        with path.open("wb") as file:
            Community(photos, seed).write(file)
        return path

    @contextmanager
    def started(self, *arguments):
        process = Process(self, arguments)
        try:
            yield process
        finally:
            process.kill()

    @contextmanager
    def serving(self, *arguments, command="serve"):
        with self.started(command, "--port", "0", *arguments) as process:
            process.url = process.wait_for(r"ClassTag is at (\S+)/")
            yield process


class Process:
    """It leads a process group, as it would in a terminal."""

    url = ""

    def __init__(self, installation, arguments):
        self.log = installation.folder / f"{len(list(installation.folder.glob('*.log')))}.log"
        with self.log.open("w") as log:
            self.popen = subprocess.Popen(
                [COMMAND, *map(str, arguments)],
                env=installation.environment,
                cwd=installation.folder,
                stdout=log,
                stderr=log,
                start_new_session=True,
                preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # a background job ignores it
            )

    def wait_for(self, pattern):
        def found():
            ended = self.popen.poll() is not None
            match = re.search(pattern, self.log.read_text())
            assert match or not ended, self.log.read_text()
            return match

        return wait_until(found)[re.compile(pattern).groups]

    def members(self):
        """The group's living processes."""
        table = subprocess.run(["ps", "-A", "-o", "pgid=,pid=,stat="], capture_output=True, text=True).stdout
        rows = map(str.split, table.splitlines())
        return [int(pid) for group, pid, state in rows if int(group) == self.popen.pid and state[0] != "Z"]

    def signal(self, number):
        with suppress(ProcessLookupError):
            os.killpg(self.popen.pid, number)

    def kill(self):
        self.signal(signal.SIGKILL)
        self.popen.wait()

    def request(self, path, body=None, token=""):
        """The status and the body, decoded if it is JSON."""
        headers = {"Content-Type": "application/json"} | ({"Authorization": f"Bearer {token}"} if token else {})
        data = None if body is None else json.dumps(body).encode()
        request = urllib.request.Request(urllib.parse.urljoin(self.url, path), data, headers)
        try:
            reply = urllib.request.urlopen(request, timeout=60)
        except HTTPError as refusal:
            reply = refusal
        with reply:
            content = reply.read()
            return reply.status, json.loads(
                content
            ) if reply.headers.get_content_type() == "application/json" else content

    def ended(self, run, token):
        """The run's last state."""

        def if_over():
            state = self.request(f"/api/admin/runs/{run['id']}/", token=token)[1]
            return state if state["status"] not in ("queued", "running") else None

        return wait_until(if_over)
