"""Importing all that a folder holds: records first, then the pictures that no record names."""

import re
from collections.abc import Sequence
from pathlib import Path

from pipeline.errors import Cancelled, ClassTagError
from pipeline.importers import rows
from pipeline.importers.archives import is_archive, unpack
from pipeline.importers.files import NotPhotos, belongs_to_folder, import_file
from pipeline.importers.flickr.account import RECORD_NAME, import_records
from pipeline.importers.flickr.pictures import ids_in, join_pictures
from pipeline.importers.folders.scanning import Folder, scan
from pipeline.importers.folders.shots import Shot, shots_in
from pipeline.importers.folders.syncing import Sync
from pipeline.importers.kept import discard_unused, holder_of
from pipeline.importers.kinds import Kind
from pipeline.importers.options import ImportOptions
from pipeline.importers.report import ImportReport
from pipeline.models import Photo, Source
from pipeline.pictures.originals import original_path, stored_location
from pipeline.progress import Progress, part, silent

# Other archives among pictures are usually copies of them.
_EXPORT_PART = re.compile(r"takeout-|data-download-|\d+_\w+_part\d+\.zip", re.IGNORECASE)


def import_folder(root: Path, options: ImportOptions, report: ImportReport, progress: Progress, name: str = "") -> bool:
    """Returns whether it holds any picture."""
    folders = scan(root, report, progress)
    pictured = any(folder.pictures or folder.raw for folder in folders)
    middle = 0.3 if pictured else 1.0
    sound = _import_files(folders, pictured, options, report, part(progress, 0, middle))
    claimed = _import_flickr_export(folders, report, part(progress, middle / 2, middle)) | _named_by_records(root)
    shots = [shot for shot in shots_in(folders, report) if shot.picture.path not in claimed]
    if claimed and shots and not sound:
        # They may be the pictures of the faulty records, and private.
        report.warn(root, f"{len(shots):,} pictures that no record names are left out until the records are mended")
        return pictured
    report.kind = report.kind or Kind.FOLDER
    Sync(root, report, name).run(shots, part(progress, middle, 1), drop_missing=options.drop_missing)
    return pictured


def import_archive(archive: Path, options: ImportOptions, report: ImportReport, progress: Progress) -> None:
    folder = unpack(archive, report, part(progress, 0, 0.5))
    # A folder with no pictures may hold the sidecars of a part that is yet to come.
    if import_folder(folder, options, report, part(progress, 0.5, 1), archive.name):
        discard_unused([folder])
    discard_unused(filter(None, [holder_of(archive)]))  # an upload need not be kept twice


def import_picture(path: Path, report: ImportReport, progress: Progress) -> None:
    report.kind = Kind.FOLDER
    if join_pictures([path], report, progress) or str(path) in _named_by_records(path.parent):
        return
    # Faults of the neighbours, which are looked at only for sidecars, are not this import's.
    unheard = ImportReport("")
    shots: Sequence[Shot] = shots_in(scan(path.parent, unheard, silent, deep=False), unheard)
    shots = [s for s in shots if s.picture.name == path.name] or [s for s in shots if Path(s.picture).stem == path.stem]
    if not shots:
        raise ClassTagError(f"{path} needs an XMP sidecar or a JPEG beside it.")
    Sync(Path(shots[0].picture), report).run(shots[:1], progress)


def _import_files(
    folders: Sequence[Folder], pictured: bool, options: ImportOptions, report: ImportReport, progress: Progress
) -> bool:
    """Returns whether every record could be read."""
    files = [Path(file) for folder in folders for file in folder.others]
    skipped = report.skipped
    for number, path in enumerate(files):
        step = part(progress, number / len(files), (number + 1) / len(files))
        try:
            if is_archive(path.name):
                if not pictured or _EXPORT_PART.match(path.name):
                    import_archive(path, options, report, step)
            elif belongs_to_folder(path, beside_pictures=pictured):
                import_file(path, options, report, step)
        except NotPhotos as error:
            report.warn(path, _cause(error, path))
        except Cancelled:
            raise
        except (ClassTagError, PermissionError, FileNotFoundError) as error:
            report.skip(path, _cause(error, path))
    return report.skipped == skipped


def _cause(error: Exception, path: Path) -> str:
    return str(error).removeprefix(str(path)).lstrip(", ")


def _import_flickr_export(folders: Sequence[Folder], report: ImportReport, progress: Progress) -> set[str]:
    """Returns the paths of the pictures that belong to one, even to a record that cannot be read."""
    records = {m[1]: file for folder in folders for n, file in folder.json.items() if (m := RECORD_NAME.fullmatch(n))}
    if not records and not Source.objects.filter(kind=Kind.FLICKR_EXPORT).exists():
        return set()
    pictures = [Path(file) for folder in folders for file in folder.pictures if ids_in(file.name)]
    if records:
        report.kind = report.kind or Kind.FLICKR_EXPORT
        import_records(list(records.values()), report, progress)
        pictures += [original_path(photo.path) for photo in rows.of_kind(Kind.FOLDER)]
    unread = {str(picture) for picture in pictures if not records.keys().isdisjoint(ids_in(picture.name))}
    return join_pictures(pictures, report, progress) | unread


def _named_by_records(root: Path) -> set[str]:
    photos = Photo.objects.filter(source__in=Source.objects.exclude(kind=Kind.FOLDER))
    paths = photos.filter(path__startswith=stored_location(root)).values_list("path", flat=True)
    return {str(original_path(path)) for path in paths}
