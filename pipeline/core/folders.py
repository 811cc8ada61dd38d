"""Where state lives, and how to write it so that a crash leaves the old version or the new one."""

import os
import re
import secrets
import shutil
import tempfile
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from filelock import FileLock
from platformdirs import user_cache_path, user_data_path


def data_folder() -> Path:
    return _resolved(os.environ.get("CLASSTAG_DATA", ""))


@lru_cache(maxsize=1)
def _resolved(data: str) -> Path:
    """Every request asks for it."""
    return Path(data or user_data_path("classtag")).expanduser().resolve()


# Making and hashing a path anew would take as long as a request's first query.
_joined = lru_cache(maxsize=16)(Path.joinpath)


def without_holders(text: str) -> str:
    """The text with each of our copies of users' files called by the name that it came with."""
    return re.sub(rf"{re.escape(str(data_folder()))}/originals/(?:uploads|unpacked)/[^/\s]+/", "", text)


@dataclass(frozen=True)
class VersionFolder:
    kind: str

    def __getitem__(self, name: str) -> Path:
        return _joined(data_folder(), self.kind, name)

    @staticmethod
    def new_name() -> str:
        return secrets.token_hex(8)

    def keep_only(self, names: Iterable[str]) -> None:
        """Also clears what killed runs left half written, so call it only while no other run can be writing."""
        for path in set((data_folder() / self.kind).glob("*")) - {self[name] for name in names}:
            shutil.rmtree(path, ignore_errors=True)


def cache_folder() -> Path:
    """Quick-loading forms of WordNet, GeoNames and word lists: nothing of any library, so all libraries share it."""
    return Path(os.environ.get("CLASSTAG_CACHE") or user_cache_path("classtag")).expanduser().resolve()


def cached(name: str, write: Callable[[Path], None]) -> Path:
    """A folder in the cache, which the first process to ask for it writes while the others wait."""
    folder = cache_folder() / name
    if not folder.exists():
        folder.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(f"{folder}.lock"):
            if not folder.exists():
                with atomic(folder) as partial:
                    write(partial)
    return folder


@contextmanager
def atomic(target: Path) -> Iterator[Path]:
    """Yield a path at which to make a file or a folder, and rename it to `target` if the block succeeds.

    A file replaces an older one. A folder cannot be replaced in one step, so give each a new name.
    """
    target.parent.mkdir(parents=True, exist_ok=True)
    scratch = Path(tempfile.mkdtemp(prefix=".partial-", dir=target.parent))
    try:
        yield scratch / target.name
        (scratch / target.name).replace(target)
    finally:
        shutil.rmtree(scratch, ignore_errors=True)
