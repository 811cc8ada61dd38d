"""Turning the hierarchies that came with a source into its rulings."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache

import msgspec

from pipeline.core.categories import Facet
from pipeline.core.keyword_paths import split_facet
from pipeline.core.rulings import Action, Ruling
from pipeline.core.terms import normalise, tag_term
from pipeline.importers.kinds import SourceKind
from pipeline.models import Photo, SiteSettings, Source

_Child = tuple[str, Facet | None]


def refresh_hierarchies() -> bool:
    """Derive the folders' rulings anew from their photos, and say whether any changed.

    A relation counts all of the child's photos for the parent. So a tag that stands in several places, as in
    `Trips|Italy|Beach` and `Trips|Spain|Beach`, goes under the nearest step that they share.
    """
    ancestors: dict[_Child, list[str]] = {}
    children: dict[int, set[_Child]] = defaultdict(set)
    for source_id, facet, path in _public_paths():
        above: list[str] = []
        for tag in path:
            # The calendar already holds a date, and Italy is not part of 2019.
            is_date = calendar_term(tag) is not None
            if tag not in above and (above or is_date):
                ancestors[tag, facet] = [step for step in ancestors.get((tag, facet), above) if step in above]
                if not is_date or (tag == path[-1] and facet != Facet.WHEN):
                    children[source_id].add((tag, facet))
            above += [] if is_date else [tag]
    changed = False
    for source in Source.objects.filter(kind=SourceKind.FOLDER):
        placed = sorted((child for child in children[source.pk] if ancestors[child]), key=str)
        changed |= set_rulings(source, [r for child in placed for r in _placing(*child, ancestors[child][-1])])
    return changed


def set_rulings(source: Source, rulings: Sequence[Ruling]) -> bool:
    plain = msgspec.to_builtins(rulings)
    if plain == source.rulings:
        return False
    with SiteSettings.changing_rulings():
        Source.objects.filter(pk=source.pk).update(rulings=plain)
    return True


def _public_paths() -> Iterator[tuple[int, Facet | None, list[str]]]:
    """Only what a visitor could read off the photos: each path's source, facet and normalised tags."""
    folders = Source.objects.filter(kind=SourceKind.FOLDER)
    photos = Photo.objects.visible(admin=False).filter(source__in=folders).exclude(hierarchy="")
    for source_id, hierarchy, dropped in photos.values_list("source_id", "hierarchy", "edits__dropped").distinct():
        for line in hierarchy.split("\n"):
            facet, path = split_facet(line.split("\t"))
            yield source_id, facet, [tag for tag in map(normalise, path) if tag not in (dropped or ())]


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
