"""Importing locations, each of a kind told from its name and content."""

import errno
from collections.abc import Callable
from pathlib import Path

from django.db.models import Exists, OuterRef
from msgspec import Struct
from msgspec.structs import replace

from pipeline.core.cleaning import one_line
from pipeline.core.errors import Cancelled, ClassTagError
from pipeline.core.folders import without_holders
from pipeline.core.progress import Progress, silent
from pipeline.core.reasons import Reason, because, cause_of
from pipeline.core.source_kinds import SourceKind
from pipeline.importers.file_kinds import is_archive
from pipeline.importers.files import import_file
from pipeline.importers.flickr.api import import_flickr
from pipeline.importers.folders.contents import import_archive, import_folder, import_loose
from pipeline.importers.folders.loose import distinct_sources, is_loose
from pipeline.importers.listings import warn_of_unfound
from pipeline.importers.locations import is_remote, shown_location
from pipeline.importers.options import ImportOptions
from pipeline.importers.report import ImportReport
from pipeline.importers.sources import sources_in
from pipeline.importers.task import FaultyList, ImportTask, UnfoundPicture
from pipeline.importers.uploads import own_folder
from pipeline.library.hierarchies import refresh_hierarchies
from pipeline.library.stored_files import discard_leftovers, discard_unused, uploads_folder
from pipeline.library.upgrading import upgrade
from pipeline.models import Photo, Source, StatementRow


class ImportResults(Struct):
    """It is filled as the import goes, so that one that is cancelled can say what it has done."""

    sources: list[ImportReport] = []
    refused: list[str] = []  # why a location could not be read at all
    refusals: list[Reason] = []  # the same as data

    def refuse(self, cause: object) -> None:
        self.refusals.append(reason := cause_of(cause).with_texts(without_holders))
        self.refused.append(str(reason))


def import_all(options: ImportOptions, results: ImportResults, stage: Callable[[str, float, float], Progress]) -> None:
    """`stage` begins a location, which fills the given part of the work."""
    upgrade()
    # Lists come first, so that no picture is shown before a list has made it private.
    locations = sorted(distinct_sources(options.locations), key=lambda location: not _is_list(Path(location)))
    faulty: list[FaultyList] = []
    unfound: list[UnfoundPicture] = []
    try:
        for number, location in enumerate(locations):
            report = ImportReport(one_line(shown_location(location)))
            progress = stage(report.location, number / len(locations), (number + 1) / len(locations))
            results.sources.append(report)
            try:
                _import(location, ImportTask(options, report, faulty, unfound), progress)
            except Cancelled:
                raise
            except ClassTagError as error:
                results.refuse(error)
                if not report.changed:
                    results.sources.pop()
            _discard_if_spent(Path(location))
    except Cancelled, KeyboardInterrupt:
        refresh_hierarchies()
        raise
    warn_of_unfound(unfound)
    for location in locations:
        _discard_if_unused(Path(location))
    if _tidy_up() and results.sources:
        results.sources[-1].rulings_changed = True


def import_source(location: str, options: ImportOptions, progress: Progress = silent) -> ImportReport:
    """Raises `ClassTagError` if the location cannot be read at all; faults within it go in the report."""
    results = ImportResults()
    import_all(replace(options, locations=options.locations or [location]), results, lambda *stage: progress)
    if results.refused:
        raise ClassTagError(results.refusals[0])
    return results.sources[0]


def _is_list(path: Path) -> bool:
    return bool(path.suffix) and not is_loose(path) and not is_archive(path.name) and not path.is_dir()


def _import(location: str, task: ImportTask, progress: Progress) -> None:
    if is_remote(location):
        task.report.kind = SourceKind.FLICKR_API
        import_flickr(location, task.report, progress)
        return
    try:
        _import_path(Path(location).resolve(strict=True), task, progress)
    except (FileNotFoundError, NotADirectoryError) as error:
        raise ClassTagError(
            because("There is no file or folder {location}. Is its disk mounted?", location=task.report.location)
        ) from error
    except OSError as error:
        if error.errno == errno.ENOSPC:
            raise
        raise ClassTagError(
            because(
                "{location} cannot be read: {error}.", location=task.report.location, error=str(error.strerror or error)
            )
        ) from error


def _import_path(path: Path, task: ImportTask, progress: Progress) -> None:
    if path.is_dir():
        import_folder(path, task, progress)
    elif not path.is_file():
        raise ClassTagError(
            because("{path} is a pipe or a device. Save its content to a file, and import that.", path=str(path))
        )
    elif is_archive(path.name):
        import_archive(path, task, progress)
    elif is_loose(path):
        import_loose(path, task, progress)
    else:
        import_file(path, task, progress)


def _discard_if_spent(path: Path) -> None:
    """An uploaded archive need not be kept twice, nor a damaged upload at all."""
    if path.name.isprintable() and path.parent == own_folder(path.name):
        discard_unused([path.parent])


def _discard_if_unused(path: Path) -> None:
    """A list that was uploaded with pictures, and that says nothing of them, would be reported with them for ever."""
    if path.parent.parent == uploads_folder() and _is_list(path) and not sources_in(path):
        path.unlink(missing_ok=True)


def _tidy_up() -> bool:
    """Says whether rulings changed. It looks at every source, so that the next import does it if this one is killed."""
    used = (Exists(model.objects.filter(source=OuterRef("pk"))) for model in (Photo, StatementRow))
    changed = refresh_hierarchies()
    Source.objects.exclude(kind=SourceKind.VOCABULARY).filter(*(~one for one in used)).delete()
    discard_leftovers()
    return changed
