"""Rows that belong together: those that repeat an id, and the parts of a compound object."""

from collections import defaultdict
from collections.abc import Callable, Sequence

from msgspec.structs import replace

from pipeline.core.reasons import Reason, because
from pipeline.core.records import FIELDS, PhotoRecord, combined

Photos = list[tuple[int, PhotoRecord]]  # with their line numbers


def with_parents_values(photos: Photos, parents: Sequence[str]) -> Photos:
    """A postcard's sides, or an album's pages, are described in the row of the whole."""
    wholes = {record.id: replace(record, url="", path="") for _, record in photos if record.id}
    return [
        (line, _merged([record, wholes[parent]]) if parent in wholes else record)
        for (line, record), parent in zip(photos, parents, strict=True)
    ]


def with_repeats_settled(photos: Photos, warn: Callable[[Reason, int], None]) -> Photos:
    """Rows that share an id are one photo, unless their pictures or their titles differ."""
    groups: dict[tuple[str, int], Photos] = defaultdict(list)
    for line, record in photos:
        groups[record.id, record.classtag_source].append((line, record))
    settled: Photos = []
    for (key, _), rows in groups.items():
        if len(rows) == 1 or not key:
            settled += rows
            continue
        marks = (field for field in ("path", "url", "title") if len({getattr(r, field) for _, r in rows} - {""}) > 1)
        mark = next(marks, None)
        if mark:
            warn(
                because(
                    "the id {key} is repeated with another {mark}, so both photos are kept", key=f"{key!r}", mark=mark
                ),
                rows[1][0],
            )
        alike: dict[str, Photos] = defaultdict(list)
        for line, record in rows:
            alike[getattr(record, mark) if mark else ""].append((line, record))
        settled += [_as_one(same, f"{key} {value[-200:]}".strip(), warn) for value, same in alike.items()]
    return settled


def _as_one(rows: Photos, key: str, warn: Callable[[Reason, int], None]) -> tuple[int, PhotoRecord]:
    whole = _merged([record for _, record in reversed(rows)])
    whole.id, whole.tags = key, [tag for _, record in rows for tag in record.tags]
    texts = [name for name in FIELDS if isinstance(getattr(whole, name), str | float)]
    if any(getattr(record, name) not in ("", None, getattr(whole, name)) for _, record in rows for name in texts):
        warn(
            because("the id {id} is repeated with other values, of which the later stand", id=f"{rows[0][1].id!r}"),
            rows[-1][0],
        )
    return rows[0][0], whole


def _merged(records: Sequence[PhotoRecord]) -> PhotoRecord:
    first = records[0]
    path = next((record.path for record in records if record.path), "")
    return replace(combined(records), id=first.id, path=path, classtag_source=first.classtag_source)
