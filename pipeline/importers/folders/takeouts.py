"""Matching a Google Takeout's pictures with their records and albums."""

import os
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

from pipeline.core.source_kinds import SourceKind
from pipeline.core.statements import Basis, folded
from pipeline.importers.file_kinds import PICTURES
from pipeline.importers.folders.scanning import File, Folder, read_small
from pipeline.importers.folders.shots import Shot
from pipeline.importers.metadata.takeout import Sidecar, parse_sidecar
from pipeline.importers.report import BadRecord
from pipeline.library import statement_rows
from pipeline.library.stored_files import TAKEOUT, unpacked_folder, uploads_folder
from pipeline.library.writing import write
from pipeline.models import Source
from pipeline.pictures.originals import stored_location

LOCKED_FOLDER = f"{os.sep}Locked Folder{os.sep}"
_PART = re.compile(rf"/(?:Takeout(?: ?\(?\d+\)?)?|{TAKEOUT}-(?:\d{{8}}T|[0-9a-f]{{8}})[^/]*)(?=/|$)")
_CLIPPED_AT = 46
_SUFFIX = ".supplemental-metadata"
_COPY_NUMBER = re.compile(r"(.*)(\(\d+\))")
_BATCH = 5000


def takeout_root(path: Path) -> Path | None:
    """The Takeout's part that the path is in."""
    match = _PART.search(str(path))
    return Path(str(path)[: match.end()]) if match else None


def add_takeout(shots: Sequence[tuple[Folder, Sequence[Shot]]]) -> dict[str, Sidecar]:
    """Give each shot its record and its album. Returns the JSON files that are no picture's, by path.

    Takeout cuts an album across its parts, so a record may be in another part's folder of the same name.
    """
    albums: dict[str, dict[str, File]] = defaultdict(dict)
    for folder, _ in shots:
        albums[_album_folder(folder)].update(folder.json)
    used: dict[str, set[str]] = defaultdict(set)
    for folder, its_shots in shots:
        if records := albums[album := _album_folder(folder)]:
            for shot in its_shots:
                names = _sidecar_names(folded(shot.picture.name))
                shot.takeout = next((folder.json.get(name) or records[name] for name in names if name in records), None)
            used[album].update(folded(shot.takeout.name) for shot in its_shots if shot.takeout)
    spare = {
        album: {file.path: _sidecar(file) for name, file in records.items() if name not in used[album]}
        for album, records in albums.items()
    }
    evident = {folder.path for folder, its_shots in shots if _has_its_records(folder, its_shots)}
    beside = {Path(path).parent for path in evident if Path(path).parent.name.startswith("Google")}
    for folder, its_shots in shots:
        titles = [sidecar.album for sidecar in spare[_album_folder(folder)].values() if sidecar.album]
        named = bool(_PART.search(folder.path)) or LOCKED_FOLDER in folder.path + os.sep
        is_takeout = named or folder.path in evident or Path(folder.path).parent in beside
        for shot in its_shots:
            shot.albums = titles[-1:] if shot.takeout else []
            shot.needs_record |= is_takeout and (named or not shot.takeout)
    return {path: sidecar for sidecars in spare.values() for path, sidecar in sidecars.items()}


def retract_older_takeouts() -> None:
    """A newer Takeout takes over an older one's photos, so that the older copy can go. It makes none public."""
    prefix = stored_location(unpacked_folder() / f"{TAKEOUT}-")
    held = Source.objects.filter(kind=SourceKind.FOLDER, location__startswith=prefix)
    # Google's names for the archives hold their dates.
    newest, *older = list(held.order_by("-name", "-pk").values_list("pk", flat=True)) or [0]
    if not older:
        return
    taken_over = {stub.photo: stub for stub in statement_rows.of_source(newest) if stub.basis == Basis.TAKEOUT}
    stubs = [stub for source in older for stub in statement_rows.of_source(source) if stub.photo in taken_over]
    for start in range(0, len(stubs), _BATCH):
        batch = stubs[start : start + _BATCH]
        newer = statement_rows.whole([taken_over[stub.photo] for stub in batch])
        private = {statement.photo for statement in newer if statement.record.private}
        write([], [old for old in statement_rows.whole(batch) if old.photo in private or not old.record.private])


def _sidecar_names(picture: str) -> Iterator[str]:
    """The names that Google may have given a picture's record, likeliest first.

    An edited copy has none of its own. It is named after its original, a hyphen, and a word in the owner's language.
    """
    stem, _, extension = picture.rpartition(".")
    readings = _numbered(stem)
    for base, number in readings:
        yield from _names_for(base, extension, number)
    for copy, number in readings:
        base, _, word = copy.rpartition("-")
        while base and not any(map(str.isdigit, word)):
            for kind in (extension, *PICTURES):
                for original, its_number in _numbered(base):
                    yield from _names_for(original, kind, number or its_number)
                yield from _names_for(base, kind, "")
            base, _, word = base.rpartition("-")


def _numbered(stem: str) -> list[tuple[str, str]]:
    """`x(1).jpg` may have been uploaded so, or be the second `x.jpg`, whose record is `x.jpg(1).json`."""
    match = _COPY_NUMBER.fullmatch(stem)
    return [(stem, ""), (match[1], match[2])] if match else [(stem, "")]


def _names_for(stem: str, extension: str, number: str) -> Iterator[str]:
    for name in (f"{stem}.{extension}{_SUFFIX}", f"{stem}.{extension}", stem + _SUFFIX, stem):
        yield f"{name}{number}.json"
        if len(name) > _CLIPPED_AT:
            yield f"{name[:_CLIPPED_AT]}{number}.json"


def _has_its_records(folder: Folder, shots: Sequence[Shot]) -> bool:
    """Whether most pictures have Google's record, as in an album that has been moved out of its Takeout."""
    records = [shot.takeout for shot in shots if shot.takeout]
    if not records or 2 * len(records) < len(shots) or Path(folder.path).parent == uploads_folder():
        return False
    return any(_sidecar(file).photo_taken_time for file in records[:3])


def _album_folder(folder: Folder) -> str:
    """The path below `Takeout`, `Takeout 2` and so on."""
    return _PART.split(folder.path)[-1]


def _sidecar(file: File) -> Sidecar:
    """Empty for other programs' JSON."""
    try:
        return parse_sidecar(read_small(file))
    except BadRecord:
        return Sidecar()
