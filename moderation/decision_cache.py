"""Who has said what about each term, kept in memory so that a key press reads only the newest decisions."""

import threading
from collections.abc import Iterable, Iterator
from functools import lru_cache
from pathlib import Path

import msgspec
from msgspec import Struct

from pipeline.core.rulings import Ruling
from pipeline.models import Decision

_reading = threading.Lock()


class Entry(Struct, frozen=True, gc=False):
    ruling: Ruling
    decision: int


class DecisionCache:
    """The standing decisions. It only grows: an undo starts a new one."""

    def __init__(self) -> None:
        self.entries: list[Entry] = []
        self.newest = 0
        self._by_term: dict[str, list[Entry]] = {}

    def naming(self, terms: Iterable[str]) -> Iterator[Entry]:
        """The rulings that have one of these terms at either end."""
        for term in terms:
            yield from self._by_term.get(term, ())

    def catch_up(self) -> None:
        # Deciders take turns, so decisions are committed in the order of their keys.
        for decision, rulings in Decision.objects.standing().filter(pk__gt=self.newest).values_list("pk", "rulings"):
            for ruling in msgspec.convert(rulings, list[Ruling]):
                entry = Entry(ruling, decision)
                self.entries.append(entry)
                for term in {ruling.term, ruling.other} - {""}:
                    self._by_term.setdefault(term, []).append(entry)
            self.newest = decision


def current_decisions(snapshot: Path) -> DecisionCache:
    """Call it before a transaction writes, or it would remember decisions that may yet be rolled back."""
    with _reading:
        decisions = _cache(snapshot, Decision.objects.filter(undone_at__isnull=False).count())
        decisions.catch_up()
    return decisions


@lru_cache(maxsize=1)
def _cache(snapshot: Path, undone: int) -> DecisionCache:
    return DecisionCache()
