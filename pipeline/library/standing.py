"""The decisions that stand, kept in memory so that a change reads only the new ones."""

from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property

import msgspec

from pipeline.core.rulings import Ruling
from pipeline.models import Decision


class StandingDecisions:
    def __init__(self, by_number: Mapping[int, list[Ruling]], undos: int = 0) -> None:
        self.by_number = by_number  # each decision's rulings, the oldest first
        self.undos = undos  # how often this process has found that some no longer stand
        self.newest = max(by_number, default=0)

    def refreshed(self) -> StandingDecisions:
        """As they are now. Never call it between a write and its commit, or it would keep what may be rolled back."""
        numbers = list(Decision.objects.standing().values_list("pk", flat=True))
        first_new = next((number for number in numbers if number not in self.by_number), None)
        stored = Decision.objects.filter(pk__gte=first_new).values_list("pk", "rulings") if first_new else ()
        known = {**self.by_number, **{number: msgspec.convert(rulings, list[Ruling]) for number, rulings in stored}}
        undone = not self.by_number.keys() <= set(numbers)
        return StandingDecisions({number: known[number] for number in numbers}, self.undos + undone)

    def rulings(self, without: Iterable[int] = ()) -> list[Ruling]:
        left_out = set(without)
        return [ruling for number, rulings in self.by_number.items() if number not in left_out for ruling in rulings]

    def naming(self, terms: Iterable[str]) -> Iterator[tuple[int, Ruling]]:
        """The rulings that have one of these terms at either end, each after its decision's number."""
        for term in terms:
            yield from self._by_term.get(term, ())

    @cached_property
    def _by_term(self) -> dict[str, list[tuple[int, Ruling]]]:
        by_term: dict[str, list[tuple[int, Ruling]]] = {}
        for number, rulings in self.by_number.items():
            for ruling in rulings:
                for term in (ruling.term, ruling.other) if ruling.other else (ruling.term,):
                    by_term.setdefault(term, []).append((number, ruling))
        return by_term
