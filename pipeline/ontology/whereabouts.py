"""What the stored vocabulary keeps of where a concept's photos were taken, so that one photo can be filed alone."""

from collections.abc import Iterator

import numpy as np

from pipeline.core.categories import Category, Facet
from pipeline.core.vocabulary import Extent, Relation
from pipeline.knowledge.gazetteer import gazetteer
from pipeline.knowledge.places import Level
from pipeline.ontology.concept_features import Column, ConceptFeatures, as_pairs
from pipeline.ontology.homes import Homes
from pipeline.ontology.place_names import mentioned_places

BEYOND_KM = 40  # a mountain is photographed from far away
BORNE_OUT = 0.8  # of the photos whose place is known
PLACED, PLACED_PHOTOS, SOLE = 0.3, 3, 0.95  # of a name's photos: those with a country, and of them in one
NO_PLACE, NO_PLACE_OF_ONE = 0.25, 0.5  # probabilities; a name that one contributor uses is a smaller loss


def mistaken_places(
    features: ConceptFeatures, placehood: Column, ids: list[str], relations: list[Relation]
) -> list[int]:
    """The names that the classifier took for places and are probably none. They would crowd Other places."""
    related = {id for r in relations if r.confident for id in (r.parent, r.child)}
    doubted = features.within(Category.LOCATION) & ~features.common
    doubted &= np.where(
        features.usage.contributors > 1, (placehood > 0) & (placehood < NO_PLACE), placehood < NO_PLACE_OF_ONE
    )
    return [index for index in np.flatnonzero(doubted).tolist() if ids[index] not in related]


def extents(features: ConceptFeatures, ids: list[str], relations: list[Relation]) -> Iterator[tuple[int, Extent]]:
    """For the places in Where that GeoNames lacks, if their photos have positions."""
    prints, placed = features.footprints, {r.child for r in relations if r.confident and r.facet == Facet.WHERE}
    places = np.array([id in placed for id in ids], np.bool_)
    for index in np.flatnonzero(places & (features.place < 0) & features.located).tolist():
        x, y, z = prints.centre[index].tolist()
        lat, lon = np.degrees([np.arcsin(np.clip(z, -1, 1)), np.arctan2(y, x)]).round(3).tolist()
        yield index, Extent(lat, lon, round(3 * float(prints.radius[index]) + BEYOND_KM))


def mentions(features: ConceptFeatures, homes: Homes) -> Iterator[tuple[int, str]]:
    """The region or country that a name mentions, as `statelibraryofqueensland` does, if its photos bear that out."""
    mentioned = np.fromiter(mentioned_places(features.nodes, adjectives=True), int)
    things = ~features.within(Category.ANIMAL, Category.PLANT, Category.FOOD, Category.PERSON) & ~features.common
    chosen = np.flatnonzero(things & (mentioned >= 0))
    # With no photo to tell, a proper name that holds the place's own name is believed, and an organisation's
    # adjective, but not `french doors`.
    credible = features.named[chosen] & ((features.mention >= 0) | features.within(Category.GROUP))[chosen]
    found = np.full(len(chosen), -1)
    for level in (Level.COUNTRY, Level.REGION):
        area = gazetteer().at_level(mentioned[chosen], level)
        borne_out = np.where(homes.known[chosen, level] > 0, homes.share(chosen, area.clip(0)) >= BORNE_OUT, credible)
        found = np.where((area >= 0) & borne_out & ((found >= 0) | (level == Level.COUNTRY)), area, found)
    areas = _sole_countries(features, homes) | dict(as_pairs(chosen[found >= 0], found[found >= 0]))
    for index, area in areas.items():
        yield index, gazetteer().place(area).term


def _sole_countries(features: ConceptFeatures, homes: Homes) -> dict[int, int]:
    """For the names of sites that mention no place: the one country in which all their placed photos were taken."""
    known = homes.known[:, Level.COUNTRY]
    names = features.named & features.site & ~features.common & (features.place < 0) & (known < 0.999)
    heard = (known >= PLACED) & (known * features.usage.photos >= PLACED_PHOTOS)
    concepts, places = homes.mostly_in(names & heard)
    sole = (gazetteer().rows["level"][places] == Level.COUNTRY) & (homes.share(concepts, places) >= SOLE)
    return dict(as_pairs(concepts[sole], places[sole]))
