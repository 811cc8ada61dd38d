"""Noticing where an imported folder has changed, and when the change is over."""

import os
import time
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from pipeline.core.folders import data_folder
from pipeline.importers.file_kinds import PICTURE_ENDINGS, clutter
from pipeline.importers.folders.takeout_parts import takeout_root

# Seconds without a change before files are read, so that a copy is whole and a picture has its sidecar.
SETTLING = 2.0
_LISTS = (".jsonl", ".ndjson", ".csv", ".tsv", ".xlsx", ".gz", ".bz2", ".xz")
_READ = (*PICTURE_ENDINGS, *_LISTS, ".xmp", ".json")


class WatchedFolder:
    def __init__(self, root: Path, imported: int) -> None:
        """`imported` is when its last whole import began, in nanoseconds."""
        self.root, self._imported = root, imported
        self._states: dict[str, int] | None = None
        self._changed: set[Path] = set()
        self._last_change = 0.0

    def notice(self, paths: Iterable[str]) -> None:
        """Takes the paths that the system says have changed, here or elsewhere."""
        for path in map(Path, paths):
            if self._is_inside(path) and (path.name.lower().endswith(_READ) or not path.is_file()):
                self._note(path if path.is_dir() else path.parent)

    def rescan(self) -> None:
        """For the changes that the system does not tell of: on network disks, and while the site was down."""
        states, waiting, data = {}, [str(self.root)], str(data_folder())
        while waiting:
            with suppress(OSError):
                entries = _entries(folder := waiting.pop())
                waiting += [one.path for one in entries if one.is_dir(follow_symlinks=False) and one.path != data]
                files = [(one.name, one.stat()) for one in entries if _is_read(one)]
                states[folder] = hash(frozenset((name, file.st_size, file.st_mtime_ns) for name, file in files))
                if self._states is None:
                    times = [Path(folder).stat().st_ctime_ns, *(file.st_ctime_ns for _, file in files)]
                    changed = max(times) >= self._imported
                else:
                    changed = states[folder] != self._states.get(folder)
                if changed:
                    self._note(Path(folder))
        self._states = states

    def settled(self) -> list[Path]:
        """The folders to import, each with all below it. They are given once, when nothing is being written."""
        if not self._changed or time.monotonic() - self._last_change < SETTLING:
            return []
        if any(map(_is_being_written, self._changed)):
            self._last_change = time.monotonic()
            return []
        # A folder that has gone may be on an unmounted disk, and its photos stay.
        folders = {self._widened(folder) for folder in self._changed if folder.is_dir() and folder.resolve() == folder}
        self._changed.clear()
        return sorted(folder for folder in folders if folders.isdisjoint(folder.parents))

    def _note(self, folder: Path) -> None:
        self._changed.add(folder)
        self._last_change = time.monotonic()

    def _is_inside(self, path: Path) -> bool:
        if not path.is_relative_to(self.root) or path.is_relative_to(data_folder()):
            return False
        return not any(map(clutter, path.relative_to(self.root).parts)) and (path != self.root or path.is_dir())

    def _widened(self, folder: Path) -> Path:
        """Far enough up to take in all that may speak of its pictures: a list above it, or a Takeout's other parts."""
        if takeout_root(folder):
            return self.root
        for above in reversed([parent for parent in folder.parents if parent.is_relative_to(self.root)]):
            with suppress(OSError):
                if any(entry.name.lower().endswith(_LISTS) for entry in _entries(str(above))):
                    return above
        return folder


def _entries(folder: str) -> list[os.DirEntry[str]]:
    with os.scandir(folder) as listing:
        return [entry for entry in listing if not clutter(entry.name)]


def _is_read(entry: os.DirEntry[str]) -> bool:
    return entry.name.lower().endswith(_READ) and entry.is_file(follow_symlinks=False)


def _is_being_written(folder: Path) -> bool:
    with suppress(OSError):
        return any(abs(time.time() - one.stat().st_mtime) < SETTLING for one in _entries(str(folder)) if _is_read(one))
    return False
