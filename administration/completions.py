"""What is offered while an admin types a tag or a place."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from pipeline.core.terms import normalise
from pipeline.index.catalogue import Catalogue
from pipeline.index.results import Node
from pipeline.knowledge.gazetteer import gazetteer
from pipeline.knowledge.places import Level, Place
from pipeline.models import Photo

_OFFERED = 8
_MOST_READ = 10_000  # photos


@dataclass(frozen=True)
class Completion:
    value: str  # what goes into the field
    label: str
    context: str = ""
    count: int | None = None


def tags_to_add(catalogue: Catalogue, typed: str) -> list[Completion]:
    """Concepts of the trees, each as the tag that its photos most often carry."""
    found = catalogue.select().suggest(typed, _OFFERED) if typed else []
    return [
        Completion(_usual_tag(catalogue, each.concept), each.concept.label, _path(catalogue, each.concept), each.count)
        for each in found
    ]


def tags_to_remove(photos: Sequence[int], typed: str) -> list[Completion]:
    """The commonest tags of these very photos. Of very many photos only some are read, and no count is given."""
    stored = Photo.objects.filter(pk__in=photos[:_MOST_READ]).values_list("tags", flat=True)
    typings = Counter(tag for tags in stored for tag in tags.split("\n") if tag)
    counts, spellings = Counter[str](), dict[str, str]()
    for tag, count in typings.most_common():
        if normalise(typed) in (name := normalise(tag)):
            counts[spellings.setdefault(name, tag)] += count
    exact = len(photos) <= _MOST_READ
    return [Completion(tag, tag, count=count if exact else None) for tag, count in counts.most_common(_OFFERED)]


def towns(typed: str) -> list[Completion]:
    """`Paris, Texas` leaves those in Texas. A country or a region has no position that would be true of a photo."""
    name, *around = (normalise(part) for part in typed.split(","))
    places = (match.place for match in gazetteer().find(name) if match.place.level == Level.TOWN)
    found = [
        Completion(f"{place.name} ({place.lat:.4f}, {place.lon:.4f})", place.name, _around(place)) for place in places
    ]
    return [each for each in found if all(part in normalise(each.context) for part in around)][:_OFFERED]


def _usual_tag(catalogue: Catalogue, concept: Node) -> str:
    return next((spelling.name for spelling in catalogue.spellings(concept.id)), concept.label)


def _path(catalogue: Catalogue, concept: Node) -> str:
    return " › ".join(above.label for facet in concept.facets[:1] for above in catalogue.path(concept.id, facet))


def _around(place: Place) -> str:
    return ", ".join(above.name for above in gazetteer().ancestors(place) if above.level != Level.CONTINENT)
