"""Which concepts stay off the shelves. A shelf is a branch too, and should hold what its root says."""

from pipeline.core.categories import Category
from pipeline.ontology.concept_features import Column, ConceptFeatures
from pipeline.ontology.kinds import is_root
from pipeline.ontology.nodes import TermGroup
from pipeline.ontology.thresholds import CandidateLimits

PLACE = 0.5  # the least probability that a name is a place
BELIEVED = 0.85  # the least confidence in the category of one contributor's own word


def off_the_shelves(features: ConceptFeatures, placehood: Column, scope: CandidateLimits) -> Column:
    """They keep their category, and any parent that they have. Without one they are listed under More tags."""
    in_geonames = features.column(lambda node: node.named and node.source == "geonames") & ~features.common
    no_place = features.within(Category.LOCATION) & (placehood < PLACE) & ~in_geonames  # `west`, `looking north`
    meaningless = features.column(lambda node: node.anchor is None)
    surname = features.within(Category.PERSON) & (meaningless | ~features.named)  # or a signature, or no name at all
    guessed = scope.large & (features.usage.contributors == 1) & meaningless & (features.confidence < BELIEVED)
    # A phrase that its head noun did not place is as often something else: `square crop`, `pink hair`.
    misread = scope.large & features.column(_is_loose_phrase)
    # Among things, a name with no known sense is mostly a code, a firm or half of a longer name.
    obscure = scope.large & meaningless & features.within(Category.ARTIFACT, Category.OBJECT, Category.SUBSTANCE)
    unseeded = features.column(lambda node: node.seed is None)
    return unseeded & (no_place | surname | ((guessed | misread | obscure) & (placehood < PLACE)))


def _is_loose_phrase(node: TermGroup) -> bool:
    """Not `japanese food`, whose head noun is the root itself, nor a species."""
    anchor = node.anchor
    return bool(anchor and not anchor.certain and node.source != "species" and not is_root(anchor.synset))
