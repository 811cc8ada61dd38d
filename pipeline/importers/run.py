"""Importing one source, of a kind told from its location."""

import errno
from pathlib import Path

from django.db import transaction
from django.db.models import Exists, OuterRef

from pipeline.core.cleaning import one_line
from pipeline.core.errors import ClassTagError
from pipeline.core.progress import Progress, silent
from pipeline.importers.archives import is_archive
from pipeline.importers.files import import_file
from pipeline.importers.flickr.api import import_flickr
from pipeline.importers.folders.contents import import_archive, import_folder, import_loose
from pipeline.importers.folders.loose import is_loose
from pipeline.importers.folders.records import described
from pipeline.importers.hierarchies import refresh_hierarchies
from pipeline.importers.kinds import SourceKind
from pipeline.importers.locations import is_remote
from pipeline.importers.options import ImportOptions
from pipeline.importers.report import ImportReport
from pipeline.library.edits import Edits
from pipeline.library.stored_files import discard_unpacked
from pipeline.models import Photo, Source
from pipeline.models.library import PhotoQuerySet
from pipeline.pictures.thumbnails import forget


def import_source(location: str, options: ImportOptions, progress: Progress = silent) -> ImportReport:
    """Raises `ClassTagError` if the source cannot be read at all; faults within it go in the report."""
    report = ImportReport(one_line(location))
    if is_remote(location):
        report.kind = SourceKind.FLICKR_API
        import_flickr(location, report, progress)
        return report
    try:
        _import_path(Path(location).resolve(strict=True), options, report, progress)
    except (FileNotFoundError, NotADirectoryError) as error:
        raise ClassTagError(f"There is no file or folder {report.location}. Is its disk mounted?") from error
    except OSError as error:
        if error.errno == errno.ENOSPC:
            raise
        raise ClassTagError(f"{report.location} cannot be read: {error.strerror or error}.") from error
    _tidy_up(report)
    return report


def _import_path(path: Path, options: ImportOptions, report: ImportReport, progress: Progress) -> None:
    if path.is_dir():
        import_folder(path, options, report, progress)
    elif not path.is_file():
        raise ClassTagError(f"{path} is a pipe or a device. Save its content to a file, and import that.")
    elif is_archive(path.name):
        import_archive(path, options, report, progress)
    elif is_loose(path):
        import_loose(path, options, report, progress)
    else:
        import_file(path, options, report, progress)


def _tidy_up(report: ImportReport) -> None:
    """It looks at the whole library, so that the next import does it if this one is killed first."""
    folders = Source.objects.filter(kind=SourceKind.FOLDER)
    if folders.exists():
        _yield_to_records(Photo.objects.filter(source__in=folders, path__in=described().values("path")))
        report.rulings_changed |= refresh_hierarchies()
        folders.exclude(Exists(Photo.objects.filter(source=OuterRef("pk")))).delete()
    discard_unpacked()


@transaction.atomic
def _yield_to_records(photos: PhotoQuerySet) -> None:
    """A record that names a picture says more than its folder did, such as that it is private. Edits pass to it."""
    for photo in photos.filter(edits__isnull=False):
        edits = Edits.load(photo.edits)
        for heir in described().filter(path=photo.path, edits__isnull=True):
            heir.edits, heir.tags, heir.removed = photo.edits, edits.applied_to(heir.tags), edits.removed
            heir.save(update_fields=["edits", "tags", "removed"])
    forget(photos.values_list("id", "stamp"))
    photos.delete()
