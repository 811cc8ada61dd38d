"""Writing one source's records to the library, a batch to a transaction.

A killed import therefore leaves whole photos, which the next finds unchanged; and moderators write between batches.
"""

from collections.abc import Collection, Sequence
from itertools import batched
from pathlib import Path

from msgspec.structs import replace

from pipeline.core.reasons import because
from pipeline.core.records import PhotoRecord
from pipeline.core.source_kinds import FLICKR_KINDS
from pipeline.core.statements import NO_PICTURE, Basis, Outcome, PictureFile, Statement, digest_of
from pipeline.importers.editions import Editions, is_another_list, join_families, meant_by_ids
from pipeline.importers.locations import REPLACED, is_remote, location_of
from pipeline.importers.picture_files import read_picture_file
from pipeline.importers.report import ImportReport
from pipeline.importers.sources import ImportedSource
from pipeline.importers.table_changes import (
    NO_TABLE,
    Revision,
    TableOutline,
    keep_what_is_unsaid,
    matched,
    renumbered,
    says_only_privacy,
)
from pipeline.importers.unnamed_rows import UNNAMED
from pipeline.library import statement_rows
from pipeline.library.statement_rows import StatementStub
from pipeline.library.stored_files import holder_of
from pipeline.library.writing import add_alone, write
from pipeline.models import Source
from pipeline.pictures.originals import NoPicture, original_path

BATCH = 5000


def statement_of(record: PhotoRecord, picture: PictureFile = NO_PICTURE) -> Statement:
    """Takes a checked record, and the path and stamp of the picture that it names."""
    return Statement(0, record, picture, Basis.RECORD, digest_of((record, picture) if picture.path else record))


class RecordWriter:
    def __init__(self, source: ImportedSource, report: ImportReport, table: TableOutline = NO_TABLE) -> None:
        self.source, self._report, self._table = source, report, table
        self._editions, self._compared = Editions(source.name), source.kind in FLICKR_KINDS

    def put(self, statements: Sequence[Statement]) -> None:
        """Add the records, or replace those that have their ids."""
        batch = {statement.record.id: statement for statement in statements}
        stubs = [stub for stub in statement_rows.with_keys(batch) if stub.basis == Basis.RECORD]
        own = self._own(stubs)
        fresh = self._under_other_ids(self._fresh(batch, own), len(batch))
        overwritten = self._is_overwritten(fresh, len(own))
        if self._meet_editions(batch, stubs) or overwritten:
            own = self._own(stubs)
            fresh = self._fresh(batch, own)
        peers = self._peers(stubs)
        apart = [stub for stub in peers if stub.key in own and stub.photo != own[stub.key].photo]
        self._report.count({Outcome.UNCHANGED: [stub.photo for key, stub in own.items() if key not in fresh]})
        if apart:
            self._report.count(write([], regrouped=[stub.photo for stub in apart]))
        if fresh:
            self._keep_what_is_unsaid(fresh)
            self._write(list(fresh.values()), {*own, *(stub.key for stub in peers)})

    def withdraw_all_but(self, keys: Collection[str]) -> None:
        """For a source that has been read in full."""
        stubs = statement_rows.of_source(self.source.id) if self.source.id else []
        self.withdraw([stub for stub in stubs if stub.key not in keys and stub.basis == Basis.RECORD])

    def withdraw(self, stubs: Sequence[StatementStub]) -> None:
        standing = [stub for stub in stubs if not stub.withdrawn]
        for start in range(0, len(standing), BATCH):
            statements = statement_rows.whole(standing[start : start + BATCH])
            self._report.count(write([replace(statement, withdrawn=True) for statement in statements]))

    def _own(self, stubs: Sequence[StatementStub]) -> dict[str, StatementStub]:
        source = self.source.id
        return {stub.key: stub for stub in stubs if stub.source == source}

    def _peers(self, stubs: Sequence[StatementStub]) -> list[StatementStub]:
        related = self.source.relatives()
        return [stub for stub in stubs if stub.source in related]

    def _fresh(self, batch: dict[str, Statement], own: dict[str, StatementStub]) -> dict[str, Revision]:
        """The new and changed statements, with their pictures read."""
        changed = [stub for key, stub in own.items() if stub.digest != batch[key].digest or stub.withdrawn]
        stored = {statement.record.id: statement for statement in statement_rows.whole(changed)}
        fresh = {key: (stored.get(key), new) for key, new in batch.items() if key in stored or key not in own}
        for old, new in fresh.values():
            if old or new.picture.path:
                new.picture, new.photo = self._picture(new.picture, old), old.photo if old else 0
        return fresh

    def _under_other_ids(self, fresh: dict[str, Revision], size: int) -> dict[str, Revision]:
        """A table's rows may have been numbered anew, or be known by another column than before."""
        if not (fresh and self._table.keys and self.source.id):
            return fresh
        # Rows that swap their ids must be written together, and other editions go by the ids too.
        if size == len(self._table.keys) <= BATCH and not self.source.relatives():
            fresh = dict(zip(fresh, renumbered(list(fresh.values())), strict=True))
        if added := [new for old, new in fresh.values() if not old]:
            left = [stub for stub in statement_rows.of_source(self.source.id) if stub.key not in self._table.keys]
            left = [stub for stub in left if self.source.is_same_file or stub.key.startswith(UNNAMED)]
            earlier = statement_rows.whole([stub for stub in left if stub.basis == Basis.RECORD])
            fresh |= {new.record.id: (old, new) for old, new in matched(added, earlier)} if earlier else {}
        for old, new in fresh.values():
            new.photo = old.photo if old else 0
        return fresh

    def _keep_what_is_unsaid(self, fresh: dict[str, Revision]) -> None:
        revisions = fresh.values() if self._table.fields else ()
        if sum(keep_what_is_unsaid(old, new, self._table.fields) for old, new in revisions if old):
            cause = because("it no longer has a column for privacy, so the photos that it had made private stay so")
            self._report.warn(original_path(self.source.location), cause)
        # A record that stays private goes on hiding its picture, also if it no longer names it.
        for old, new in fresh.values():
            if old and new.record.private and not (new.record.path or new.picture.path):
                new.record.path = old.record.path

    def _picture(self, named: PictureFile, old: Statement | None) -> PictureFile:
        """A picture that is out of reach stays as it was last seen."""
        # Release 0.1.0 gave a Flickr export's picture to its record, which names none.
        same_file = old and (named.path == old.picture.path or self.source.kind in FLICKR_KINDS)
        if old and same_file and (not named.stamp or (named.stamp == old.picture.stamp and old.picture.pixels)):
            return old.picture
        try:
            return read_picture_file(named.path) if named.stamp and not named.pixels else named
        except NoPicture as error:
            self._report.warn(original_path(named.path), error)
            return PictureFile(named.path)

    def _is_overwritten(self, fresh: dict[str, Revision], known: int) -> bool:
        """If so, the earlier list's photos are kept, under a source of their own."""
        if self._compared or not known:
            return False
        self._compared = True
        pairs, path = [(old, new) for old, new in fresh.values() if old], original_path(self.source.location)
        uploaded = holder_of(path) is not None
        if self.source.is_same_file or not is_another_list(pairs, known - len(pairs), uploaded=uploaded):
            return False
        self.source.set_aside()
        self._report.warn(path, because("it lists other photos than before, so both sets are kept"))
        for _, new in pairs:
            new.photo = 0
        return True

    def _meet_editions(self, batch: dict[str, Statement], stubs: Sequence[StatementStub]) -> bool:
        """Says whether the source has turned out to be a known one that has moved."""
        if self.source.kind in FLICKR_KINDS:
            return False
        known = {self.source.id, *self.source.relatives()}
        others = [stub for stub in stubs if stub.source not in known]
        if says_only_privacy(self._table.fields) and not self.source.id:
            editions = meant_by_ids(others, len(batch), self.source.name)
        else:
            editions = self._editions.among(others, batch, self._own(stubs))
        editions = [source for source in editions if source.kind not in FLICKR_KINDS]
        moved = next((source for source in editions if self._has_moved_here(source)), None)
        if moved:
            self.source.take_over(moved)
        if copies := [source for source in editions if source != moved]:
            join_families([self.source.saved(), *copies])
        return moved is not None

    def _has_moved_here(self, source: Source) -> bool:
        """An older file is no move, and must not lift what the newer one made private."""
        if self.source.id:
            return False
        location = location_of(source)
        gone = REPLACED in source.location or bool(location and not is_remote(location) and not Path(location).exists())
        return gone and source.kind == self.source.kind and source.written <= self.source.written

    def _write(self, revisions: Sequence[Revision], known: set[str]) -> None:
        source, written = self.source.saved(changed=True).pk, self.source.written
        alone: list[Statement] = []
        others: list[Revision] = []
        for old, new in revisions:
            new.source, new.written = source, written
            if old or new.record.path or new.record.id in known:
                others.append((old, new))
            else:
                alone.append(new)
        if alone:
            self._report.count(add_alone(alone))
        for batch in batched(others, BATCH, strict=False):
            outdated = [old for old, new in batch if old and old.address != new.address]
            self._report.count(write([new for _, new in batch], outdated))
