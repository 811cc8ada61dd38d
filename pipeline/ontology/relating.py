"""Judging every proposed relation, and growing the three facets' trees."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

import numpy as np

from pipeline.core.categories import Facet
from pipeline.core.rulings import Ruling
from pipeline.core.vocabulary import Relation
from pipeline.ontology.concept_features import CandidatePairs, ConceptFeatures, as_pairs
from pipeline.ontology.draft import seeded_relation
from pipeline.ontology.kinds import kind_facet
from pipeline.ontology.lessons import imported_pairs, relation_lessons
from pipeline.ontology.model import Judge
from pipeline.ontology.placehood import placelike
from pipeline.ontology.reasons import Explainer
from pipeline.ontology.thresholds import CandidateLimits
from pipeline.ontology.trees import Chances, grow_facet


class Relater:
    def __init__(
        self,
        features: ConceptFeatures,
        scope: CandidateLimits,
        ids: list[str],
        rulings: Sequence[Ruling],
        community: bool,
    ) -> None:
        self._features, self._ids, self._rulings = features, ids, rulings
        self._community, self._scope = community, scope
        places = placelike(features)
        # A heading over places, such as Lightroom's usual `Places`, would bring every photo into What with it.
        self._over_places = {
            parent
            for parent, child in imported_pairs(rulings, features.number)
            if features.place[child] >= 0 and not places[parent]
        }

    def grow(self, judge: Judge, proposals: CandidatePairs, facets: list[Facet]) -> Iterator[Relation]:
        nodes, ids = self._features.nodes, self._ids
        row_of = {pair: row for row, pair in enumerate(as_pairs(proposals.first, proposals.second))}
        lessons = relation_lessons(self._rulings, self._features.number, proposals, facets)
        judged = judge.probabilities(proposals.evidence, proposals.first, proposals.second, lessons)
        from_wordnet = proposals.evidence.get("wordnet: above", np.zeros(len(judged))) > 0

        chances: dict[Facet | None, Chances] = defaultdict(lambda: defaultdict(dict))
        for (parent, child), chance in zip(row_of, judged.round(3).tolist(), strict=True):
            home = facets[0] if len(facets) == 1 else kind_facet(nodes[parent])
            if home == Facet.WHERE or not {parent, child} & self._over_places:
                chances[home][child][parent] = chance
        explainer = Explainer(self._features, proposals, self._community)
        for facet in facets:
            for link in grow_facet(self._features, self._scope, facet, dict(chances[facet])):
                pair, own = (link.parent, link.child), nodes[link.child].seed
                if own and own.seeds[1:] and self._features.number[own.seeds[1].term] == link.parent:
                    yield seeded_relation(ids[link.parent], ids[link.child], own)
                elif pair in row_of:
                    source = "wordnet" if from_wordnet[row_of[pair]] else "induced"
                    reasons = explainer.reasons(row_of[pair])
                    yield Relation(ids[link.parent], ids[link.child], facet, source, *link[2:], reasons)
                elif path := nodes[link.parent].seed:  # lifted past a heading that it was alone under
                    yield seeded_relation(ids[link.parent], ids[link.child], path)
