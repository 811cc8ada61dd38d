"""Importing one source, of a kind told from its location."""

from pathlib import Path

from pipeline.errors import ClassTagError
from pipeline.importers.jsonlines import read_jsonlines
from pipeline.importers.kinds import Kind
from pipeline.importers.listings import import_listing
from pipeline.importers.options import ImportOptions
from pipeline.importers.report import ImportReport
from pipeline.progress import Progress, silent


def import_source(location: str, options: ImportOptions, progress: Progress = silent) -> ImportReport:
    path = Path(location).resolve()
    if path.is_dir():
        path /= "photos.jsonl"
    if not path.exists():
        raise ClassTagError(f"There is no file or folder {path}.")
    report = ImportReport(location, Kind.JSON_LINES)
    import_listing(path, Kind.JSON_LINES, read_jsonlines(path, report, progress), report)
    return report
