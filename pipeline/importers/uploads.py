"""Giving uploaded files their places, where a later upload finds them and destroys none.

The import does it, and not the request that brings them, so that no file is replaced before it has been read.
"""

import filecmp
import hashlib
import shutil
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

from pipeline.core.reasons import Reason, because
from pipeline.core.statements import folded, stem_of
from pipeline.importers.file_kinds import PICTURES, extension_of, is_archive, is_picture
from pipeline.importers.files import kind_of
from pipeline.importers.folders.loose import is_loose
from pipeline.importers.picture_files import same_picture
from pipeline.library import statement_rows
from pipeline.library.stored_files import ALBUM, unpacked_folder, uploads_folder
from pipeline.pictures.originals import original_path

INCOMING = "incoming-"


def file_away(locations: Sequence[str]) -> tuple[list[str], list[Reason]]:
    """The locations with each upload replaced by the places of its files, and a message for each that is skipped."""
    placed, skipped = [], []
    for location in locations:
        folder = Path(location)
        if not (folder.parent == uploads_folder() and folder.name.startswith(INCOMING) and folder.is_dir()):
            placed.append(location)
            continue
        files = sorted(folder.iterdir())
        empty = [path for path in files if not path.stat().st_size]
        skipped += [because("{name} is empty, and was skipped.", name=path.name) for path in empty]
        placed += map(str, _place([path for path in files if path not in empty]))
        shutil.rmtree(folder)
    return placed, skipped


def own_folder(name: str) -> Path:
    """For a file that is a source by itself."""
    return uploads_folder() / hashlib.sha256(name.encode()).hexdigest()[:12]


def _place(files: Sequence[Path]) -> list[Path]:
    """Pictures share an album with the sidecars and lists that came with them, so that those find them."""
    albums, pictured = _Albums(), any(is_picture(path.name) for path in files)
    groups: dict[str, list[Path]] = defaultdict(list)
    together = any(not is_picture(path.name) and extension_of(path.name) != "xmp" for path in files)
    placed = []
    for path in files:
        if not is_archive(path.name) and (pictured or is_loose(path)):
            groups["" if together else _shot(path.name)].append(path)
        else:
            earlier = [own_folder(path.name) / path.name, *albums.files_called(path.name)]
            placed.append(_move(path, max(earlier, key=_written)))
    for group in groups.values():
        if not pictured and (folder := _unpacked_home_for(group)):
            placed += [_move(path, folder / path.name) for path in group]
            continue
        album = albums.home_for(group)
        for path in group:
            target = _move(path, albums.add(album, path.name))
            # An album's JSON file is read with its pictures.
            if is_loose(target) or extension_of(path.name) != "json" or kind_of(target):
                placed.append(target)
    return placed


class _Albums:
    def __init__(self) -> None:
        folders = sorted(uploads_folder().glob(f"{ALBUM}-*"), key=lambda folder: (len(folder.name), folder.name))
        self._files = {folder: {folded(path.name): path for path in folder.iterdir()} for folder in folders}
        self._shots = {album: {_shot(name): files[name] for name in files} for album, files in self._files.items()}

    def files_called(self, name: str) -> list[Path]:
        return [files[folded(name)] for files in self._files.values() if folded(name) in files]

    def home_for(self, group: Sequence[Path]) -> Path:
        """Two cameras both have an IMG_0001.jpg, so a picture replaces only an earlier copy of itself.

        Of the albums where it would, the one that has most of the group, and most lately, is chosen.
        """

        def claim(album: Path) -> tuple[int, int, int]:
            known = [old for path in group if (old := self._shots[album].get(_shot(path.name)))]
            copies = sum(folded(path.name) in self._files[album] for path in group if is_picture(path.name))
            return copies, len(known), max(map(_written, known), default=0)

        for album in sorted(self._files, key=claim, reverse=True):
            pairs = ((path, self._files[album].get(folded(path.name))) for path in group if is_picture(path.name))
            if all(old is None or same_picture(new, old) for new, old in pairs) and not self._has_namesake(
                album, group
            ):
                return album
        number = max((int(album.name.rpartition("-")[2]) for album in self._files), default=0) + 1
        return uploads_folder() / f"{ALBUM}-{number}"

    def _has_namesake(self, album: Path, group: Sequence[Path]) -> bool:
        """A new `a.png` would take over the sidecars of an earlier `a.jpg`."""
        files, names = self._files[album], {folded(path.name) for path in group}
        new = (stem_of(name) for name in names if extension_of(name) in PICTURES and name not in files)
        namesakes = (f"{stem}.{kind}" for stem in new for kind in PICTURES)
        return any(name in files and name not in names for name in namesakes)

    def add(self, album: Path, name: str) -> Path:
        self._shots.setdefault(album, {})
        return self._files.setdefault(album, {}).setdefault(folded(name), album / name)


def _unpacked_home_for(sidecars: Sequence[Path]) -> Path | None:
    """The folder of their picture, if that came in an archive and has no namesake."""
    stubs = statement_rows.stubs_with("name", {_shot(path.name) for path in sidecars})
    folders = {original_path(stub.path).parent for stub in stubs if stub.is_file and not stub.withdrawn}
    return folders.pop() if len(folders) == 1 and min(folders).is_relative_to(unpacked_folder()) else None


def _move(path: Path, target: Path) -> Path:
    target.parent.mkdir(exist_ok=True)
    if not (target.exists() and filecmp.cmp(path, target, shallow=False)):  # or its new time would make it look changed
        path.replace(target)
    return target


def _shot(name: str) -> str:
    """What the names of a picture and its sidecars share."""
    return folded(name).partition(".")[0]


def _written(path: Path) -> int:
    return path.stat().st_mtime_ns if path.exists() else 0
