"""A record that cannot be read may say that its picture is private. So it is, until the record has been read."""

import re
from collections.abc import Iterable
from pathlib import Path
from posixpath import basename

from pipeline.core.errors import ClassTagError
from pipeline.core.progress import silent
from pipeline.core.reasons import because
from pipeline.core.records import MAX_ID, PhotoRecord
from pipeline.core.source_kinds import SourceKind
from pipeline.core.statements import Basis, PictureFile, Statement, stem_of
from pipeline.importers.file_kinds import is_picture
from pipeline.importers.report import ImportReport
from pipeline.importers.sources import ImportedSource, sources_in
from pipeline.importers.streams import lines, plain_suffix
from pipeline.importers.tables.sheets import EXCEL, read_sheets
from pipeline.importers.task import FaultyList, ImportTask
from pipeline.library import statement_rows
from pipeline.library.statement_rows import StatementStub
from pipeline.library.writing import write
from pipeline.pictures.originals import original_path, stored_location

_WORD = re.compile(r"[\w.-]+", re.ASCII)
_ESCAPE = re.compile(r"\\u[0-9a-fA-F]{4}")
_CAUSE = because("it is private until the record that names it can be read")


def note_faults(path: Path, named: set[str] | None, task: ImportTask) -> None:
    """Call it after reading a list, with the stems of the pictures that it did name; None if it had no fault."""
    held = statement_rows.unread(sources_in(path))
    if named is not None:
        words = {word for text in _texts(path) for word in _WORD.findall(_ESCAPE.sub(" ", text).lower())}
        task.faulty.append(faulty := FaultyList(path, words, named, bare=not any(map(is_picture, words))))
        known = (stub.path for stub in statement_rows.in_folder(str(path.parent)) if stub.is_file)
        hide_mentioned(faulty, known, task.report)
        held = [stub for stub in held if not _is_mentioned(stub.path, faulty)]
    release(held, task.report)


def hide_mentioned(faulty: FaultyList, pictures: Iterable[str], report: ImportReport) -> None:
    """Takes stored paths."""
    if not (mentioned := [path for path in pictures if _is_mentioned(path, faulty)]):
        return
    kind = SourceKind.JSON_LINES if "json" in plain_suffix(faulty.path) else SourceKind.TABLE
    source = ImportedSource(kind, stored_location(faulty.path)).saved()
    records = [PhotoRecord(id=f"unread {path}"[-MAX_ID:], private=True) for path in mentioned]
    pairs = zip(records, map(PictureFile, mentioned), strict=True)
    report.count(write([Statement(source.pk, record, picture, Basis.UNREAD) for record, picture in pairs]))
    for path in mentioned:
        report.warn(original_path(path), _CAUSE)


def release(held: list[StatementStub], report: ImportReport) -> None:
    if held:
        report.count(write([], statement_rows.whole(held)))


def _is_mentioned(path: str, faulty: FaultyList) -> bool:
    """By the last plain word of its name, which any encoding leaves as it is."""
    words = _WORD.findall(stem_of(path) if faulty.bare else basename(path).lower())
    return bool(words) and words[-1] in faulty.words and stem_of(path) not in faulty.named


def _texts(path: Path) -> list[str]:
    unheard = ImportReport("")
    try:
        if plain_suffix(path) in EXCEL:
            return [cell for sheet in read_sheets(path, unheard) for _, row in sheet.rows for cell in row]
        return [line.replace(b"\0", b"").decode("latin-1") for _, line in lines(path, unheard, silent)]
    except ClassTagError, OSError:
        return []
