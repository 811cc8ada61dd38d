"""XMP sidecars that carry each photo's place in the trees to Lightroom, digiKam and Immich."""

import os
import shutil
import zlib
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache, lru_cache, partial
from itertools import count, takewhile
from pathlib import Path
from typing import IO, Any
from urllib.parse import quote
from zipfile import ZIP_DEFLATED, ZipFile

from django.db.models import Exists, OuterRef

from pipeline.core.categories import Facet
from pipeline.core.cleaning import storable
from pipeline.core.folders import atomic
from pipeline.core.records import PhotoRecord
from pipeline.core.source_kinds import SourceKind
from pipeline.exporters.photos import exported, withheld_fields
from pipeline.exporters.sidecar_content import is_as_we_left_it, sidecar
from pipeline.importers.locations import location_of
from pipeline.importers.metadata.embedded import read_embedded
from pipeline.importers.report import BadRecord
from pipeline.index.catalogue import Catalogue
from pipeline.index.results import Node
from pipeline.models import Photo, Source
from pipeline.pictures.originals import NoPicture, original_path
from pipeline.pictures.probing import probed
from pipeline.pictures.raw import is_raw

_MAX_NAME = 200
_COPY = ".before-classtag"


@dataclass(frozen=True)
class PlannedSidecar:
    name: Path  # within the export
    picture: Path | None
    theirs: Path | None  # the file of that name beside the picture
    photo: PhotoRecord
    paths: list[tuple[str, ...]]

    def content(self, base: Path | None) -> bytes:
        return sidecar(self.photo, self.paths, _embedded(self.picture), base.read_bytes() if base else b"")


@dataclass
class Written:
    count: int = 0
    copies: int = 0  # of other programs' files, kept beside those that replaced them
    spared: list[tuple[Path, str]] = field(default_factory=list)  # with the cause


def sidecars(photos: Iterable[Any], catalogue: Catalogue, *, admin: bool) -> Iterator[PlannedSidecar]:
    """They are laid out as the pictures are, below a folder for each source if there are several."""
    sources = list(Source.objects.filter(Exists(Photo.objects.filter(source=OuterRef("pk")))))
    homes = {source.pk: Path(f"{source.pk}-{_file_name(source.name)}" if sources[1:] else "") for source in sources}
    roots = {source.pk: _root(source) for source in sources}
    paths_of, files_in, withheld = cache(partial(_paths, catalogue)), lru_cache(100)(_files), withheld_fields(admin)
    for photo in photos:
        # A date needs no keyword.
        filed = (f.concept for f in catalogue.filings(photo.id) if f.tags or Facet.WHEN not in f.concept.facets)
        paths = sorted({path for node in filed for path in paths_of(node)})
        record, home, root = exported(photo, withheld), homes[photo.source_id], roots[photo.source_id]
        if not photo.path:
            yield PlannedSidecar(home / f"{_file_name(photo.key)}.xmp", None, None, record, paths)
            continue
        picture = original_path(photo.path)
        folder = home / (picture.parent.relative_to(root) if root and root in picture.parents else "")
        shot = files_in(picture.parent).get(_stem(picture.name), [])
        for name in _names(picture.name, shot):
            # Its owner's sidecar may say more than visitors may see.
            yield PlannedSidecar(
                folder / name, picture, picture.parent / name if admin and name in shot else None, record, paths
            )


def write_sidecars(sidecars: Iterable[PlannedSidecar], folder: Path, *, replace: bool = False) -> Written:
    """That of a picture inside the folder goes beside it. Only `replace` lets another program's file be added to."""
    written, done = Written(), set()
    for one in sidecars:
        beside = one.picture.parent if one.picture and folder in one.picture.parents else None
        target = beside / one.name.name if beside else folder / one.name
        try:
            if target in done:
                raise BadRecord("it is the sidecar of another picture too")
            done.add(target)
            written.copies += _write(one, target, beside=bool(beside), replace=replace)
            written.count += 1
        except BadRecord as error:
            written.spared.append((target, str(error)))
    return written


def zip_sidecars(sidecars: Iterable[PlannedSidecar], file: IO[bytes]) -> None:
    """One whose owner's sidecar is not XMP is left out, lest it be unpacked over that."""
    with ZipFile(file, "w", ZIP_DEFLATED) as zipped:
        for one in sidecars:
            if (name := storable(one.name.as_posix())) not in zipped.NameToInfo:
                with suppress(BadRecord):
                    zipped.writestr(name, one.content(one.theirs))


def _write(one: PlannedSidecar, target: Path, *, beside: bool, replace: bool) -> bool:
    """Returns whether a copy was kept."""
    if target.is_symlink():
        raise BadRecord("it is a link")
    old = target.read_bytes() if target.exists() else None
    foreign = old is not None and not is_as_we_left_it(old)
    if foreign and not replace:
        raise BadRecord("another program wrote it; --replace adds to it, and keeps a copy")
    new = one.content(target if old and (foreign or beside) else one.theirs)
    if new != old:
        if foreign:
            copies = (target.with_name(f"{target.name}{_COPY}{f'-{n}' * (n > 1)}") for n in count(1))
            shutil.copy2(target, next(copy for copy in copies if not os.path.lexists(copy)))
        with atomic(target) as path:
            path.write_bytes(new)
            if old is not None:
                shutil.copymode(target, path)
    return foreign and new != old


def _names(picture: str, shot: list[str]) -> list[str]:
    """Its owner's sidecars keep their names, and no new one may be preferred to them. A raw file has one too."""
    present = {name.lower(): name for name in shot if name.lower().endswith(".xmp")}
    short, names = f"{Path(picture).stem}.xmp", []
    for file in dict.fromkeys([picture, *filter(is_raw, shot)]):
        own = [present[name] for name in (f"{file}.xmp".lower(), short.lower()) if name in present]
        # Lightroom reads sidecars only for raw files, and only under the short name.
        names += own or [short if is_raw(file) and not present else f"{file}.xmp"]
    return list(dict.fromkeys(names))


def _files(folder: Path) -> dict[str, list[str]]:
    """By the stem that the files of one shot share."""
    shots: dict[str, list[str]] = {}
    for name in sorted(os.listdir(folder)) if folder.is_dir() else ():  # noqa: PTH208
        stems = {_stem(name), _stem(_stem(name))} if name.lower().endswith(".xmp") else {_stem(name)}
        for stem in stems:
            shots.setdefault(stem, []).append(name)
    return shots


def _stem(name: str) -> str:
    return name.lower().rpartition(".")[0]


def _embedded(picture: Path | None) -> PhotoRecord:
    if picture:
        with suppress(NoPicture), probed(picture) as probe:
            return read_embedded(probe, lambda cause: None)
    return PhotoRecord()


def _paths(catalogue: Catalogue, node: Node) -> list[tuple[str, ...]]:
    """From below any shelf, which only gives a concept with no parent somewhere to stand."""
    paths = []
    for facet in node.facets if node.offered else ():
        upward = takewhile(lambda step: not step.id.startswith("shelf:"), [node, *catalogue.path(node.id, facet)[::-1]])
        paths.append((facet.title(), *reversed([step.label for step in upward])))
    return [path for path in paths if path[1:]]


def _root(source: Source) -> Path | None:
    location = location_of(source)
    if location is None:
        return None
    return Path(location) if source.kind == SourceKind.FOLDER else Path(location).parent


def _file_name(text: str) -> str:
    name = quote(text, safe=" @")
    return name if len(name) <= _MAX_NAME else f"{name[:_MAX_NAME]}~{zlib.crc32(name.encode()):08x}"
