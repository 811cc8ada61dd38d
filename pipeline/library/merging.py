"""The one function that makes a photo of its statements and edits, whatever order they arrived in."""

from collections.abc import Mapping, Sequence
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from pipeline.core.records import FIELDS, FieldType, PhotoRecord, combined
from pipeline.core.source_kinds import FLICKR_KINDS, SourceKind
from pipeline.core.statements import NO_PICTURE, Basis, PictureFile, Statement
from pipeline.library.edits import Edit, applied
from pipeline.models import Source

Sources = Mapping[int, Source]

_LISTS = [name for name, kind in FIELDS.items() if kind in (FieldType.NAMES, FieldType.PATHS)]
# An owner's export has the tags as typed, and the API is newer than the data set.
_FLICKR_ORDER: dict[str, int] = {SourceKind.FLICKR_EXPORT: 1, SourceKind.FLICKR_API: 2, SourceKind.YFCC: 3}


class MergedPhoto(Struct, gc=False):
    """The columns of a `Photo`, light enough to be made by the million."""

    source: int
    record: PhotoRecord
    digest: int = 0
    picture: PictureFile = NO_PICTURE
    removed: bool = False
    withdrawn: bool = False
    edits: list[Edit] = []


def merged(statements: Sequence[Statement], edits: Sequence[Edit], sources: Sources) -> MergedPhoto:
    """Edits outrank records, and records outrank files. Lists add up; any other field is the first that is given."""
    ordered = sorted(statements, key=lambda statement: precedence(statement, sources))
    standing = [statement for statement in ordered if statement.stands]
    leader, grounds = ordered[0], grounds_for_privacy(statements, sources)
    record = leader.record if len(standing) < 2 else combined(_records(standing, sources))
    private, removed, kept = bool(grounds), False, []
    for edit in edits:
        record = applied(edit, record)
        if edit.private is not None:
            private = edit.private or not grounds.issubset(edit.overruled)
        if edit.removed is not None:
            removed = edit.removed
        # A ground that has gone and comes again is a new wish for privacy.
        kept.append(replace(edit, overruled=sorted(grounds.intersection(edit.overruled))) if edit.overruled else edit)
    record = replace(record, id=leader.record.id, path="", private=private)
    picture = replace(_picture(standing or ordered), pixels="", header="")
    return MergedPhoto(leader.source, record, leader.digest, picture, removed or not standing, not standing, kept)


def precedence(statement: Statement, sources: Sources) -> tuple[Any, ...]:
    """Made of what the files themselves hold, so that it does not depend on the order of imports."""
    source, record = sources[statement.source], statement.record
    if statement.is_file:
        # Takeout has a picture once in its year and again in each album.
        return statement.withdrawn, statement.basis, bool(record.albums), record.id, source.pk
    flickr = _FLICKR_ORDER.get(source.kind, 0)
    return statement.withdrawn, statement.basis, flickr, source.name, -statement.written, record.id, source.pk


def grounds_for_privacy(statements: Sequence[Statement], sources: Sources) -> set[str]:
    """Any statement can make a photo private. An admin who shows it sets aside these grounds, and no later ones."""
    grounds: set[str] = set()
    for statement in statements:
        grounds.update(statement.shared_grounds)
        if statement.record.private:
            grounds.add(f"private {statement.source} {statement.record.id}")
        if statement.withheld:
            grounds.add("withheld")
        if statement.basis == Basis.AWAITING and not any(_is_from_a_service(one, sources) for one in statements):
            grounds.add("awaiting")
    return grounds


def _is_from_a_service(statement: Statement, sources: Sources) -> bool:
    return statement.stands and (statement.basis == Basis.TAKEOUT or sources[statement.source].kind in FLICKR_KINDS)


def _records(statements: Sequence[Statement], sources: Sources) -> list[PhotoRecord]:
    """Editions of one record speak as one."""
    editions: dict[object, list[Statement]] = {}
    for statement in statements:
        same = statement.address if statement.is_file else (sources[statement.source].family, statement.record.id, 0)
        editions.setdefault(same, []).append(statement)
    return [_newest(group, sources) if len(group) > 1 else group[0].record for group in editions.values()]


def _newest(editions: Sequence[Statement], sources: Sources) -> PhotoRecord:
    """A table may lack columns, so older editions fill its gaps. Any other record is whole."""

    def recency(statement: Statement) -> tuple[int, int, str]:
        source = sources[statement.source]
        return -_FLICKR_ORDER.get(source.kind, 0), statement.written, source.name

    newest, *older = sorted(editions, key=recency, reverse=True)
    if sources[newest.source].kind != SourceKind.TABLE:
        return newest.record
    records = [statement.record for statement in (newest, *older)]
    lists: dict[str, Any] = {name: next(filter(None, (getattr(one, name) for one in records)), []) for name in _LISTS}
    return replace(combined(records), **lists)


def _picture(ordered: Sequence[Statement]) -> PictureFile:
    """A folder knows its files better than a record does, which may have been read long ago."""
    pictures = [statement.picture for statement in ordered if statement.picture.path]
    files = [statement.picture for statement in ordered if statement.is_file]
    named = (file for file in files if file.path == pictures[0].path)
    return next(iter([*named, *files, *(one for one in pictures if one.stamp), *pictures]), NO_PICTURE)
