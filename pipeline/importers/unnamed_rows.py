"""Keys for the rows of a table that has no ids: a row is known by what it says, wherever it is sorted to."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from pipeline.core.records import PhotoRecord, description
from pipeline.core.statements import digest_of
from pipeline.importers.comparing import likeness
from pipeline.library import statement_rows
from pipeline.library.statement_rows import StatementStub

UNNAMED = "row "
_COMMON = 50  # rows; a fact that more share tells nothing


def unnamed_in(source: int | None) -> list[StatementStub]:
    return [stub for stub in statement_rows.of_source(source) if stub.key.startswith(UNNAMED)] if source else []


def unnamed_like(rows: Sequence[PhotoRecord]) -> list[StatementStub]:
    """Those of the table that has most of these rows already, and of which they may be a corrected copy."""
    sources = Counter(stub.source for stub in statement_rows.with_keys({_new_id(row, set()) for row in rows}))
    return unnamed_in(max(sources, key=sources.__getitem__, default=None))


def name_rows(rows: Sequence[PhotoRecord], known: Sequence[PhotoRecord]) -> set[str]:
    """Give each row the id of the known row that it is, or else a new one. Returns the ids of the rows that are gone.

    No row is taken for changed or gone unless most are recognised, as the table may be another of the same name.
    """
    left = {record.id: record for record in known}
    found = dict(_identical(rows, left, private=True))
    found |= _identical(rows, left, private=False, besides=set(found))
    similar = dict(_similar(rows, left, set(found)))
    same_table = 2 * (len(found) + len(similar)) > min(len(rows), len(known))
    taken = {record.id for record in known}
    for number, row in enumerate(rows):
        row.id = found.get(number) or (similar.get(number) if same_table else None) or _new_id(row, taken)
    return set(left) if same_table else set()


def _identical(
    rows: Sequence[PhotoRecord], left: dict[str, PhotoRecord], *, private: bool, besides: set[int] | None = None
) -> Iterator[tuple[int, str]]:
    def content(record: PhotoRecord) -> int:
        return digest_of(replace(description(record), private=private and record.private))

    waiting = defaultdict(list)
    for key in sorted(left, reverse=True):
        waiting[content(left[key])].append(key)
    for number, row in enumerate(rows):
        if number not in (besides or ()) and (keys := waiting.get(content(row))):
            yield number, left.pop(keys.pop()).id


def _similar(rows: Sequence[PhotoRecord], left: dict[str, PhotoRecord], besides: set[int]) -> Iterator[tuple[int, str]]:
    """The closest pairs first."""
    having = defaultdict(list)
    for key, record in left.items():
        for fact in _facts(record):
            having[fact].append(key)
    pairs = []
    for number, row in enumerate(rows):
        facts = () if number in besides else _facts(row)
        for key in {key for fact in facts if len(having[fact]) <= _COMMON for key in having[fact]}:
            same, different = likeness(row, left[key])
            if same >= max(different, 1):
                pairs.append((different - same, -len(_facts(left[key]).intersection(facts)), key, number))
    for _, _, key, number in sorted(pairs):
        if key in left and number not in besides:
            besides.add(number)
            yield number, left.pop(key).id


def _facts(record: PhotoRecord) -> set[str]:
    return {record.title, record.description, record.taken, *record.tags} - {""}


def _new_id(row: PhotoRecord, taken: set[str]) -> str:
    first = key = f"{UNNAMED}{digest_of(description(row)) % 2**40:010x}"
    repeat = 1
    while key in taken:
        repeat += 1
        key = f"{first}-{repeat}"
    taken.add(key)
    return key
