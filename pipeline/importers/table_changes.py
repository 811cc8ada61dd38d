"""What people do to a table between two imports: they number its rows anew, and leave columns out."""

from collections.abc import Sequence, Set
from typing import NamedTuple

from msgspec.structs import replace

from pipeline.core.records import REJECTED, PhotoRecord, description
from pipeline.core.statements import Statement, digest_of
from pipeline.importers.unnamed_rows import name_rows

# A new or changed statement, after the one that it replaces.
Revision = tuple[Statement | None, Statement]
_PRIVACY = {"private", "public"}


class TableOutline(NamedTuple):
    fields: Set[str]  # that it has columns for
    keys: Set[str]  # of all its rows that have one


NO_TABLE = TableOutline(frozenset(), frozenset())


def says_only_privacy(columns: Set[str]) -> bool:
    return bool(columns) and columns <= {"id", *_PRIVACY}


def keep_what_is_unsaid(old: Statement, new: Statement, columns: Set[str]) -> bool:
    """A missing column withdraws no wish for privacy. Says whether that is why the photo stays private."""
    if says_only_privacy(columns):
        new.record, new.picture = replace(old.record, private=new.record.private), old.picture
    rated_anew = "rating" in columns and old.record.rating == REJECTED
    if new.record.private or not old.record.private or columns & _PRIVACY or rated_anew:
        return False
    new.record.private, new.digest = True, 0  # so that the same row with a `no` is a change
    return True


def renumbered(revisions: Sequence[Revision]) -> list[Revision]:
    """If the ids only count the rows, and these have moved, each replaces the one that said the same."""
    changed = [old for old, _ in revisions if old]
    counted = {_content(old.record): old.record.id for old in changed if _is_counted(old.record)}
    if all(counted.get(_content(new.record), new.record.id) == new.record.id for _, new in revisions):
        return list(revisions)
    return matched([new for _, new in revisions], changed)


def matched(rows: Sequence[Statement], earlier: Sequence[Statement]) -> list[Revision]:
    """Each row, after the earlier one that says the same or nearly so, whatever their ids."""
    known, records = {old.record.id: old for old in earlier}, [replace(new.record) for new in rows]
    name_rows(records, [old.record for old in earlier])
    return [(known.get(record.id), new) for record, new in zip(records, rows, strict=True)]


def _is_counted(record: PhotoRecord) -> bool:
    """A row with a picture follows that, and tags alone may really have been swapped."""
    pictured = record.path not in ("", record.title)
    return record.id.isdigit() and not pictured and bool(record.title or record.description or record.url)


def _content(record: PhotoRecord) -> int:
    return digest_of(description(record))
