"""Turning users' keyword paths into rulings."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache

from pipeline.core.categories import Facet
from pipeline.core.keyword_paths import split_facet
from pipeline.core.rulings import Action, Ruling
from pipeline.core.terms import normalise, tag_term

_Child = tuple[str, Facet | None]


def path_rulings(paths: Mapping[int, Sequence[list[str]]]) -> dict[int, list[Ruling]]:
    """Takes and gives them by source.

    A relation counts all of the child's photos for the parent. So a tag that stands in several places, as in
    `Trips|Italy|Beach` and `Trips|Spain|Beach`, goes under the nearest step that they share.
    """
    ancestors: dict[_Child, list[str]] = {}
    children: dict[int, set[_Child]] = defaultdict(set)
    for whole, source in sorted((path, pk) for pk in paths for path in paths[pk]):
        facet, steps = split_facet(whole)
        path = list(map(normalise, steps))
        above: list[str] = []
        for tag in path:
            # The calendar already holds a date, and Italy is not part of 2019.
            is_date = calendar_term(tag) is not None
            if tag not in above and (above or is_date):
                ancestors[tag, facet] = [step for step in ancestors.get((tag, facet), above) if step in above]
                if not is_date or (tag == path[-1] and facet != Facet.WHEN):
                    children[source].add((tag, facet))
            above += [] if is_date else [tag]
    placed = {source: sorted((one for one in children[source] if ancestors[one]), key=str) for source in paths}
    return {pk: [r for child in placed[pk] for r in _placing(*child, ancestors[child][-1])] for pk in paths}


def _placing(tag: str, facet: Facet | None, parent: str) -> Iterator[Ruling]:
    if date := calendar_term(tag):
        # Or every photo taken in 2019 would be under `holidays|sylt|2019`.
        yield Ruling(Action.SPLIT, tag_term(tag), date)
    yield Ruling(Action.APPROVE, tag_term(tag), tag_term(parent), facet)


@lru_cache(10_000)
def calendar_term(tag: str) -> str | None:
    from pipeline.ontology.dates import named_date  # slow to load, and most imports have no hierarchies

    path = named_date("".join(filter(str.isalnum, tag)))
    return path.seeds[0].term if path else None
