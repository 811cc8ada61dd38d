"""Recognising a list that is another edition of a known one, and one that only has a known one's name.

An equal id alone proves nothing, as many files number their photos from 1.
"""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from statistics import fmean

from django.db.models import Q

from pipeline.core.errors import ClassTagError
from pipeline.core.reasons import because
from pipeline.core.statements import Statement
from pipeline.importers.comparing import is_edition, strangeness, usual_facts
from pipeline.library import statement_rows
from pipeline.library.statement_rows import StatementStub
from pipeline.models import Source

_BEYOND_CHANCE = 20
_SAMPLE = 100


class Editions:
    """A source is an edition when most equal ids are plainly the same photos, and too many for that to be chance."""

    def __init__(self, name: str) -> None:
        self._name, self._seen = name, 0
        self._shared: Counter[int] = Counter()
        self._alike: dict[int, float] = defaultdict(float)

    def among(
        self, others: Sequence[StatementStub], batch: Mapping[str, Statement], own: Mapping[str, StatementStub]
    ) -> list[Source]:
        """Takes the records that have the ids of the next batch: unrelated sources', and its own source's."""
        self._seen += len(batch)
        by_source = defaultdict(list)
        for stub in others:
            by_source[stub.source].append(stub)
        for source, stubs in by_source.items():
            sample = statement_rows.whole(stubs[:: len(stubs) // _SAMPLE + 1])
            self._shared[source] += len(stubs)
            # The pictures of unchanged records have not been read again.
            keys = (one.record.id for one in sample if one.record.id in own)
            unchanged = statement_rows.whole([own[key] for key in keys if own[key].digest == batch[key].digest])
            stored = {one.record.id: one for one in unchanged}
            usual = usual_facts([one.record for one in sample])
            named_alike = Source.objects.filter(pk=source, name=self._name).exists()
            pairs = ((one, stored.get(one.record.id) or batch[one.record.id]) for one in sample)
            self._alike[source] += len(stubs) * fmean(
                is_edition(*pair, usual, named_alike=named_alike) for pair in pairs
            )
        likely = [source for source in by_source if 2 * self._alike[source] > self._shared[source]]
        return [source for source in Source.objects.filter(pk__in=likely).order_by("pk") if self._is_proven(source)]

    def _is_proven(self, source: Source) -> bool:
        alike = round(self._alike[source.pk])
        if alike >= _BEYOND_CHANCE or 2 * alike >= self._seen:
            return True
        return not (source.photos.all()[2 * alike :].exists() or source.statements.all()[2 * alike :].exists())


def meant_by_ids(others: Sequence[StatementStub], count: int, name: str) -> list[Source]:
    """A table of nothing but ids and privacy corrects the source that has most of its `count` ids."""
    shared = Counter(stub.source for stub in others)
    sources = list(Source.objects.filter(pk__in=[pk for pk in shared if 2 * shared[pk] > count]).order_by("pk"))
    sources = [source for source in sources if source.name == name] or sources
    if len({source.family for source in sources}) > 1:
        names = ", ".join(source.name for source in sources)
        raise ClassTagError(
            because(
                "{name} has ids of several sources: {names}. Add its column to the one that it means.",
                name=name,
                names=f"{names:.300}",
            )
        )
    return sources


def join_families(sources: Sequence[Source]) -> None:
    families = {source.family for source in sources}
    Source.objects.filter(Q(pk__in=families) | Q(copy_of__in=families)).update(copy_of=min(families))


def is_another_list(pairs: Sequence[tuple[Statement, Statement]], unchanged: int, *, uploaded: bool) -> bool:
    """Whether a file has been overwritten by a list of other photos, given its old and new records for the same ids.

    New tags and nothing else may be a correction. It takes many to say otherwise of a file that is edited in place,
    and only two of an upload, whose name is all that ties it to the earlier one.
    """
    usual = usual_facts([old.record for old, _ in pairs])
    grades = [strangeness(old, new, usual) for old, new in pairs]
    plain, likely = sum(grade > 1 for grade in grades), sum(grade > 0 for grade in grades)
    most = (len(pairs) + unchanged) / 2
    return plain > most or (likely > most and likely >= (2 if uploaded else _BEYOND_CHANCE))
