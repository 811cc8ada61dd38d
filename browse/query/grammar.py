"""The search's grammar, from a list of operators and filters to a selection's filters.

    search  = clause*                        all must hold
    clause  = item ("or" item)*
    item    = ("not" | "-") item | "(" search ")" | filter

As in speech, `not a or b` excludes both. `-a or b` and `not a or not b` are read to the letter.
"""

from collections import deque
from collections.abc import Iterable
from dataclasses import dataclass
from enum import Enum, auto

from django.utils.translation import gettext

from browse.query.logic import DEEPEST_NESTING, all_of, any_of, conjuncts, negation
from browse.query.typed_dates import overlap
from pipeline.index.filters import Dates, Filter


class Role(Enum):
    OR = auto()
    NOT = auto()
    MINUS = auto()
    OPEN = auto()
    CLOSE = auto()
    FILLER = auto()


@dataclass(frozen=True)
class Operator:
    role: Role
    text: str


@dataclass(frozen=True)
class Parse:
    filters: list[Filter]
    skipped: list[str]  # fillers, and operators with nothing to act on


def parse(tokens: Iterable[Operator | Filter]) -> Parse:
    """Raises `ValueError` if brackets nest too deeply."""
    parser = _Parser(tokens)
    return Parse(parser.search(depth=0), parser.skipped)


def _with_one_step_of_dates(filters: list[Filter]) -> list[Filter]:
    """`since 2010 until 2015` is what both share. No photo is of both `2010 and 2015`, so that means either."""
    dates = [each for each in filters if isinstance(each, Dates)]
    if len(dates) < 2:
        return filters
    step = overlap(dates) or any_of(dates)
    return list(dict.fromkeys(step if isinstance(each, Dates) else each for each in filters))


class _Parser:
    def __init__(self, tokens: Iterable[Operator | Filter]) -> None:
        self.skipped: list[str] = []
        self._rest: deque[Operator | Filter] = deque()
        for token in tokens:
            if isinstance(token, Operator) and token.role == Role.FILLER:
                self.skipped.append(token.text)
            else:
                self._rest.append(token)

    def search(self, depth: int) -> list[Filter]:
        if depth > DEEPEST_NESTING:
            raise ValueError(gettext("Brackets can nest {count} deep.").format(count=DEEPEST_NESTING))
        filters: list[Filter] = []
        while self._rest and not (depth and self._take(Role.CLOSE)):
            if stray := self._take(Role.OR, Role.CLOSE):
                self.skipped.append(stray.text)
            elif (clause := self._clause(depth)) is not None:
                filters += conjuncts(clause)
        return _with_one_step_of_dates(filters)

    def _clause(self, depth: int) -> Filter | None:
        spoken_not = self._at(Role.NOT)
        if (first := self._item(depth)) is None:
            return None
        others = []
        while joint := self._take(Role.OR):
            spoken_not = spoken_not and not self._at(Role.NOT, Role.MINUS)
            if (other := self._item(depth)) is None:
                self.skipped.append(joint.text)
            else:
                others.append(other)
        return all_of([first, *map(negation, others)]) if spoken_not else any_of([first, *others])

    def _item(self, depth: int) -> Filter | None:
        negations = list(iter(lambda: self._take(Role.NOT, Role.MINUS), None))
        item: Filter | None = None
        if self._take(Role.OPEN):
            item = all_of(inner) if (inner := self.search(depth + 1)) else None
        elif self._rest and not isinstance(following := self._rest[0], Operator):
            self._rest.popleft()
            item = following
        if item is None:
            self.skipped += [each.text for each in negations]
            return None
        return negation(item) if len(negations) % 2 else item

    def _at(self, *roles: Role) -> bool:
        return bool(self._rest) and isinstance(self._rest[0], Operator) and self._rest[0].role in roles

    def _take(self, *roles: Role) -> Operator | None:
        taken = self._rest.popleft() if self._at(*roles) else None
        return taken if isinstance(taken, Operator) else None
