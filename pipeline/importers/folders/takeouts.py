"""Matching a Google Takeout's pictures with their records and albums."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from pipeline.core.progress import silent
from pipeline.core.statements import folded
from pipeline.importers.folders.scanning import File, Folder, read_small, scan
from pipeline.importers.folders.shots import Shot
from pipeline.importers.folders.takeout_names import originals_names, own_names, plain_name
from pipeline.importers.folders.takeout_parts import album_of, in_other_parts, is_in_a_takeout, takeout_root
from pipeline.importers.metadata.takeout import Sidecar, parse_sidecar, read_takeout
from pipeline.importers.report import BadRecord, ImportReport
from pipeline.library.stored_files import uploads_folder

HIDING_FOLDER = re.compile(r"/(?:Locked Folder|Google Photos/(?:Archive|Bin|Trash))/", re.IGNORECASE)
# Where the folder called `Takeout` is missing, or spelled otherwise.
_GOOGLES_FOLDER = re.compile(r"/(?:takeout/Google\s|Google Photos/Photos from \d{4}$)", re.IGNORECASE)

_Records = Mapping[str, File]  # by plain name


def add_takeout(shots: Sequence[tuple[Folder, Sequence[Shot]]]) -> dict[str, Sidecar]:
    """Give each shot its record and its album. Returns the JSON files that are no picture's, by path."""
    albums: dict[str, dict[str, File]] = defaultdict(dict)
    for folder, _ in shots:
        albums[album_of(folder.path)].update(_records_in(folder))
    used: dict[str, set[str]] = defaultdict(set)
    for folder, its_shots in shots:
        if records := albums[album := album_of(folder.path)]:
            _match(its_shots, records | _records_in(folder))
        if takeout_root(folder.path):
            _match_in_other_parts(folder, its_shots)
        used[album].update(plain_name(folded(shot.takeout.name)) for shot in its_shots if shot.takeout)
    spare = {
        album: {file.path: _sidecar(file) for name, file in records.items() if name not in used[album]}
        for album, records in albums.items()
    }
    evident = {folder.path for folder, its_shots in shots if _has_its_records(folder, its_shots)}
    beside = {Path(path).parent for path in evident if Path(path).parent.name.startswith("Google")}
    for folder, its_shots in shots:
        path = folder.path
        titles = [sidecar.album for sidecar in spare[album_of(path)].values() if sidecar.album]
        named = bool(is_in_a_takeout(path) or HIDING_FOLDER.search(f"{path}/") or _GOOGLES_FOLDER.search(path))
        is_takeout = named or path in evident or Path(path).parent in beside
        for shot in its_shots:
            shot.albums = titles[-1:] if shot.takeout else []
            shot.needs_record |= is_takeout and (named or not shot.takeout)
    return {path: sidecar for sidecars in spare.values() for path, sidecar in sidecars.items()}


def hidden_with_its_original(shot: Shot, own: Sidecar) -> bool:
    """A copy that has a record of its own, as Google's effects have, is told by its name and its time."""
    original = _sidecar(shot.original) if shot.original else Sidecar()
    return read_takeout(original, "").private and original.photo_taken_time == own.photo_taken_time


def _records_in(folder: Folder) -> dict[str, File]:
    return {plain_name(name): file for name, file in folder.json.items()}


def _match(shots: Iterable[Shot], records: _Records) -> None:
    for shot in shots:
        name = folded(shot.picture.name)
        own = next(filter(None, map(records.get, own_names(name))), None)
        original = next(filter(None, map(records.get, originals_names(name))), None)
        shot.takeout, shot.original = (own, original) if own else (original, None)


def _match_in_other_parts(folder: Folder, shots: Sequence[Shot]) -> None:
    """A part that has a picture of the same name is from another Takeout, and its record is that picture's."""
    for path in in_other_parts(folder.path) if not all(shot.takeout for shot in shots) else ():
        for other in scan(path, ImportReport(""), silent, deep=False):
            theirs = {file.name for file in (*other.pictures, *other.raw)}
            _match([shot for shot in shots if not (shot.takeout or shot.picture.name in theirs)], _records_in(other))


def _has_its_records(folder: Folder, shots: Sequence[Shot]) -> bool:
    """Whether most pictures have Google's record, as in an album that has been moved out of its Takeout."""
    records = [shot.takeout for shot in shots if shot.takeout]
    if not records or 2 * len(records) < len(shots) or Path(folder.path).parent == uploads_folder():
        return False
    return any(_sidecar(file).photo_taken_time for file in records[:3])


def _sidecar(file: File) -> Sidecar:
    """Empty for other programs' JSON."""
    try:
        return parse_sidecar(read_small(file))
    except BadRecord:
        return Sidecar()
