"""Bringing the library into line with a folder's pictures, reading only the files that have changed."""

import os
from collections.abc import Callable, Sequence
from pathlib import Path

from msgspec.structs import replace

from pipeline.core.folders import data_folder
from pipeline.core.progress import Progress
from pipeline.core.source_kinds import SourceKind
from pipeline.core.statements import Basis, Outcome, Statement, folded
from pipeline.importers.folders.moves import Moves
from pipeline.importers.folders.reading import read_shot
from pipeline.importers.folders.shots import Shot
from pipeline.importers.locations import LOOSE
from pipeline.importers.report import BadRecord, ImportReport
from pipeline.importers.sources import ImportedSource
from pipeline.library import statement_rows
from pipeline.library.statement_rows import StatementStub
from pipeline.library.stored_files import holder_of, uploads_folder
from pipeline.library.writing import write
from pipeline.models import Source
from pipeline.pictures.originals import original_path, stored_location, stored_path

_BATCH = 500


class FolderSync:
    """A picture is known by its file, so a folder can be imported alone, with its parent or by another name."""

    def __init__(self, root: Path, shots: Sequence[Shot], report: ImportReport, name: str = "", *, whole: bool) -> None:
        """Without `whole` only some of its files are meant, and importing their source again must not take the rest."""
        self._report, self._moves, data, holder = report, Moves(), str(data_folder()), holder_of(root)
        above = [stored_location(folder) for folder in (root, *root.parents) if holder_of(folder) == holder]
        top = Source.objects.filter(kind=SourceKind.FOLDER, location__in=above).order_by("location").first()
        folder = original_path(top.location) if top else root
        location = stored_location(folder) + ("" if whole or top or holder else LOOSE)
        self._source = ImportedSource(SourceKind.FOLDER, location, name or folder.name)
        self._inside, self._is_uploads = str(folder).rstrip(os.sep) + os.sep, root.parent == uploads_folder()
        self.shots = {stored_path(shot.picture.path, data): shot for shot in shots}
        if whole:
            self.stubs = statement_rows.in_folder(str(root))
        else:
            raw = [stored_path(shot.raw.path, data) for shot in shots if shot.raw]
            self.stubs = statement_rows.stubs_with("path", [*self.shots, *raw])
        # Withdrawn statements come first, so that the others win their paths.
        files = sorted((stub for stub in self.stubs if stub.is_file), key=lambda stub: not stub.withdrawn)
        self._known = {stub.path: stub for stub in files}
        self._absent = [stub for path, stub in self._known.items() if path not in self.shots]
        self._pair_converted_files()

    def read(self, progress: Progress) -> None:
        changed, displacing = self._changed(), []
        earlier: dict[str, Statement] = {}
        for start in range(0, len(changed), _BATCH):
            batch = changed[start : start + _BATCH]
            known = {path: self._known[path] for path, _ in batch if path in self._known}
            stored = {statement.address: statement for statement in statement_rows.whole(known.values())}
            old = {path: stored[stub.address] for path, stub in known.items() if stub.address in stored}
            ready = []
            for done, (path, digest) in enumerate(batch, start):
                progress(done / len(changed))
                if not (new := self._read(path, digest, old.get(path))):
                    continue
                # Files may have swapped names, so those in known places are written together, last.
                if path in old and old[path].picture.fingerprint != new.picture.fingerprint:
                    displacing.append(new)
                    earlier[path] = old[path]
                else:
                    ready.append(new)
            self._write(ready, old)
        self._write(displacing, earlier)

    def drop_absent(self, is_deleted: Callable[[Path], bool]) -> None:
        """Withdraw the statements of the pictures that `read` did not meet, unless they are only out of reach."""
        absent = [stub for stub in self._absent if not stub.withdrawn and stub.address not in self._moves.replaced]
        dropped = [stub for stub in absent if is_deleted(original_path(stub.path))]
        for start in range(0, len(dropped), _BATCH):
            statements = statement_rows.whole(dropped[start : start + _BATCH])
            self._report.count(write([replace(statement, withdrawn=True) for statement in statements]))
        self._report.missing += len(absent) - len(dropped)

    def awaiting(self) -> list[StatementStub]:
        """Of the pictures that need a service's record, those that came without it."""
        stubs = statement_rows.stubs_with("path", [path for path, shot in self.shots.items() if shot.needs_record])
        return [stub for stub in stubs if stub.basis == Basis.AWAITING]

    def _pair_converted_files(self) -> None:
        """A photo passes from a file to another of the same stem, as from a raw file to the JPEG made from it."""
        absent = {folded(stub.path).rpartition(".")[0]: stub for stub in self._absent}
        for path in self.shots.keys() - self._known.keys() if absent else ():
            if (stem := folded(path).rpartition(".")[0]) in absent:
                self._known[path] = absent.pop(stem)

    def _changed(self) -> list[tuple[str, int]]:
        """Each picture's stored path, and the digest of its files."""
        changed, unchanged, source = [], [], self._source.id
        for path, shot in self.shots.items():
            try:
                known, digest = self._known.get(path), shot.digest()
            except OSError as error:
                self._report.skip(shot.picture.path, error.strerror)
                continue
            if known and (known.digest, known.source, known.withdrawn) == (digest, source, False):
                unchanged.append(known.photo)
            else:
                changed.append((path, digest))
        self._report.count({Outcome.UNCHANGED: unchanged})
        return changed

    def _read(self, path: str, digest: int, old: Statement | None) -> Statement | None:
        shot, warnings = self.shots[path], self._report.warnings
        try:
            new = read_shot(shot, path, shot.picture.path.removeprefix(self._inside), self._report)
        except BadRecord as error:
            self._report.skip(shot.picture.path, error)
            if self._is_uploads and path not in self._known:  # or it would be reported with every later upload
                Path(shot.picture).unlink(missing_ok=True)
            return None
        new.digest = digest
        # A damaged or half-written file has not withdrawn its wish for privacy.
        new.record.private |= bool(old and old.record.private and self._report.warnings > warnings)
        return new

    def _write(self, batch: Sequence[Statement], earlier: dict[str, Statement]) -> None:
        if batch:
            source = self._source.saved().pk
            for statement in batch:
                statement.source = source
            self._report.count(write(*self._moves.follow(batch, earlier)))
