"""A library in a temporary folder, worked through ClassTag's own commands and API, as its users would."""

import json
import os
import re
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from urllib.request import ProxyHandler, build_opener

_CLASSTAG = [sys.executable, "-c", "from classtag_site.cli import main; main()"]
# The real library's database and workers must not be touched.
_NOT_INHERITED = ("DATABASE_URL", "REDIS_URL", "DJANGO_SETTINGS_MODULE")


class ScratchLibrary:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        inherited = {name: value for name, value in os.environ.items() if name not in _NOT_INHERITED}
        self._environment = inherited | {"CLASSTAG_DATA": str(folder / "data")}

    def run(self, *arguments: object) -> str:
        command = [*_CLASSTAG, *map(str, arguments)]
        done = subprocess.run(command, env=self._environment, capture_output=True, text=True)
        if done.returncode:
            raise SystemExit(f"classtag {arguments[0]} failed: {done.stderr}")
        return done.stdout

    def evaluate(self, labels: Path) -> Any:
        return json.loads(self.run("evaluate", labels))

    @contextmanager
    def served(self) -> Iterator[str]:
        """Yields the site's address."""
        command, log = [*_CLASSTAG, "serve", "--port", "0"], subprocess.STDOUT
        with subprocess.Popen(command, env=self._environment, stdout=subprocess.PIPE, stderr=log, text=True) as server:
            try:
                addresses = (re.search(r"http://127\.0\.0\.1:\d+", line) for line in server.stdout or ())
                yield next(filter(None, addresses))[0]
            finally:
                server.terminate()
                server.communicate()


@contextmanager
def scratch_library() -> Iterator[ScratchLibrary]:
    with TemporaryDirectory() as folder:
        yield ScratchLibrary(Path(folder))


def fetch(address: str) -> bytes:
    with build_opener(ProxyHandler({})).open(address) as reply:
        return reply.read()
