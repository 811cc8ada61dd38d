"""The evidence about a pair, in plain words for moderators."""

from collections.abc import Iterator

from pipeline.ontology.concept_features import CandidatePairs, ConceptFeatures
from pipeline.ontology.nodes import TermGroup

# Said of a pair whose feature is above one half. {a} is the parent, or the commoner term; {b} is the other.
_SENTENCES = {
    "geography: inside": "The photos of {b} lie within {a}",
    "geography: outside": "Most photos of {b} lie outside {a}",
    "geography: child scattered": "The photos of {b} are far apart, so it may be no single place",
    "geography: parent scattered": "The photos of {a} are far apart, so it may be no single place",
    "geography: together": "Their photos were taken in the same spot",
    "geography: apart": "Their photos were taken far apart",
    "wordnet: above": "WordNet has {b} under {a}",
    "wordnet: above the head noun": "Its name makes it a “{head}”, which belongs under {a}",
    "wordnet: not above": "WordNet knows both, and does not have {b} under {a}",
    "wordnet: child's sense unlikely": "It may be meant in another sense",
    "wordnet: child is a common word": "{b} is also an everyday word",
    "wordnet: same sense": "WordNet gives them a sense in common",
    "words: ends with parent": "Its name ends with “{a}”",
    "words: maker and model": "Its name starts with “{a}”",
    "words: child is half a name": "{b} often comes as half of a longer name",
    "words: same letters": "They differ only in spaces, accents or punctuation",
    "words: plural": "One is the plural of the other",
    "words: plural with a sense of its own": "The plural also has a meaning of its own",
    "words: translation": "One translates the other",
    "words: one letter apart": "They are one letter apart",
    "words: same core": "They differ only in words such as “the” and “park”",
    "words: abbreviation": "One has the first letters of the other's words",
    "category: gear": "Both are cameras, lenses, film or their makers",
    "category: species and broad parent": "{b} is a species that WordNet lacks, and {a} has many kinds",
    "category: different": "They are in different categories",
    "category: child unclassified": "{b} has no category",
    "co-occurrence: same company": "They are used with the same other tags",
}


class Explainer:
    def __init__(self, features: ConceptFeatures, proposals: CandidatePairs, community: bool) -> None:
        self._features, self._proposals = features, proposals
        self._contributor = "photographer" if community else "shoot"
        self._shares = features.usage.share(proposals.first, proposals.second)
        self._facts = [
            (text, proposals.evidence[name] > 0.5) for name, text in _SENTENCES.items() if name in proposals.evidence
        ]

    def reasons(self, row: int) -> tuple[str, ...]:
        a, b = self._features.nodes[self._proposals.first[row]], self._features.nodes[self._proposals.second[row]]
        head = b.anchor.head if b.anchor else ""
        said = (text.format(a=a.label, b=b.label, head=head) for text, holds in self._facts if holds[row])
        return (*said, *self._together(a, b, row))

    def _together(self, a: TermGroup, b: TermGroup, row: int) -> Iterator[str]:
        if share := self._shares[row]:
            contributors = self._features.usage.contributors[self._proposals.second[row]]
            counted = (
                f"{contributors:,} {self._contributor}s, each counted once"
                if contributors > 1
                else f"one {self._contributor}"
            )
            yield f"{share:.0%} of the photos of {b.label} also have {a.label} ({counted})"
