"""Importing all that a folder holds: records first, then the pictures that no record names."""

import re
from collections.abc import Sequence
from pathlib import Path

from pipeline.core.errors import Cancelled, ClassTagError
from pipeline.core.progress import Progress, part
from pipeline.importers.archives import is_archive, unpack
from pipeline.importers.files import NotPhotos, import_file
from pipeline.importers.flickr.pictures import awaits_record
from pipeline.importers.folders.loose import keep_named, neighbours
from pipeline.importers.folders.records import belongs, import_flickr_export, mentioned_in, named_by_records
from pipeline.importers.folders.scanning import Folder, scan
from pipeline.importers.folders.shots import shots_in
from pipeline.importers.folders.syncing import Sync
from pipeline.importers.kinds import SourceKind
from pipeline.importers.options import ImportOptions
from pipeline.importers.report import ImportReport
from pipeline.library.stored_files import discard_unused, holder_of

# Other archives among pictures are usually copies of them.
_EXPORT_PART = re.compile(r"takeout-|data-download-|\d+_\w+_part\d+\.zip", re.IGNORECASE)


def import_folder(root: Path, options: ImportOptions, report: ImportReport, progress: Progress, name: str = "") -> None:
    folders = scan(root, report, progress)
    pictured = {folder.path for folder in folders if folder.pictures or folder.raw}
    middle = 0.2 if pictured else 1.0
    faulty = _import_files(folders, bool(pictured), options, report, part(progress, 0, middle / 2))
    claimed = import_flickr_export(folders, report, part(progress, middle / 2, middle)) | named_by_records(root)
    held = mentioned_in(faulty, folders) - claimed
    for path in sorted(held):
        report.skip(path, "it is left out until the record that names it can be read")
    shots = [shot for shot in shots_in(folders, report) if shot.picture.path not in claimed]
    if waiting := sum(awaits_record(shot.picture.path) for shot in shots):
        report.warn(name or root, f"{waiting:,} pictures stay private until Flickr's account data is imported")
    report.kind = report.kind or SourceKind.FOLDER
    sync = Sync(root, report, name)
    sync.read([shot for shot in shots if shot.picture.path not in held], part(progress, middle, 1))
    # An unmounted disk leaves an empty folder or none, so only a folder with other pictures proves a deletion.
    sync.drop_absent(lambda path: str(path) not in held and (options.drop_missing or str(path.parent) in pictured))


def import_archive(archive: Path, options: ImportOptions, report: ImportReport, progress: Progress) -> None:
    folder = unpack(archive, report, part(progress, 0, 0.5))
    import_folder(folder, options, report, part(progress, 0.5, 1), archive.name)
    discard_unused(filter(None, [holder_of(archive)]))  # an upload need not be kept twice


def import_loose(path: Path, options: ImportOptions, report: ImportReport, progress: Progress) -> None:
    """The file, with all of its neighbours that the options name."""
    (folder,) = folders = scan(path.parent, report, progress, deep=False) or [Folder(str(path.parent))]
    keep_named(folder, {path.name, *neighbours(path, options.locations)})
    claimed = import_flickr_export(folders, report, progress) | named_by_records(path.parent)
    # Sidecars of the pictures that were not named are no fault.
    shots = shots_in(folders, ImportReport("") if folder.json else report)
    if not shots and report.kind != SourceKind.FLICKR_EXPORT:
        raise ClassTagError(f"{path} is not a photo by itself. Import its picture, or its folder.")
    report.kind = report.kind or SourceKind.FOLDER
    Sync(path.parent, report, whole=False).read([s for s in shots if s.picture.path not in claimed], progress)


def _import_files(
    folders: Sequence[Folder], pictured: bool, options: ImportOptions, report: ImportReport, progress: Progress
) -> list[Path]:
    """Returns the lists of photos that could not be read in full."""
    files, faulty = [Path(file) for folder in folders for file in folder.others], []
    for number, path in enumerate(files):
        step, skipped = part(progress, number / len(files), (number + 1) / len(files)), report.skipped
        try:
            if is_archive(path.name):
                if not pictured or _EXPORT_PART.match(path.name):
                    import_archive(path, options, report, step)
            elif belongs(path, beside_pictures=pictured):
                import_file(path, options, report, step)
        except NotPhotos as error:
            report.warn(path, _cause(error, path))
        except Cancelled:
            raise
        except (ClassTagError, PermissionError, FileNotFoundError) as error:
            report.skip(path, _cause(error, path))
        if pictured and report.skipped > skipped and not is_archive(path.name):
            faulty.append(path)
    return faulty


def _cause(error: Exception, path: Path) -> str:
    return str(error).removeprefix(str(path)).lstrip(", ")
