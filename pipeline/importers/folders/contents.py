"""Importing all that a folder holds. Records come before pictures, so that none is shown before it is made private."""

import os
import re
import time
from collections.abc import Sequence
from itertools import groupby
from pathlib import Path

from pipeline.core.errors import Cancelled, ClassTagError
from pipeline.core.progress import Progress, part, silent
from pipeline.core.reasons import Reason, because, cause_of
from pipeline.core.source_kinds import SourceKind
from pipeline.core.statements import Basis
from pipeline.importers.archives import unpack
from pipeline.importers.file_kinds import LIBRARY_OF_ANOTHER, UNSHOWN, clutter, is_archive, is_picture, left_out_as
from pipeline.importers.files import NotPhotos, belongs, import_file
from pipeline.importers.flickr.account import RECORD_NAME, import_records
from pipeline.importers.flickr.pictures import awaits_record
from pipeline.importers.folders.loose import named_beside
from pipeline.importers.folders.scanning import File, Folder, scan
from pipeline.importers.folders.shots import Shot, shots_in
from pipeline.importers.folders.syncing import FolderSync
from pipeline.importers.folders.takeout_parts import (
    awaiting_beside,
    in_other_parts,
    retract_older_takeouts,
    takeout_root,
)
from pipeline.importers.folders.takeouts import add_takeout
from pipeline.importers.locations import location_of, shown_location
from pipeline.importers.report import ImportReport, LeftOut
from pipeline.importers.task import ImportTask
from pipeline.importers.unread import hide_mentioned, release
from pipeline.library import photo_rows, statement_rows
from pipeline.library.merging import grounds_for_privacy
from pipeline.library.statement_rows import StatementStub
from pipeline.library.stored_files import holder_of
from pipeline.models import Source
from pipeline.pictures.originals import original_path, stored_location

# Other archives among pictures are usually copies of them.
_EXPORT_PART = re.compile(r"takeout-|data-download-|\d+_\w+_part\d+\.zip", re.IGNORECASE)


def import_folder(root: Path, task: ImportTask, progress: Progress, name: str = "") -> None:
    if LIBRARY_OF_ANOTHER.fullmatch(root.name):
        raise ClassTagError(
            because(
                "{root} is another program's library. Export the pictures with it, and import those.", root=str(root)
            )
        )
    report, started = task.report, time.time_ns()
    folders = scan(root, report, progress)
    pictured = {folder.path for folder in folders if folder.pictures or folder.raw}
    middle = 0.2 if pictured else 1.0
    shots, records, files = _sorted_out(folders, report)
    _import_files(files, bool(pictured) or task.options.watched, task, part(progress, 0, middle / 2))
    import_records(records, report, part(progress, middle / 2, middle))
    sync = FolderSync(root, shots, report, name, whole=True)
    _read_pictures(sync, task, part(progress, middle, 1))

    def is_deleted(path: Path) -> bool:
        """An unmounted disk leaves an empty folder or none, so only a folder with other pictures proves a deletion."""
        unwanted = any(map(clutter, path.relative_to(root).parts))
        return task.options.drop_missing or str(path.parent) in pictured or unwanted

    sync.drop_absent(is_deleted)
    Source.objects.filter(location=stored_location(root)).update(written=started)
    _release_from_deleted_lists(sync.stubs, report)
    awaiting = awaiting_beside(folder.path for folder in folders if folder.json)
    for parent, pictures in groupby(awaiting, lambda picture: picture.parent):
        its_shots, _ = _named_in(parent, {picture.name for picture in pictures})
        FolderSync(parent, its_shots, report, whole=False).read(silent)
    if holder_of(root) and takeout_root(root):
        retract_older_takeouts()


def import_archive(archive: Path, task: ImportTask, progress: Progress) -> None:
    folder = unpack(archive, task.report, part(progress, 0, 0.5))
    import_folder(folder, task, part(progress, 0.5, 1), archive.name)


def import_loose(path: Path, task: ImportTask, progress: Progress) -> None:
    """The file and its neighbours that the options name, each with the files that it belongs with."""
    names = named_beside(path, task.options.locations)
    shots, records = _named_in(path.parent, names)
    unshown = {name for name in names if left_out_as(name) in UNSHOWN}
    for name in unshown if holder_of(path) else ():
        path.with_name(name).unlink()
    if names == unshown:
        raise ClassTagError(
            because("{path} is a video, or a picture in a format that cannot be shown.", path=str(path))
        )
    if not (shots or records or holder_of(path)):
        raise ClassTagError(
            because("{path} is not a photo by itself. Import its picture, or its folder.", path=str(path))
        )
    if len(names) > 1:
        task.report.location = shown_location(str(path.parent))
    for name in names - {file.name for shot in shots for file in shot.files} - {file.name for file in records}:
        task.report.leave_out(clutter(name) or (left_out_as(name) if name in unshown else LeftOut.SIDECAR))
    import_records(records, task.report, part(progress, 0, 0.1))
    _read_pictures(FolderSync(path.parent, shots, task.report, whole=False), task, part(progress, 0.1, 1))


def _named_in(folder: Path, names: set[str]) -> tuple[list[Shot], list[File]]:
    """The shots that have one of the files, and those that are records of a Flickr export."""
    unheard = ImportReport("")
    shots, records, _ = _sorted_out(scan(folder, unheard, silent, deep=False), unheard)
    shots = [shot for shot in shots if any(file.name in names for file in shot.files)]
    return shots, [file for file in records if file.name in names]


def _sorted_out(folders: Sequence[Folder], report: ImportReport) -> tuple[list[Shot], list[File], list[Path]]:
    """The shots, the records of a Flickr export, and the other files that may describe photos."""
    records = [folder.json.pop(name) for folder in folders for name in [*folder.json] if RECORD_NAME.fullmatch(name)]
    by_folder = [(folder, list(shots_in(folder))) for folder in folders]
    spare = add_takeout(by_folder)
    shots = [shot for _, its_shots in by_folder for shot in its_shots]
    exported = {file.name.lower().removeprefix("photo_").removesuffix(".json") for file in records}
    for shot in shots:
        shot.needs_record |= awaits_record(shot.picture.path, exported)
    used = {file.path for shot in shots for file in shot.xmp}
    report.leave_out(LeftOut.SIDECAR, sum(len(folder.xmp) for folder in folders) - len(used))
    files = [Path(file) for folder in folders for file in folder.others]
    for path, sidecar in spare.items():
        if sidecar.photo_taken_time and is_picture(sidecar.title):
            if not any(os.path.lexists(other / sidecar.title) for other in in_other_parts(str(Path(path).parent))):
                report.warn(path, because("its picture is not here; import it with the other parts of the Takeout"))
        elif sidecar.photo_taken_time:
            report.leave_out(LeftOut.SIDECAR)
        elif not sidecar.title:
            files.append(Path(path))
    return shots, records, sorted(files, key=lambda path: is_archive(path.name))


def _import_files(files: Sequence[Path], pictured: bool, task: ImportTask, progress: Progress) -> None:
    for number, path in enumerate(files):
        step = part(progress, number / len(files), (number + 1) / len(files))
        try:
            if is_archive(path.name) and (not pictured or _EXPORT_PART.match(path.name)):
                import_archive(path, task, step)
            elif left_out_as(path.name) == LeftOut.OTHER and belongs(path, task, beside_pictures=pictured):
                import_file(path, task, step)
            else:
                task.report.leave_out(left_out_as(path.name))
        except NotPhotos as error:
            task.report.warn(path, _cause(error, path))
        except Cancelled:
            raise
        except (ClassTagError, PermissionError, FileNotFoundError) as error:
            task.report.skip(path, _cause(error, path))


def _read_pictures(sync: FolderSync, task: ImportTask, progress: Progress) -> None:
    report = task.report
    report.kind = report.kind or SourceKind.FOLDER
    for faulty in task.faulty:
        near = {stub.path for stub in statement_rows.in_folder(str(faulty.path.parent)) if stub.is_file}
        hide_mentioned(faulty, sync.shots.keys() - near, report)
    sync.read(progress)
    awaiting, sources = sync.awaiting(), statement_rows.all_sources()
    statements = statement_rows.of_photos(photo_rows.load({stub.photo for stub in awaiting}), sources)
    for stub in awaiting:
        if "awaiting" in grounds_for_privacy(statements[stub.photo], sources):
            cause = because("it is private until its record, which is in another part of the export, is imported")
            report.warn(original_path(stub.path), cause)


def _release_from_deleted_lists(stubs: Sequence[StatementStub], report: ImportReport) -> None:
    held = [stub for stub in stubs if stub.basis == Basis.UNREAD]
    lists = Source.objects.filter(pk__in={stub.source for stub in held})
    gone = {source.pk for source in lists if not os.path.lexists(location_of(source) or "")}
    release([stub for stub in held if stub.source in gone], report)


def _cause(error: Exception, path: Path) -> Reason:
    return cause_of(error).with_texts(lambda text: text.removeprefix(str(path)))
