"""Importing a file that lists photos, whatever its format."""

import gc
import time
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence, Set
from contextlib import contextmanager
from pathlib import Path

from pipeline.core.cleaning import storable
from pipeline.core.reasons import Reason, because
from pipeline.core.records import PhotoRecord
from pipeline.core.source_kinds import SourceKind
from pipeline.core.statements import NO_PICTURE, Statement, stem_of
from pipeline.importers.checks import checked
from pipeline.importers.implied_pictures import NearbyPictures, implied_picture
from pipeline.importers.locations import PART
from pipeline.importers.picture_files import MAX_PATH, PictureFinder
from pipeline.importers.records import BATCH, RecordWriter, statement_of
from pipeline.importers.report import BadRecord
from pipeline.importers.sources import ImportedSource
from pipeline.importers.table_changes import NO_TABLE, TableOutline
from pipeline.importers.task import ImportTask, UnfoundPicture
from pipeline.importers.unnamed_rows import UNNAMED, name_rows, unnamed_in, unnamed_like
from pipeline.library import photo_rows, statement_rows
from pipeline.pictures.originals import stored_location

# Ids in no order change a page of the index each, and a commit writes every changed page; so batches grow.
_LARGEST_BATCH = 40_000
_BATCH_TEXT = 16 * 2**20
_MOST_UNFOUND = 100_000


@contextmanager
def _collecting_seldom() -> Iterator[None]:
    """A batch is many small lists with no cycles, and searching them for garbage would take a fifth of the time."""
    usual = gc.get_threshold()
    gc.set_threshold(25 * _LARGEST_BATCH)
    try:
        yield
    finally:
        gc.set_threshold(*usual)


class ListImport:
    """A file may hold several sources, as our exports and the sheets of a workbook do. Each is a part."""

    def __init__(self, path: Path, kind: SourceKind, task: ImportTask) -> None:
        self._path, self._kind, self._task, self._report = path, kind, task, task.report
        self._finder, self._written = PictureFinder(path.parent), min(path.stat().st_mtime_ns, time.time_ns())
        self._nearby, self._untagged_table = NearbyPictures(path.parent), False
        self._writers: dict[int, RecordWriter] = {}
        self._batches: dict[int, dict[str, Statement]] = defaultdict(dict)
        self._unnamed: dict[int, list[PhotoRecord]] = defaultdict(list)
        self._unfound: list[tuple[int, int, str, Reason]] = []
        self._keys: dict[int, set[str]] = defaultdict(set)
        self._line, self._skipped_before = 0, self._report.skipped
        self._tables: dict[int, TableOutline] = {}
        self.named: set[str] = set()  # the stems of the pictures that its records name

    @property
    def is_whole(self) -> bool:
        return self._report.skipped == self._skipped_before

    @_collecting_seldom()
    def take_table(self, rows: Iterable[tuple[int, PhotoRecord]], fields: Set[str]) -> None:
        """`fields` are those that it has columns for."""
        records, keys = list(rows), defaultdict(set)
        for _, record in records:
            keys[record.classtag_source].add(record.id)
        self._tables = {part: TableOutline(fields, keys[part] - {""}) for part in keys}
        self._untagged_table = not fields & {"tags", "hierarchy", "path", "url"}
        self.take(records)

    @_collecting_seldom()
    def take(self, records: Iterable[tuple[int, PhotoRecord]]) -> None:
        """Takes the file's records with their line numbers."""
        count, text, size = 0, 0, BATCH
        for self._line, record in records:
            try:
                self._add(record)
            except BadRecord as error:
                self._report.skip(self._path, error, self._line)
            count, text = count + 1, text + 10 * len(record.tags) + len(record.title) + len(record.description)
            if count == size or text > _BATCH_TEXT:
                self._flush()
                count, text, size = 0, 0, min(2 * size, _LARGEST_BATCH)
        self._flush()
        for part, rows in self._unnamed.items():
            self._put_unnamed(part, rows)
        for part, writer in self._writers.items():
            writer.source.remember(self._task.options)
            if self._task.options.drop_missing and self.is_whole:
                writer.withdraw_all_but(self._keys[part])

    def _warn(self, cause: Reason) -> None:
        self._report.warn(self._path, cause, self._line)

    def _add(self, record: PhotoRecord) -> None:
        part, record.classtag_source = record.classtag_source, 0
        if not record.id and self._kind == SourceKind.TABLE:
            record.id = UNNAMED
            self._unnamed[part].append(checked(record, self._warn))
            self._imply_picture(record)
            return
        checked(record, self._warn)
        picture, batch = NO_PICTURE, self._batches[part]
        if record.path:
            name = self._finder.decoded(record.path)
            picture, record.path = self._finder.find(name), storable(name[-MAX_PATH:]).strip()
            self.named.add(stem_of(record.path))
            if not picture.stamp:
                shown = f"{name!r:.80}"
                cause = (
                    because("the picture {name} is not there", name=shown)
                    if picture.path
                    else because("the picture {name} is outside the imported folder, and was left out", name=shown)
                )
                self._unfound.append((part, self._line, record.id, cause))
        else:
            self._imply_picture(record)
        if earlier := batch.get(record.id):
            self._warn(
                because("the id {id} is repeated, and this record replaces the earlier one", id=f"{record.id!r}")
            )
            record.private |= earlier.record.private
        batch[record.id] = statement_of(record, picture)

    def _imply_picture(self, record: PhotoRecord) -> None:
        record.path = implied_picture(record, self._nearby, untagged_table=self._untagged_table)[-MAX_PATH:]

    def _flush(self) -> None:
        for part, batch in self._batches.items():
            self._put(part, list(batch.values()))
        for part, line, key, cause in self._unfound:
            if len(self._task.unfound) < _MOST_UNFOUND:
                source = self._writer(part).source.id or 0
                self._task.unfound.append(UnfoundPicture(self._report, self._path, line, source, key, cause))
            else:
                self._report.warn(self._path, cause, line)
        self._batches.clear()
        self._unfound.clear()

    def _put(self, part: int, statements: Sequence[Statement]) -> None:
        self._writer(part).put(statements)
        if self._task.options.drop_missing:
            self._keys[part].update(statement.record.id for statement in statements)

    def _put_unnamed(self, part: int, rows: Sequence[PhotoRecord]) -> None:
        writer = self._writer(part)
        stubs = unnamed_in(writer.source.id)
        gone = name_rows(rows, [statement.record for statement in statement_rows.whole(stubs or unnamed_like(rows))])
        for start in range(0, len(rows), BATCH):
            self._put(part, list(map(statement_of, rows[start : start + BATCH])))
        if self.is_whole:
            writer.withdraw([stub for stub in stubs if stub.key in gone])

    def _writer(self, part: int) -> RecordWriter:
        if part not in self._writers:
            location = stored_location(self._path) + (f"{PART}{part}" if part else "")
            source = ImportedSource(self._kind, location, "", self._written)
            self._writers[part] = RecordWriter(source, self._report, self._tables.get(part, NO_TABLE))
        return self._writers[part]


def warn_of_unfound(unfound: Sequence[UnfoundPicture]) -> None:
    """Call it last: a picture that is not beside its list may have been found elsewhere in the library since."""
    files = statement_rows.with_keys({picture.key for picture in unfound})
    photos = photo_rows.load({stub.photo for stub in files})
    found = {(stub.source, stub.key) for stub in files if photos[stub.photo].picture.path not in ("", stub.path)}
    for picture in unfound:
        if (picture.source, picture.key) not in found:
            picture.report.warn(picture.path, picture.cause, picture.line)
