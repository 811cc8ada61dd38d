"""Walking a folder, never leaving it, and sorting its files by what they are."""

import os
from dataclasses import dataclass, field
from pathlib import Path

from pipeline.core.folders import data_folder
from pipeline.core.progress import Progress
from pipeline.core.reasons import because
from pipeline.core.statements import folded
from pipeline.importers.file_kinds import PICTURES, clutter, extension_of
from pipeline.importers.report import BadRecord, ImportReport
from pipeline.pictures.raw import RAW

MAX_SIDECAR = 16 * 2**20

File = os.DirEntry[str]


@dataclass
class Folder:
    """Plain strings and directory entries, as paths would make an unchanged folder several times slower."""

    path: str
    pictures: list[File] = field(default_factory=list)
    raw: list[File] = field(default_factory=list)
    # By folded name.
    xmp: dict[str, File] = field(default_factory=dict)
    json: dict[str, File] = field(default_factory=dict)
    others: list[File] = field(default_factory=list)

    def add(self, file: File) -> None:
        extension = extension_of(file.name)
        if extension in PICTURES:
            self.pictures.append(file)
        elif extension in RAW:
            self.raw.append(file)
        elif extension in ("xmp", "json"):
            getattr(self, extension)[folded(file.name)] = file
        else:
            self.others.append(file)


def scan(root: Path, report: ImportReport, progress: Progress, *, deep: bool = True) -> list[Folder]:
    folders, waiting, data = [], [str(root)], str(data_folder())
    while waiting:
        folder = Folder(waiting.pop())
        try:
            with os.scandir(folder.path) as listing:
                files = sorted(listing, key=lambda file: file.name)
        except OSError as error:
            report.skip(folder.path, error.strerror)
            continue
        below = []
        for file in files:
            if kind := clutter(file.name):
                report.leave_out(kind)
            elif file.is_file(follow_symlinks=False):
                folder.add(file)
            elif deep and file.is_dir(follow_symlinks=False) and file.path != data:
                below.append(file.path)
            elif deep and file.is_symlink() and not Path(os.path.realpath(file)).is_relative_to(root):
                report.skip(file.path, because("it is a link that leaves the folder; import what it leads to instead"))
        waiting += reversed(below)
        folders.append(folder)
        progress(0)
    return folders


def read_small(file: File) -> bytes:
    try:
        if file.stat().st_size > MAX_SIDECAR:
            raise BadRecord(because("it is larger than {size} MB", size=MAX_SIDECAR // 2**20))
        return Path(file).read_bytes()
    except OSError as error:
        raise BadRecord(error.strerror) from error
