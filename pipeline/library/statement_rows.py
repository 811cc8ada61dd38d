"""Finding, reading and writing stored statements, including those that only their photo's row holds."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from posixpath import basename
from typing import Any, NamedTuple

import msgspec
from msgspec.structs import replace

from pipeline.core.source_kinds import SourceKind
from pipeline.core.statements import Basis, Statement, stem_of
from pipeline.library import photo_rows
from pipeline.library.bulk_rows import delete_rows, insert_rows, rows_starting, rows_with
from pipeline.library.merging import MergedPhoto, Sources
from pipeline.models import Source, StatementRow
from pipeline.pictures.originals import stored_prefixes

_TABLE = StatementRow._meta.db_table
_COLUMNS = ("photo_id", "source_id", "key", "digest", "basis", "withdrawn", "path", "fingerprint", "name", "body")
_SOUGHT = "?"
_encode, _decode = msgspec.json.Encoder().encode, msgspec.json.Decoder(Statement).decode


class StatementStub(NamedTuple):
    """Enough of a statement to tell whether it has changed."""

    photo: int
    source: int
    key: str
    digest: int
    basis: int = Basis.RECORD
    withdrawn: bool = False
    path: str = ""

    @property
    def address(self) -> tuple[int, str]:
        return self.source, self.key

    @property
    def is_file(self) -> bool:
        return Basis.RECORD < self.basis < Basis.UNREAD


_STUB = _COLUMNS[: len(StatementStub._fields)]


def all_sources() -> Sources:
    return Source.objects.defer("options", "paths", "rulings").in_bulk()


def with_keys(keys: Collection[str]) -> list[StatementStub]:
    """Of any source."""
    stubs = stubs_with("key", keys)
    spelled_out = {stub.photo for stub in stubs}
    photos = rows_with(photo_rows.TABLE, "key", keys, ("id", *_STUB[1:4]))
    return stubs + [StatementStub(*row) for row in photos if row[0] not in spelled_out]


def stubs_with(column: str, values: Collection[str]) -> list[StatementStub]:
    return list(map(StatementStub._make, rows_with(_TABLE, column, values, _STUB)))


def in_folder(folder: str) -> list[StatementStub]:
    """Those whose pictures are anywhere below a folder on disk."""
    rows = (row for prefix in stored_prefixes(folder) for row in rows_starting(_TABLE, "path", prefix, _STUB))
    return list(map(StatementStub._make, rows))


def of_source(source: int) -> list[StatementStub]:
    stubs = list(map(StatementStub._make, rows_with(_TABLE, "source_id", [source], _STUB)))
    spelled_out = {stub.photo for stub in stubs}
    photos = rows_with(photo_rows.TABLE, "source_id", [source], ("id", *_STUB[1:4]))
    return stubs + [StatementStub(*row) for row in photos if row[0] not in spelled_out]


def unread(sources: Sequence[Source]) -> list[StatementStub]:
    rows = StatementRow.objects.filter(source__in=sources, basis=Basis.UNREAD).values_list(*_STUB)
    return list(map(StatementStub._make, rows))


def namesakes(statements: Sequence[Statement]) -> list[StatementStub]:
    """The records that may seek these files, and the files that these records may seek."""
    names = {name for name in map(_name, statements) if name}
    return stubs_with("name", {name[1:] if name.startswith(_SOUGHT) else _SOUGHT + name for name in names})


def whole(stubs: Collection[StatementStub]) -> list[Statement]:
    wanted = {stub.address for stub in stubs}
    found = of_photos(photo_rows.load({stub.photo for stub in stubs}), all_sources()) if stubs else {}
    return [statement for statements in found.values() for statement in statements if statement.address in wanted]


def of_photos(photos: Mapping[int, MergedPhoto], sources: Sources) -> dict[int, list[Statement]]:
    found = defaultdict(list)
    for pk, body in rows_with(_TABLE, "photo_id", photos.keys(), ("photo_id", "body")):
        statement = _decode(body)
        statement.photo = pk
        found[pk].append(statement)
    return {pk: found.get(pk) or [_held_by(pk, photo, sources[photo.source])] for pk, photo in photos.items()}


def needs_rows(statements: Sequence[Statement], photo: MergedPhoto) -> bool:
    """Whether they say more than their photo's own row."""
    first = statements[0]
    pictured = first.picture.path or first.record.path
    return bool(len(statements) > 1 or photo.edits or first.withdrawn or first.upgraded or pictured)


def store(statements: Mapping[int, Sequence[Statement]], replacing: Iterable[int]) -> None:
    """Takes the statements of each photo, and the photos whose stored statements are to go."""
    delete_rows(_TABLE, "photo_id", replacing)
    insert_rows(_TABLE, _COLUMNS, [_row(pk, one) for pk, group in statements.items() for one in group])


def _row(pk: int, statement: Statement) -> tuple[Any, ...]:
    body, picture = _encode(replace(statement, photo=0)).decode(), statement.picture
    state = statement.digest, int(statement.basis), statement.withdrawn
    return pk, *statement.address, *state, picture.path, picture.fingerprint, _name(statement), body


def _name(statement: Statement) -> str:
    if statement.is_file:
        return stem_of(statement.record.id).lstrip(_SOUGHT)
    return _SOUGHT + stem_of(statement.record.path).lstrip(_SOUGHT) if statement.seeks_picture else ""


def _held_by(pk: int, photo: MergedPhoto, source: Source) -> Statement:
    """The statement that a photo's row holds. Only a row from release 0.1.0 may hold one with a picture."""
    statement = Statement(source.pk, photo.record, photo.picture, digest=photo.digest, written=source.written, photo=pk)
    if source.kind == SourceKind.FOLDER:
        statement.basis, statement.withdrawn = Basis.PICTURE, photo.removed and not photo.picture.stamp
    elif path := photo.picture.path:
        key = photo.record.id
        statement.record = replace(photo.record, path=key if path.endswith(f"/{key}") else basename(path))
    return statement
