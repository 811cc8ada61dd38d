"""Which concepts stay off the shelves. A shelf is a branch too, and should hold what its root says."""

from pipeline.core.categories import Category
from pipeline.ontology.concept_features import Column, ConceptFeatures
from pipeline.ontology.thresholds import CandidateLimits

PLACE = 0.5  # the least probability that a name is a place
BELIEVED = 0.85  # the least confidence in the category of one contributor's own word


def off_the_shelves(features: ConceptFeatures, placehood: Column, scope: CandidateLimits) -> Column:
    """They keep their category, and any parent that they have. Without one they are listed under More tags."""
    in_geonames = features.column(lambda node: node.named and node.source == "geonames") & ~features.common
    no_place = features.within(Category.LOCATION) & (placehood < PLACE) & ~in_geonames  # `west`, `looking north`
    meaningless = features.column(lambda node: node.anchor is None)
    surname = features.within(Category.PERSON) & features.named & meaningless  # or a photographer's signature
    guessed = scope.large & (features.usage.contributors == 1) & meaningless & (features.confidence < BELIEVED)
    phrase = features.column(lambda node: bool(node.anchor and not node.anchor.certain))
    misread = scope.large & (features.usage.contributors == 1) & phrase  # or else its head noun would have placed it
    unseeded = features.column(lambda node: node.seed is None)
    return unseeded & (no_place | surname | ((guessed | misread) & (placehood < PLACE)))
