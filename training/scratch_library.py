"""A library in a temporary folder, worked through ClassTag's own commands and API, as its users would."""

import json
import os
import re
import shutil
import subprocess
import sys
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from urllib.request import ProxyHandler, build_opener

import msgspec

from pipeline.core.records import PhotoRecord
from training.sources import SourceFolder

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

    def call(self, function: str, *arguments: object) -> str:
        """What `module.function` of this package returns, in a process that has Django set up on this library."""
        module, name = function.split(".")
        code = f"from training.{module} import {name}; print({name}(*{list(map(str, arguments))}))"
        return self.run("shell", "--no-imports", "--command", code).strip()

    def import_records(self, records: Iterable[PhotoRecord]) -> None:
        """They replace those of the same ids that it was given before."""
        lines = (msgspec.json.encode({"tags": []} | msgspec.to_builtins(record)) for record in records)
        (listing := self.folder / "photos.jsonl").write_bytes(b"\n".join(lines))
        self.run("import", listing)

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
def scratch_library(copy_of: ScratchLibrary | None = None) -> Iterator[ScratchLibrary]:
    with TemporaryDirectory() as folder:
        if copy_of:
            shutil.copytree(copy_of.folder, folder, dirs_exist_ok=True)
        yield ScratchLibrary(Path(folder))


class TrainedSources(SourceFolder):
    """Also the libraries made of its collections. Each is trained once and shared, so change only a copy."""

    def __init__(self, folder: Path, cleanup: ExitStack) -> None:
        super().__init__(folder)
        self._cleanup = cleanup
        self._trained: dict[tuple[str, ...], ScratchLibrary] = {}

    def trained(self, *names: str) -> ScratchLibrary:
        if names not in self._trained:
            self._trained[names] = library = self._cleanup.enter_context(scratch_library())
            for photos in self.photos(*names):
                library.run("import", photos)
            library.run("train")
        return self._trained[names]


def fetch(address: str) -> bytes:
    with build_opener(ProxyHandler({})).open(address) as reply:
        return reply.read()
