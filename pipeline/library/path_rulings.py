"""Turning users' keyword paths into rulings."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache

from pipeline.core.categories import Category, Facet
from pipeline.core.keyword_paths import root_category, root_label, split_facet
from pipeline.core.rulings import Action, Ruling
from pipeline.core.terms import normalise, tag_term

_Child = tuple[str, Facet | None]


def path_rulings(paths: Mapping[int, Sequence[list[str]]]) -> dict[int, list[Ruling]]:
    """Takes and gives them by source.

    A relation counts all of the child's photos for the parent. So a tag that stands in several places, as in
    `Trips|Italy|Beach` and `Trips|Spain|Beach`, goes under the nearest step that they share, and is kept out of the
    others. Each photo is still found under its own steps, which are among its tags.
    """
    places: dict[_Child, list[list[str]]] = defaultdict(list)
    children: dict[int, set[_Child]] = defaultdict(set)
    roots: dict[int, dict[str, None]] = defaultdict(dict)
    people: dict[str, bool] = {}
    for whole, source in sorted((path, pk) for pk in paths for path in paths[pk]):
        facet, steps = split_facet(whole)
        path = list(map(normalise, steps))
        if not facet:
            roots[source][steps[0]] = None
        for tag in path:
            people[tag] = people.get(tag, True) and tag == path[-1] and root_category(steps[0]) == Category.PERSON
        above: list[str] = []
        for tag in path:
            # The calendar already holds a date, and Italy is not part of 2019.
            is_date = calendar_term(tag) is not None
            if tag not in above and (above or is_date):
                places[tag, facet].append(above)
                if not is_date or (tag == path[-1] and facet != Facet.WHEN):
                    children[source].add((tag, facet))
            above = above if is_date else [*above, tag]
    rulings: dict[int, list[Ruling]] = {}
    for source in paths:
        rulings[source] = [ruling for root in roots[source] for ruling in root_rulings(root)]
        for tag, facet in sorted(children[source], key=str):
            rulings[source] += _placing(tag, facet, places[tag, facet])
            if people[tag]:  # `People|Victoria` is no place
                rulings[source].append(Ruling(Action.CATEGORISE, tag_term(tag), category=Category.PERSON))
    return rulings


def root_rulings(root: str) -> Iterator[Ruling]:
    term = tag_term(normalise(root))
    if category := root_category(root):
        yield Ruling(Action.CATEGORISE, term, category=category)
    if (label := root_label(root)) != root:
        yield Ruling(Action.RENAME, term, label=label)


def _placing(tag: str, facet: Facet | None, places: list[list[str]]) -> Iterator[Ruling]:
    """`places` has the steps above the tag, in each path that it stands in."""
    shared = [step for step in places[0] if all(step in above for above in places)]
    date = calendar_term(tag)
    if shared:
        if date:  # or every photo taken in 2019 would be under `holidays|sylt|2019`
            yield Ruling(Action.SPLIT, tag_term(tag), date)
        yield Ruling(Action.APPROVE, tag_term(tag), tag_term(shared[-1]), facet)
    # `Animals|Heron` beside `Animals|Birds|Heron` is one place, given more or less fully.
    steps = {step for above in places for step in above}
    if not date and not any(steps.issubset(above) for above in places):
        for step in sorted(steps.difference(shared)):
            yield Ruling(Action.REJECT, tag_term(tag), tag_term(step))


@lru_cache(10_000)
def calendar_term(tag: str) -> str | None:
    from pipeline.ontology.dates import named_date  # slow to load, and most imports have no hierarchies

    path = named_date("".join(filter(str.isalnum, tag)))
    return path.seeds[0].term if path else None
