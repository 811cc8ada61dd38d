"""The files in a folder that describe photos, and which of its pictures they speak for."""

import re
from collections.abc import Sequence
from pathlib import Path

from pipeline.core.errors import ClassTagError
from pipeline.core.progress import Progress, silent
from pipeline.importers.files import JSON_LINES, TABLES, kind_of
from pipeline.importers.flickr.account import RECORD_NAME, import_records
from pipeline.importers.flickr.pictures import ids_in, join_pictures
from pipeline.importers.folders.scanning import Folder
from pipeline.importers.kinds import SourceKind
from pipeline.importers.report import ImportReport
from pipeline.importers.streams import lines, plain_suffix, read_text
from pipeline.importers.tables.sheets import EXCEL, read_sheets
from pipeline.importers.vocabularies.lightroom import looks_like_keywords
from pipeline.library import bulk_rows
from pipeline.models import Photo, Source
from pipeline.models.library import PhotoQuerySet
from pipeline.pictures.originals import original_path, stored_location

_WORD = re.compile(r"[\w.-]+", re.ASCII)
_ESCAPE = re.compile(r"\\u[0-9a-fA-F]{4}")


def belongs(path: Path, *, beside_pictures: bool) -> bool:
    """Whether a file met in a folder is meant to be imported with it, as notes and accounts are not."""
    suffix = plain_suffix(path)
    if beside_pictures and suffix in TABLES:
        return any(sheet.columns.keys() & {"path", "url"} for sheet in read_sheets(path, ImportReport("")))
    if beside_pictures:
        return suffix in JSON_LINES
    if suffix == ".txt" and kind_of(path) == SourceKind.VOCABULARY:
        return looks_like_keywords(read_text(path))
    return kind_of(path) is not None


def mentioned_in(faulty: Sequence[Path], folders: Sequence[Folder]) -> set[str]:
    """The pictures whose names appear in these files. A record that could not be read may say that one is private."""
    words = {word for path in faulty for text in _texts(path) for word in _WORD.findall(_ESCAPE.sub(" ", text))}
    pictures = (file for folder in folders for file in folder.pictures) if words else ()
    return {file.path for file in pictures if _WORD.findall(file.name)[-1] in words}


def _texts(path: Path) -> list[str]:
    unheard = ImportReport("")
    try:
        if plain_suffix(path) in EXCEL:
            return [cell for sheet in read_sheets(path, unheard) for _, row in sheet.rows for cell in row]
        return [line.replace(b"\0", b"").decode("latin-1") for _, line in lines(path, unheard, silent)]
    except (ClassTagError, OSError):
        return []


def import_flickr_export(folders: Sequence[Folder], report: ImportReport, progress: Progress) -> set[str]:
    """Returns the paths of the pictures that belong to one, even to a record that cannot be read."""
    records = {m[1]: file for folder in folders for n, file in folder.json.items() if (m := RECORD_NAME.fullmatch(n))}
    if not records and not Source.objects.filter(kind=SourceKind.FLICKR_EXPORT).exists():
        return set()
    pictures = [Path(file) for folder in folders for file in folder.pictures if ids_in(file.name)]
    if records:
        report.kind = report.kind or SourceKind.FLICKR_EXPORT
        import_records(list(records.values()), report, progress)
        pictures += [original_path(photo.path) for photo in bulk_rows.of_kind(SourceKind.FOLDER)]
    unread = {str(picture) for picture in pictures if not records.keys().isdisjoint(ids_in(picture.name))}
    return join_pictures(pictures, report, progress) | unread


def named_by_records(root: Path) -> set[str]:
    paths = described().filter(path__startswith=stored_location(root)).values_list("path", flat=True)
    return {str(original_path(path)) for path in paths}


def described() -> PhotoQuerySet:
    """The photos that have a picture, and came from a record."""
    return Photo.objects.filter(source__in=Source.objects.exclude(kind=SourceKind.FOLDER)).exclude(path="")
