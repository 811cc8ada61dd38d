"""Which files belong together as one photo."""

import os
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field

from pipeline.importers.folders.scanning import PICTURES, File, Folder, read_small
from pipeline.importers.metadata.takeout import Sidecar, parse_sidecar, sidecar_names
from pipeline.importers.report import BadRecord, ImportReport
from pipeline.pictures.probing import stamp


@dataclass(slots=True)
class Shot:
    picture: File
    xmp: File | None = None
    takeout: File | None = None
    albums: list[str] = field(default_factory=list)

    def stamp(self) -> str:
        files = stamp(*[file.stat() for file in (self.picture, self.xmp, self.takeout) if file])
        return f"{files} {self.albums!r}" if self.albums else files


def shots_in(folders: Sequence[Folder], report: ImportReport) -> list[Shot]:
    shots = [(folder, shot) for folder in folders for shot in _with_xmp(folder, report)]
    if not any(folder.json for folder in folders):
        return [shot for _, shot in shots]
    _add_takeout(folders, shots, report)
    return _without_album_copies([shot for _, shot in shots])


def _with_xmp(folder: Folder, report: ImportReport) -> Iterator[Shot]:
    """A raw file and the picture beside it are one shot, which may have the sidecar of either."""
    raw = {_stem(file.name): file for file in folder.raw}
    developed = set()
    for picture in folder.pictures:
        if not folder.xmp and not raw:
            yield Shot(picture)
            continue
        developed.add(stem := _stem(picture.name))
        yield Shot(picture, _xmp_of(folder, picture.name, raw.get(stem, picture).name, stem))
    for stem, file in raw.items():
        if stem in developed:
            continue
        yield Shot(file, _xmp_of(folder, file.name, stem))


def _xmp_of(folder: Folder, *names: str) -> File | None:
    return next(filter(None, (folder.xmp.get(f"{name.lower()}.xmp") for name in names)), None)


def _add_takeout(folders: Sequence[Folder], shots: Sequence[tuple[Folder, Shot]], report: ImportReport) -> None:
    """Takeout cuts an album across its parts, so a sidecar may be in another part's folder of the same name."""
    albums: dict[str, dict[str, File]] = defaultdict(dict)
    for folder in folders:
        albums[_album_folder(folder)].update(folder.json)
    for folder, shot in shots:
        if sidecars := albums[_album_folder(folder)]:
            names = (name.lower() for name in sidecar_names(shot.picture.name))
            shot.takeout = next(filter(None, (folder.json.get(name) or sidecars.get(name) for name in names)), None)
    used = {shot.takeout.name.lower() for _, shot in shots if shot.takeout}
    titles = {}
    for album, sidecars in albums.items():
        for file in (file for name, file in sidecars.items() if name not in used):
            sidecar = _sidecar(file)
            if sidecar.album:
                titles[album] = sidecar.album
            elif sidecar.photo_taken_time and _extension(sidecar.title) in PICTURES:
                report.skip(file.path, "its picture is not here; import it with the other parts of the Takeout")
    for folder, shot in shots:
        if shot.takeout and (title := titles.get(_album_folder(folder))):
            shot.albums.append(title)


def _album_folder(folder: Folder) -> str:
    """The path below `Takeout`, `Takeout 2` and so on."""
    _, takeout, below = folder.path.rpartition(f"{os.sep}Takeout")
    return below.partition(os.sep)[2] if takeout else folder.path


def _without_album_copies(shots: Sequence[Shot]) -> list[Shot]:
    """Takeout has a picture once in its year and again in each album. The year's copy stands for them all."""
    namesakes = defaultdict(list)
    for shot in shots:
        if shot.takeout:
            with suppress(OSError):
                namesakes[shot.picture.name, shot.picture.stat().st_size].append(shot)
    copies = set()
    for group in (group for group in namesakes.values() if len(group) > 1):
        originals: dict[int, Shot] = {}
        for shot in sorted(group, key=lambda shot: bool(shot.albums)):
            time = shot.takeout and _sidecar(shot.takeout).photo_taken_time
            if time and (original := originals.setdefault(time.timestamp, shot)) is not shot:
                original.albums += shot.albums
                copies.add(shot.picture.path)
    return [shot for shot in shots if shot.picture.path not in copies]


def _sidecar(file: File) -> Sidecar:
    """Empty for other programs' JSON."""
    try:
        return parse_sidecar(read_small(file))
    except BadRecord:
        return Sidecar()


def _stem(name: str) -> str:
    return name.lower().rpartition(".")[0]


def _extension(name: str) -> str:
    return name.lower().rpartition(".")[2]
