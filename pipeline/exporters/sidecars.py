"""XMP sidecars that carry each photo's place in the trees to Lightroom, digiKam and Immich."""

import os
import shutil
import zlib
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache, lru_cache, partial
from itertools import batched, count, takewhile
from pathlib import Path
from typing import IO, Any
from urllib.parse import quote
from zipfile import ZIP_DEFLATED, ZipFile

from pipeline.core.categories import Facet
from pipeline.core.cleaning import storable
from pipeline.core.folders import atomic
from pipeline.core.records import PhotoRecord
from pipeline.core.source_kinds import SourceKind
from pipeline.core.statements import stem_of
from pipeline.exporters.photos import exported, withheld_fields
from pipeline.exporters.sidecar_content import is_as_we_left_it, sidecar
from pipeline.exporters.sidecar_names import shadowing_sidecar, shots_in_folder, sidecar_names
from pipeline.importers.locations import location_of
from pipeline.importers.metadata.embedded import read_embedded
from pipeline.importers.report import BadRecord
from pipeline.index.catalogue import Catalogue
from pipeline.index.results import Node
from pipeline.library import statement_rows
from pipeline.models import Source
from pipeline.pictures.originals import NoPicture, original_path
from pipeline.pictures.probing import probed

_MAX_NAME = 200
_BATCH = 1000
_COPY = ".before-classtag"


@dataclass(frozen=True)
class PlannedSidecar:
    name: Path  # within the export
    picture: Path | None
    theirs: Path | None  # the file of that name beside the picture
    photo: PhotoRecord
    paths: list[tuple[str, ...]]
    shadowing: Path | None = None  # an earlier one of ours, which stands in its way

    def content(self, base: Path | None) -> bytes:
        return sidecar(self.photo, self.paths, _embedded(self.picture), base.read_bytes() if base else b"")


@dataclass
class Written:
    count: int = 0
    copies: int = 0  # of other programs' files, kept beside those that replaced them
    spared: list[tuple[Path, str]] = field(default_factory=list)  # with the cause


def sidecars(photos: Iterable[Any], catalogue: Catalogue, *, admin: bool) -> Iterator[PlannedSidecar]:
    """They are laid out as the pictures are, below a folder for each source if there are several."""
    sources = list(Source.objects.exclude(kind=SourceKind.VOCABULARY))
    several = sum(source.photos.exists() for source in sources) > 1
    homes = {source.pk: Path(f"{source.pk}-{_file_name(source.name)}" if several else "") for source in sources}
    roots = {source.pk: _root(source) for source in sources}
    paths_of, files_in, withheld = (
        cache(partial(_paths, catalogue)),
        lru_cache(100)(shots_in_folder),
        withheld_fields(admin),
    )
    for photo, files in _with_files(photos, copies=admin):
        # A date needs no keyword.
        filed = (f.concept for f in catalogue.filings(photo.id) if f.tags or Facet.WHEN not in f.concept.facets)
        paths = sorted({path for node in filed for path in paths_of(node)})
        record = exported(photo, withheld)
        if not files:
            yield PlannedSidecar(homes[photo.source_id] / f"{_file_name(photo.key)}.xmp", None, None, record, paths)
        for picture, source in files.items():
            root = roots[source]
            folder = homes[source] / (picture.parent.relative_to(root) if root and root in picture.parents else "")
            shot = files_in(picture.parent).get(stem_of(picture.name), [])
            shadowing = shadowing_sidecar(picture, shot)
            for name in sidecar_names(picture.name, [name for name in shot if picture.parent / name != shadowing]):
                # Its owner's sidecar may say more than visitors may see.
                theirs = picture.parent / name if admin and name in shot else None
                yield PlannedSidecar(folder / name, picture, theirs, record, paths, shadowing)


def _with_files(photos: Iterable[Any], *, copies: bool) -> Iterator[tuple[Any, dict[Path, int]]]:
    """Each photo with its pictures and their sources. It has several if its file lies in several folders."""
    for batch in batched(photos, _BATCH, strict=False):
        files = {photo.id: {original_path(photo.path): photo.source_id} if photo.path else {} for photo in batch}
        for stub in statement_rows.stubs_with("photo_id", files.keys()) if copies else ():
            if stub.is_file and not stub.withdrawn:
                files[stub.photo].setdefault(original_path(stub.path), stub.source)
        yield from ((photo, files[photo.id]) for photo in batch)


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
            if beside and one.shadowing:
                one.shadowing.rename(_copy_of(one.shadowing))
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
            shutil.copy2(target, _copy_of(target))
        with atomic(target) as path:
            path.write_bytes(new)
            if old is not None:
                shutil.copymode(target, path)
    return foreign and new != old


def _copy_of(path: Path) -> Path:
    copies = (path.with_name(f"{path.name}{_COPY}{f'-{n}' * (n > 1)}") for n in count(1))
    return next(copy for copy in copies if not os.path.lexists(copy))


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
