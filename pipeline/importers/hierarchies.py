"""Turning the hierarchies that came with a source into its rulings."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

import msgspec
from django.db.models import Count

from pipeline.categories import Facet
from pipeline.importers.kinds import Kind
from pipeline.models import SiteSettings, Source
from pipeline.rulings import Action, Ruling
from pipeline.terms import normalise, tag_term

MAX_DEPTH = 50
# Our own exports put each tree under one of these.
FACET_HEADINGS = {facet.title(): facet for facet in Facet}


def split_facet(path: list[str]) -> tuple[Facet | None, list[str]]:
    facet = FACET_HEADINGS.get(path[0]) if len(path) > 1 else None
    return facet, path[1:] if facet else path


def refresh_hierarchies() -> bool:
    """Derive the folders' rulings anew from their photos, and say whether any changed."""
    return any([set_rulings(source, _rulings(source)) for source in Source.objects.filter(kind=Kind.FOLDER)])  # noqa: C419


def set_rulings(source: Source, rulings: Sequence[Ruling]) -> bool:
    plain = msgspec.to_builtins(rulings)
    if plain == source.rulings:
        return False
    with SiteSettings.changing_rulings():
        Source.objects.filter(pk=source.pk).update(rulings=plain)
    return True


def _rulings(source: Source) -> list[Ruling]:
    """Only what a visitor could read off the public photos. Of a tag's parents, the commonest is taken."""
    photos = source.photos.visible(admin=False).exclude(hierarchy="")
    steps: Counter[Ruling] = Counter()
    for hierarchy, dropped, count in photos.values_list("hierarchy", "edits__dropped").annotate(Count("id")):
        for line in hierarchy.split("\n"):
            facet, path = split_facet(line.split("\t"))
            terms = [tag_term(tag) for tag in map(normalise, path) if tag not in (dropped or ())]
            steps.update({Ruling(Action.APPROVE, b, a, facet): count for a, b in pairwise(terms) if a != b})
    chosen: dict[tuple[str, str], Ruling] = {}
    for ruling in sorted(steps, key=lambda ruling: (-steps[ruling], ruling.other)):
        chosen.setdefault((ruling.term, ruling.facet or ""), ruling)
    return [chosen[child] for child in sorted(chosen)]
