"""Recognising a list that is another edition of a known one, and one that only has a known one's name.

An equal id alone proves nothing, as many files number their photos from 1.
"""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from statistics import fmean

from django.db.models import Q

from pipeline.core.statements import Statement
from pipeline.importers.comparing import is_edition, strangeness
from pipeline.library import statement_rows
from pipeline.library.statement_rows import StatementStub
from pipeline.models import Source

_BEYOND_CHANCE = 20
_SAMPLE = 100


class Editions:
    """A source is an edition when most equal ids are plainly the same photos, and too many for that to be chance."""

    def __init__(self) -> None:
        self._seen = 0
        self._shared: Counter[int] = Counter()
        self._alike: dict[int, float] = defaultdict(float)

    def among(self, others: Sequence[StatementStub], batch: Mapping[str, Statement]) -> list[Source]:
        """Takes the records of unrelated sources that have the ids of the next batch."""
        self._seen += len(batch)
        by_source = defaultdict(list)
        for stub in others:
            by_source[stub.source].append(stub)
        for source, stubs in by_source.items():
            sample = statement_rows.whole(stubs[:: len(stubs) // _SAMPLE + 1])
            self._shared[source] += len(stubs)
            self._alike[source] += len(stubs) * fmean(is_edition(one, batch[one.record.id]) for one in sample)
        likely = [source for source in by_source if 2 * self._alike[source] > self._shared[source]]
        return [source for source in Source.objects.filter(pk__in=likely).order_by("pk") if self._is_proven(source)]

    def _is_proven(self, source: Source) -> bool:
        alike = round(self._alike[source.pk])
        if alike >= _BEYOND_CHANCE or 2 * alike >= self._seen:
            return True
        return not (source.photos.all()[2 * alike :].exists() or source.statements.all()[2 * alike :].exists())


def join_families(sources: Sequence[Source]) -> None:
    families = {source.family for source in sources}
    Source.objects.filter(Q(pk__in=families) | Q(copy_of__in=families)).update(copy_of=min(families))


def is_another_list(pairs: Sequence[tuple[Statement, Statement]], unchanged: int, *, uploaded: bool) -> bool:
    """Whether a file has been overwritten by a list of other photos, given its old and new records for the same ids.

    New tags and nothing else may be a correction. It takes many to say otherwise of a file that is edited in place,
    and only two of an upload, whose name is all that ties it to the earlier one.
    """
    grades = [strangeness(old, new) for old, new in pairs]
    plain, likely = sum(grade > 1 for grade in grades), sum(grade > 0 for grade in grades)
    most = (len(pairs) + unchanged) / 2
    return plain > most or (likely > most and likely >= (2 if uploaded else _BEYOND_CHANCE))
