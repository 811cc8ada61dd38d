"""Keeping each source's rulings in line with the keyword paths that a visitor could read off its photos."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

import msgspec
from django.db import transaction

from pipeline.core.rulings import Ruling
from pipeline.core.source_kinds import SourceKind
from pipeline.library.merging import MergedPhoto
from pipeline.library.path_rulings import path_rulings
from pipeline.models import SiteSettings, Source
from pipeline.models.columns import PACKED


def note_paths(before: Iterable[MergedPhoto], after: Iterable[MergedPhoto]) -> None:
    """Call it in the transaction that changes these photos. Only the loss of a path needs a look at the others."""
    old, new = _public_paths(before), _public_paths(after)
    for source in Source.objects.filter(pk__in={*old, *new}, paths__isnull=False).only("paths"):
        known = set(map(tuple, source.paths or ()))
        if old[source.pk] - new[source.pk]:
            Source.objects.filter(pk=source.pk).update(paths=None)
        elif new[source.pk] - known:
            Source.objects.filter(pk=source.pk).update(paths=sorted(known | new[source.pk]))


@transaction.atomic
def refresh_hierarchies() -> bool:
    """Derive the rulings anew from the paths, and say whether any changed."""
    SiteSettings.objects.select_for_update().get_or_create(pk=1)
    sources = list(Source.objects.exclude(kind=SourceKind.VOCABULARY))
    for source in sources:
        if source.paths is None:
            stored = source.photos.visible(admin=False).exclude(hierarchy="").values_list("hierarchy", flat=True)
            paths = {tuple(path) for text in stored.distinct() for path in PACKED["hierarchy"].unpack(text)}
            source.paths = sorted(map(list, paths))
            source.save(update_fields=["paths"])
    rulings = path_rulings({source.pk: source.paths or [] for source in sources})
    return sum(set_rulings(source, rulings[source.pk]) for source in sources) > 0


def set_rulings(source: Source, rulings: Sequence[Ruling]) -> bool:
    plain = msgspec.to_builtins(rulings)
    if plain == source.rulings:
        return False
    with SiteSettings.changing_rulings():
        Source.objects.filter(pk=source.pk).update(rulings=plain)
    return True


def _public_paths(photos: Iterable[MergedPhoto]) -> dict[int, set[tuple[str, ...]]]:
    paths: dict[int, set[tuple[str, ...]]] = defaultdict(set)
    for photo in photos:
        if photo.record.hierarchy and not (photo.removed or photo.record.private):
            paths[photo.source].update(map(tuple, photo.record.hierarchy))
    return paths
