"""The thresholds of a run: those that an admin sets, and those that follow from the library."""

from typing import NamedTuple

import numpy as np
from msgspec import Struct

from pipeline.core.categories import Facet
from pipeline.ontology.concept_features import Column, ConceptFeatures
from pipeline.ontology.nodes import TermGroup

LEAST_SHARE = 0.15
SURE, SURE_OF_ONE = 0.65, 0.75
SURE_OF_PLACE = 0.6  # in a small library, whose few photos give weak evidence of what lies in what
SURE_OF_RARE, SURE_OF_LONE = 0.83, 0.9  # in a large library: under WELL_USED contributors, and only one
FOR_FEW_PHOTOS, MANY_PHOTOS = 0.04, 15  # such a concept needs so much more, with fewer photos than this
WELL_USED = 5  # contributors
LARGE = 5000  # photos; in a library this large, a tag used once is not worth the risk of a wrong parent


class Thresholds(Struct, frozen=True):
    """Schmitz's t, Dmin and Umin. None leaves one to the method."""

    t: float | None = None
    min_photos: int | None = None
    min_owners: int | None = None


class CandidateLimits(NamedTuple):
    """Which relations the probabilistic model is asked about. The seeds' own relations are not limited."""

    least_share: float  # of a child's photos that a parent must be on, to be proposed for that alone
    min_photos: int
    min_contributors: int
    large: bool = False
    asked_from: int = 1  # contributors; moderators are not asked about rarer concepts
    min_place_contributors: int = 1  # one visitor is enough to tell where a place is
    headings: frozenset[str] | None = None  # the only ones to be used, if the trees will be added to others

    @classmethod
    def of(
        cls, thresholds: Thresholds, photos: int, community: bool, headings: frozenset[str] | None = None
    ) -> CandidateLimits:
        """One owner's landmark may be seen on one day only, but a community's is seen by several people."""
        large = photos >= LARGE
        return cls(
            thresholds.t or LEAST_SHARE,
            thresholds.min_photos or (2 if large else 1),
            thresholds.min_owners or (2 if large and community else 1),
            large,
            3 if large else 2 if photos >= 200 else 1,
            thresholds.min_owners or 1,
            headings,
        )

    def sure(self, features: ConceptFeatures, facet: Facet) -> Column:
        """The probability at which each concept's relation shows without a moderator's approval.

        In a large library a rare concept has little to gain from a parent, and there are thousands to be wrong about.
        """
        # A dictionary word is placed by its meaning, and a catalogue's term by its own words, however seldom used.
        evident = features.column(_says_where if facet == Facet.WHERE else is_word)
        contributors = np.where(evident, WELL_USED, features.usage.contributors)
        if not self.large:
            return np.where(contributors == 1, SURE_OF_ONE, SURE_OF_PLACE if facet == Facet.WHERE else SURE)
        sure = np.select([contributors == 1, contributors < WELL_USED], [SURE_OF_LONE, SURE_OF_RARE], SURE)
        return sure + FOR_FEW_PHOTOS * ((contributors < WELL_USED) & (features.usage.photos < MANY_PHOTOS))

    def covers(self, features: ConceptFeatures) -> Column:
        return (features.usage.photos >= self.min_photos) & (features.usage.contributors >= self.min_contributors)

    def covers_places(self, features: ConceptFeatures) -> Column:
        seen = (features.usage.photos >= self.min_photos) | features.column(_says_where)
        return seen & (features.usage.contributors >= self.min_place_contributors)


def _says_where(node: TermGroup) -> bool:
    return node.within >= 0


def is_word(node: TermGroup) -> bool:
    return bool(node.anchor and (node.anchor.stated or not (node.anchor.head or node.named)))
