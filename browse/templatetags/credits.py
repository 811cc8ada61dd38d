"""Notices that the sources of photos ask for."""

from weakref import WeakKeyDictionary

from django import template

from browse.visit import Visit
from pipeline.core.source_kinds import SourceKind
from pipeline.index.catalogue import Catalogue
from pipeline.models import Source

register = template.Library()
# Any change to the photos brings a new catalogue, so the database is asked once for each.
_known: WeakKeyDictionary[Catalogue, bool] = WeakKeyDictionary()


@register.filter
def has_photos_from_flickrs_api(visit: Visit | str) -> bool:
    if not isinstance(visit, Visit):
        return False
    if visit.catalogue not in _known:
        _known[visit.catalogue] = Source.objects.filter(kind=SourceKind.FLICKR_API).exists()
    return _known[visit.catalogue]
