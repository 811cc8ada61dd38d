"""Each export by its name."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from pipeline.exporters.formats import encoded
from pipeline.exporters.learned import ArticleRow, RelationRow, TagRow, article_rows, relation_rows, tag_rows
from pipeline.exporters.photos import all_photos, photo_lines, photos_with
from pipeline.exporters.sidecars import PlannedSidecar, Written, sidecars, write_sidecars
from pipeline.exporters.vocabulary import lightroom_lines, skos_lines
from pipeline.index.filters import Tagged
from pipeline.library.serving import current
from pipeline.models import SiteSettings


def export(what: str, format: Any, tags: Sequence[str], *, admin: bool, folder: Path | None = None) -> Iterator[bytes]:
    """`folder` is where the export will be kept, if that is known."""
    if what == "photos":
        return photo_lines(_photos(tags, admin), format, admin=admin, paths=admin, folder=folder)
    if what == "articles":
        return encoded(article_rows(SiteSettings.load()), ArticleRow, format)
    served = current()
    catalogue = served.tree.catalogue(admin).without_seen
    if what == "tags":
        return encoded(tag_rows(catalogue), TagRow, format)
    if what == "relations":
        return encoded(relation_rows(catalogue), RelationRow, format)
    return map(str.encode, skos_lines(catalogue) if format == "skos" else lightroom_lines(catalogue))


def export_sidecars(folder: Path, tags: Sequence[str], *, admin: bool, replace: bool = False) -> Written:
    return write_sidecars(planned_sidecars(tags, admin=admin), folder, replace=replace)


def planned_sidecars(tags: Sequence[str], *, admin: bool) -> Iterator[PlannedSidecar]:
    return sidecars(_photos(tags, admin), current().tree.catalogue(admin).without_seen, admin=admin)


def _photos(tags: Sequence[str], admin: bool) -> Iterator[Any]:
    if not tags:
        return all_photos(admin=admin)
    tagged = current().tree.catalogue(admin).without_seen.select(map(Tagged, tags))
    return photos_with(sorted(tagged.ids().tolist()), admin=admin)
