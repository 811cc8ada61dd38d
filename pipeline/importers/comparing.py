"""Whether two records, which have the same id or none, are of the same photo."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from pipeline.core.records import PhotoRecord, description
from pipeline.core.statements import Statement, stem_of
from pipeline.core.terms import normalise

# What few photos share, unlike an owner or a licence.
_TELLING = ("title", "description", "taken", "lat", "url", "page_url")


class Likeness(NamedTuple):
    """Of the telling facts that both records give."""

    same: int
    different: int


def likeness(one: PhotoRecord, other: PhotoRecord) -> Likeness:
    verdicts = [a == b for name in _TELLING if (a := getattr(one, name)) and (b := getattr(other, name))]
    if one.path and other.path:
        same_picture = stem_of(one.path) == stem_of(other.path)
        # A title that stands for a path may be no picture's name.
        if same_picture or (one.path != one.title and other.path != other.title):
            verdicts.append(same_picture)
    if one.tags and other.tags:
        verdicts.append(2 * len(_shared_tags(one, other)) >= min(len(one.tags), len(other.tags)))
    return Likeness(sum(verdicts), len(verdicts) - sum(verdicts))


def is_edition(one: Statement, other: Statement, usual: set[str], *, named_alike: bool) -> bool:
    """Whether one is plainly a copy or a correction of the other. Their files may be `named_alike`."""
    if _pictures_differ(one, other):
        return False
    ours, theirs = one.record, other.record
    same, different = likeness(_without(usual, ours), _without(usual, theirs))
    if description(ours) == description(theirs) and not different:
        return True
    pictured = ours.path and ours.path == theirs.path and (one.picture.fingerprint or other.picture.fingerprint)
    if named_alike and pictured and same >= different:
        return True
    related = not ours.tags or not theirs.tags or bool(_shared_tags(ours, theirs))
    return related and (_same_address(ours, theirs) or (same >= 2 and same > different))


def usual_facts(records: Sequence[PhotoRecord]) -> set[str]:
    """The tags and dates that most of a list's photos have, and that therefore tell none apart."""
    counts = Counter(fact for record in records for fact in (record.taken, *record.tags))
    return {fact for fact, count in counts.items() if count > max(1, len(records) / 2)}


def strangeness(one: Statement, other: Statement, usual: set[str]) -> int:
    """Above 0 if there is more to say against their being of one photo than for it."""
    if _same_address(one.record, other.record) or (one.picture.pixels and one.picture.pixels == other.picture.pixels):
        return 0
    same, different = likeness(_without(usual, one.record), _without(usual, other.record))
    return different - same + _pictures_differ(one, other)


def _without(usual: set[str], record: PhotoRecord) -> PhotoRecord:
    tags = [tag for tag in record.tags if tag not in usual]
    return replace(record, tags=tags or record.tags, taken="" if record.taken in usual else record.taken)


def _pictures_differ(one: Statement, other: Statement) -> bool:
    return len({one.picture.fingerprint, other.picture.fingerprint} - {""}) > 1


def _same_address(one: PhotoRecord, other: PhotoRecord) -> bool:
    return bool(one.url and one.url == other.url) or bool(one.page_url and one.page_url == other.page_url)


def _shared_tags(one: PhotoRecord, other: PhotoRecord) -> set[str]:
    return set(map(normalise, one.tags)).intersection(map(normalise, other.tags))
