"""Which of a folder's files belong together."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from pipeline.core.statements import digest_of, folded
from pipeline.importers.folders.scanning import File, Folder
from pipeline.pictures.probing import stamp

# Raise it when files are to be read again, though they have not changed.
_READING = 1


@dataclass(slots=True)
class Shot:
    picture: File
    raw: File | None = None  # that the picture was developed from
    xmp: Sequence[File] = ()  # the best first
    takeout: File | None = None
    original: File | None = None  # Takeout's record of the picture that this may be an edited copy of
    albums: list[str] = field(default_factory=list)
    needs_record: bool = False  # it is from a service whose record alone says who may see it

    @property
    def files(self) -> list[File]:
        return [file for file in (self.picture, self.raw, *self.xmp, self.takeout, self.original) if file]

    def digest(self) -> int:
        stamps = stamp(*[file.stat() for file in self.files])
        return digest_of((_READING, stamps, self.albums, self.needs_record))


def shots_in(folder: Folder) -> Iterator[Shot]:
    """A raw file and the picture beside it are one shot, which may have the sidecar of either."""
    if not folder.xmp and not folder.raw:
        yield from map(Shot, folder.pictures)
        return
    raw, developed = {_stem(file.name): file for file in folder.raw}, set()
    for picture in folder.pictures:
        developed.add(stem := _stem(picture.name))
        yield Shot(picture, raw.get(stem), _xmp_of(folder, picture.name, raw.get(stem, picture).name, stem))
    for file in folder.raw:
        if (stem := _stem(file.name)) not in developed:
            yield Shot(file, xmp=_xmp_of(folder, file.name, stem))


def _xmp_of(folder: Folder, *names: str) -> list[File]:
    return [file for name in dict.fromkeys(names) if (file := folder.xmp.get(f"{folded(name)}.xmp"))]


def _stem(name: str) -> str:
    return folded(name).rpartition(".")[0]
