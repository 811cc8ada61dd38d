"""Random walks through a library, as visitors take them. Every step is one question for the engines."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import StrEnum
from random import Random

from pipeline.core.categories import Facet
from pipeline.index.catalogue import Catalogue
from pipeline.index.filters import WORLD, AnyOf, Area, Dates, Filter, Not, Under
from pipeline.index.results import ConceptCount
from pipeline.index.selection import Selection

VALUES, PAGE = 10, 60  # listed in each facet, and photos on the first page
_LONGEST_WALK = 6
_BROAD = 0.01  # of the library
_FEW = 20  # photos, at which a visitor stops narrowing


class StepKind(StrEnum):
    BROAD = "broad"
    NARROW = "narrow"
    ANY_OF = "any-of"
    NOT = "not"
    DATES = "date range"
    AREA = "map area"


@dataclass(frozen=True)
class WalkStep:
    kind: StepKind = StepKind.BROAD  # of the click that led here
    all_of: tuple[tuple[str, ...], ...] = ()  # one term of each group must hold
    none_of: tuple[str, ...] = ()
    dates: Dates | None = None
    area: Area | None = None
    opened: tuple[str | None, ...] = (None,) * len(Facet)  # whose children each facet lists

    def filters(self) -> list[Filter]:
        chosen = [Under(group[0]) if len(group) == 1 else AnyOf(tuple(map(Under, group))) for group in self.all_of]
        ranges: list[Filter] = [one for one in (self.dates, self.area) if one]
        return [*chosen, *(Not(Under(term)) for term in self.none_of), *ranges]


def steps(catalogue: Catalogue, count: int, seed: int) -> list[WalkStep]:
    """Distinct steps, none of which is empty. A small library may have fewer than `count`."""
    random = Random(seed)
    found: dict[WalkStep, None] = {}
    for _ in range(count * 4):
        if len(found) < count:
            found |= dict.fromkeys(_walk(catalogue, random))
    return list(found)[:count]


def _walk(catalogue: Catalogue, random: Random) -> Iterator[WalkStep]:
    step, selection = WalkStep(), catalogue.select()
    everything = selection.count
    for _ in range(_LONGEST_WALK):
        click = random.choices([_narrow, _any_of, _exclude, _drag_dates, _zoom], [6, 1, 1, 1, 1])[0]
        following = click(step, selection, random)
        if following and (narrowed := catalogue.select(following.filters())).count:
            step, selection = following, narrowed
            broad = step.kind == StepKind.NARROW and selection.count >= _BROAD * everything
            yield replace(step, kind=StepKind.BROAD) if broad else step
            if selection.count < _FEW:
                return


def _listed(step: WalkStep, selection: Selection, random: Random) -> tuple[int, list[ConceptCount]]:
    facet = random.randrange(len(Facet))
    return facet, selection.branch(list(Facet)[facet], step.opened[facet], limit=VALUES).values


def _narrow(step: WalkStep, selection: Selection, random: Random) -> WalkStep | None:
    facet, values = _listed(step, selection, random)
    if not values:
        return None
    term = random.choices(values, [value.count**0.5 for value in values])[0].concept.id
    kept = (group for group in step.all_of if group != (step.opened[facet],))
    opened = (*step.opened[:facet], term, *step.opened[facet + 1 :])
    return replace(step, kind=StepKind.NARROW, all_of=(*kept, (term,)), opened=opened)


def _any_of(step: WalkStep, selection: Selection, random: Random) -> WalkStep | None:
    terms = [value.concept.id for value in _listed(step, selection, random)[1]]
    if len(terms) < 3:
        return None
    return replace(step, kind=StepKind.ANY_OF, all_of=(*step.all_of, tuple(random.sample(terms, random.randint(2, 3)))))


def _exclude(step: WalkStep, selection: Selection, random: Random) -> WalkStep | None:
    terms = [value.concept.id for value in _listed(step, selection, random)[1]]
    return replace(step, kind=StepKind.NOT, none_of=(*step.none_of, random.choice(terms))) if terms else None


def _drag_dates(step: WalkStep, selection: Selection, random: Random) -> WalkStep | None:
    """Some years, or some months of one."""
    bars = selection.timeline(max_bars=0).bars
    if not bars:
        return None
    year = random.choices(bars, [bar.count for bar in bars])[0].dates.start
    month = random.randint(1, 10)
    years = Dates(year, year + random.randrange(4) * 1_00_00)
    months = Dates(year + month * 1_00, year + (month + random.randrange(3)) * 1_00)
    return replace(step, kind=StepKind.DATES, dates=random.choice([years, months]))


def _zoom(step: WalkStep, selection: Selection, random: Random) -> WalkStep | None:
    clusters = selection.clusters(step.area or WORLD, across=random.choice([8, 32, 128]))
    if not clusters:
        return None
    return replace(step, kind=StepKind.AREA, area=random.choices(clusters, [one.count for one in clusters])[0].area)
