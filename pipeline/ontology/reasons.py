"""The evidence about a pair, in plain words for moderators."""

from collections.abc import Iterator
from itertools import compress

import numpy as np

from pipeline.core.reasons import Reason, because, because_of_count, heading_label
from pipeline.ontology.concept_features import CandidatePairs, ConceptFeatures
from pipeline.ontology.nodes import TermGroup

# Said of a pair whose feature is above one half. {a} is the parent, or the commoner term; {b} is the other.
_SENTENCES = {
    "geography: inside": because("The photos of {b} lie within {a}"),
    "geography: outside": because("Most photos of {b} lie outside {a}"),
    "geography: child scattered": because("The photos of {b} are far apart, so it may be no single place"),
    "geography: parent scattered": because("The photos of {a} are far apart, so it may be no single place"),
    "geography: together": because("Their photos were taken in the same spot"),
    "geography: apart": because("Their photos were taken far apart"),
    "wordnet: above": because("WordNet has {b} under {a}"),
    "wordnet: above the head noun": because("Its name makes it a “{head}”, which belongs under {a}"),
    "wordnet: not above": because("WordNet knows both, and does not have {b} under {a}"),
    "wordnet: child's sense unlikely": because("It may be meant in another sense"),
    "place: child may be none": because("{b} may be no particular place"),
    "place: parent may be none": because("{a} may be no particular place"),
    "geography: its spot goes by the parent's name": because("Many who photograph there tag it {a}"),
    "co-occurrence: its place tags lie inside": because("The other place tags on the photos of {b} lie within {a}"),
    "words: child says that it lies there": because("Its own name says that it lies in {a}"),
    "wordnet: same sense": because("WordNet gives them a sense in common"),
    "words: ends with parent": because("Its name ends with “{a}”"),
    "words: maker and model": because("Its name starts with “{a}”"),
    "words: same letters": because("They differ only in spaces, accents or punctuation"),
    "words: plural": because("One is the plural of the other"),
    "words: plural with a sense of its own": because("The plural also has a meaning of its own"),
    "words: translation": because("One translates the other"),
    "words: one letter apart": because("They are one letter apart"),
    "words: same core": because("They differ only in words such as “the” and “park”"),
    "words: abbreviation": because("One has the first letters of the other's words"),
    "category: gear": because("Both are cameras, lenses, film or their makers"),
    "category: species and broad parent": because("{b} is a species that WordNet lacks, and {a} has many kinds"),
    "category: different": because("They are in different categories"),
    "category: child unclassified": because("{b} has no category"),
    "co-occurrence: same company": because("They are used with the same other tags"),
}


class Explainer:
    def __init__(self, features: ConceptFeatures, proposals: CandidatePairs, community: bool) -> None:
        self._features, self._proposals = features, proposals
        self._community = community
        self._shares = features.usage.share(proposals.first, proposals.second)
        names = [name for name in _SENTENCES if name in proposals.evidence]
        self._blanks = [_SENTENCES[name] for name in names]
        self._holding = np.column_stack([proposals.evidence[name] > 0.5 for name in names])

    def reasons(self, row: int) -> tuple[Reason, ...]:
        a, b = self._features.nodes[self._proposals.first[row]], self._features.nodes[self._proposals.second[row]]
        gaps = {"a": _label(a), "b": _label(b), "head": b.anchor.head if b.anchor else ""}
        said = (
            Reason(blank.sentence, tuple(gap for gap in gaps.items() if f"{{{gap[0]}}}" in blank.sentence))
            for blank in compress(self._blanks, self._holding[row].tolist())
        )
        return (*said, *self._together(a, b, row))

    def _together(self, a: TermGroup, b: TermGroup, row: int) -> Iterator[Reason]:
        if share := round(float(self._shares[row]), 2):
            count = int(self._features.usage.contributors[self._proposals.second[row]])
            counted = (
                because_of_count("{count:,} photographer", "{count:,} photographers, each counted once", count)
                if self._community
                else because_of_count("{count:,} shoot", "{count:,} shoots, each counted once", count)
            )
            yield because(
                "{share:.0%} of the photos of {b} also have {a} ({counted})",
                share=share,
                b=_label(b),
                a=_label(a),
                counted=counted,
            )


def _label(node: TermGroup) -> Reason | str:
    return heading_label(node.label) if node.seed and node.place < 0 else node.label
