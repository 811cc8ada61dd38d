"""Things that may be kinds or instances of one another, and the evidence about each pair."""

from collections.abc import Iterator
from functools import cache
from itertools import chain
from math import log1p

import numpy as np

from pipeline.core.categories import Category, Facet, facet_of
from pipeline.knowledge.wordnet import Synset, wordnet
from pipeline.ontology.concept_features import CandidatePairs, Column, ConceptFeatures, as_columns, as_pairs
from pipeline.ontology.gear_signs import GearNames, gear_evidence, only_used_together
from pipeline.ontology.headings import ascent, headings, is_catch_all, ranks_above
from pipeline.ontology.nodes import TermGroup
from pipeline.ontology.phrase_signs import phrase_evidence
from pipeline.ontology.thresholds import CandidateLimits
from pipeline.ontology.word_senses import is_noun_phrase


def kind_facet(node: TermGroup) -> Facet | None:
    """Where holds only places, so kinds of place, such as parks, stand in What."""
    if node.seed:
        return node.seed.facet
    heading = node.anchor and ascent(node.anchor.synset)[1]
    return heading.facet if heading else Facet.WHAT if node.category == Category.LOCATION else facet_of(node.category)


def propose_kinds(features: ConceptFeatures, placehood: Column, scope: CandidateLimits) -> CandidatePairs:
    """`placehood` has the probability that each node is one particular place."""
    usage = features.usage
    seeded = features.column(lambda node: node.seed is not None)
    gear_names = GearNames.of(features)
    gear, numbered = gear_names.gear, gear_names.numbered
    living = features.within(Category.ANIMAL, Category.PLANT)
    whole = features.column(lambda node: bool(node.anchor and node.anchor.certain))
    headed = features.column(lambda node: bool(node.anchor and not node.anchor.certain))
    stated = features.column(lambda node: bool(node.anchor and node.anchor.stated))
    root = features.column(lambda node: bool(node.seed and len(node.seed.seeds) == 1))

    facet = features.column(lambda node: kind_facet(node) or "", object)
    by_words = whole | gear | (headed & (~features.named | scope.covers_places(features)))
    children = (facet != "") & ~seeded & (by_words | scope.covers(features))
    general = (facet != "") & (facet != Facet.WHERE) & (features.place < 0) & (gear | living | ~features.named)
    vague = features.column(_vague)
    general &= ~(living & whole & ~seeded & vague)  # Vertebrata would keep birds from Birds
    general &= seeded | ~features.column(_means_a_heading)  # as `soul` would keep people from People
    x, y = usage.companions(scope.least_share)
    alike = (features.category[x] == features.category[y]) & ((gear[x] == gear[y]) | (gear[x] & numbered[y]))
    alike &= usage.contributors[x] > usage.contributors[y]
    # `wild animal` says all that it is, whichever animals it comes with.
    generic = features.column(lambda node: bool(node.anchor and node.anchor.head and is_root(node.anchor.synset)))
    adoptable = children & scope.covers(features) & ((usage.contributors > 1) | gear | living) & ~generic
    together = general[x] & adoptable[y] & alike
    wanted = np.flatnonzero(children).tolist()
    p, c = as_columns(
        chain(as_pairs(x[together], y[together]), _by_wordnet(features, wanted), _by_words(features, wanted))
    )
    kept = general[p] & (facet[p] == facet[c])
    # The second level is read by everyone, so a phrase is never filed directly under a root for its last word.
    kept &= ~(root[p] & headed[c])
    # Nor is a code that names no maker and comes with none, which is as often a locomotive or a file as a camera.
    kept &= ~(root[p] & gear[c] & numbered[c] & ~gear_names.likely[c])
    kept &= ~(gear[p] & numbered[c] & ~gear_names.evident[c] & (usage.contributors[c] == 1))
    kept &= ~only_used_together(features, gear_names, p, c)
    p, c = p[kept], c[kept]

    likelihood = features.column(lambda node: node.anchor.likelihood if node.anchor else 0, float)
    above, ending = features.each(_above, p, c), features.each(_ends_with, p, c)
    bare = (above == 0) & (ending == 0) & ~gear[c]
    share = usage.share(p, c) * np.sqrt(features.trust[c])
    both_living = living[p] & living[c]
    toponyms = {node.name for node in features.nodes if node.place >= 0}
    broad = features.column(_breadth, float)
    larger = np.log10(usage.contributors[p].clip(1) / usage.contributors[c].clip(1)).clip(0, 2)
    evidence = {
        "bias": np.ones(len(p)),
        "wordnet: above": above * whole[c],
        "wordnet: above the head noun": above * headed[c],
        "wordnet: child's sense unlikely": above * (1 - likelihood[c]),
        "wordnet: parent's sense unlikely": above * (1 - likelihood[p]) * whole[p],
        "wordnet: parent is a root": above * root[p],
        "wordnet: parent is a heading": above * seeded[p],
        "wordnet: parent is vague": vague[p] & headed[c],
        "wordnet: not above": bare & whole[p] & whole[c],
        "wordnet: not above the head noun": bare & whole[p] & headed[c],
        "wordnet: not above, though its name ends so": (above == 0) * ending * whole[p] * whole[c],
        "wordnet: below": features.each(_above, c, p) * (1 - above),
        "wordnet: parent is a species, child another name": both_living * ~whole[c] * _species(features)[p],
        "wordnet: parent has many kinds": bare * broad[p],
        "wordnet: parent unknown": ~whole[p] & ~seeded[p] & ~gear[p],
        "words: ends with parent": ending,
        "words: starts with parent": features.each(lambda a, b: a.words == b.words[: len(a.words)], p, c) * ~gear[c],
        "words: has a number": numbered[c] & ~gear[c] & ~gear[p],
        "words: names a place": features.column(lambda node: "".join(node.words[:-1]) in toponyms)[c] & headed[c],
        "category: same": features.category[p] == features.category[c],
        "category: child unsure": (1 - features.confidence[c]) * ~stated[c],
        "category: child named": features.named[c] & headed[c] & features.site[c],
        "category: a person's name": features.named[c] & features.within(Category.PERSON)[c] & ~whole[c],
        "category: an activity": features.within(Category.ACT, Category.TIME)[c] & ~whole[c],
        "category: living": both_living,
        "category: species and broad parent": (both_living & bare & ~whole[c]) * broad[p],
        "co-occurrence: same company": np.sqrt(usage.likeness(p, c)) * ~headed[c],
        "co-occurrence: share": share,
        "co-occurrence: share, living": share * both_living,
        "co-occurrence: reverse share": np.sqrt(usage.share(c, p)),
        "co-occurrence: parent more used": larger * bare,
        "co-occurrence: one contributor": (usage.contributors[c] == 1) & ~whole[c],
        "co-occurrence: contributors": features.trust[c],
    }
    evidence |= phrase_evidence(features, p, c, placehood) | gear_evidence(features, gear_names, p, c)
    return CandidatePairs(p, c, evidence)


def _by_wordnet(features: ConceptFeatures, children: list[int]) -> Iterator[tuple[int, int]]:
    """The concepts on the way from each sense up to its heading, and the headings above."""
    contributors = features.usage.contributors.tolist()
    having: dict[str, int] = {}
    for index, node in enumerate(features.nodes):
        if node.anchor and not node.anchor.head:
            having.setdefault(node.anchor.synset.id, index)
    for index in children:
        node = features.nodes[index]
        if node.anchor:
            senses, heading = ascent(node.anchor.synset)
            if node.anchor.head and heading and is_catch_all(heading):
                senses, heading = senses[:1], None
            # People use the everyday word more than those below it, so `ravine` does not come above `canyon`.
            most = 0 if node.anchor.head else contributors[index]
            for sense in senses if node.anchor.head else senses[1:]:
                if (parent := having.get(sense)) is not None and contributors[parent] >= most:
                    most = contributors[parent]
                    yield parent, index
            yield from ((features.number[seed.term], index) for seed in (heading.seeds if heading else ()))
        if node.source == "camera":
            yield features.number[headings().gear.seeds[0].term], index


def _by_words(features: ConceptFeatures, children: list[int]) -> Iterator[tuple[int, int]]:
    """A name under its last words, and a camera under its first."""
    called = {_spoken(node): index for index, node in reversed(list(enumerate(features.nodes)))}
    for index in children:
        node = features.nodes[index]
        phrase = node.source == "camera" or is_noun_phrase(node.words)
        for cut in range(1, min(len(node.words), 6)) if phrase else ():
            part = "".join(node.words[:cut] if node.source == "camera" else node.words[cut:])
            parent = called.get(part)
            if parent is not None and node.category and features.nodes[parent].category == node.category:
                yield parent, index


def _above(parent: TermGroup, child: TermGroup) -> bool:
    if not child.anchor:
        return False
    heading = ascent(child.anchor.synset)[1]
    if parent.seed and heading and parent.seed.seeds[0] in heading.seeds:
        return True
    if not parent.anchor or parent.anchor.head:
        return False
    if parent.anchor.synset == child.anchor.synset:
        return bool(child.anchor.head)
    return parent.anchor.synset.id in _ancestry(child.anchor.synset)


@cache
def _ancestry(synset: Synset) -> frozenset[str]:
    return frozenset(above.id for above in wordnet().ancestors(synset)).union(ranks_above(synset))


def _ends_with(parent: TermGroup, child: TermGroup) -> bool:
    longer = len(child.words) > len(parent.words) and is_noun_phrase(child.words)
    return longer and child.words[-1].removesuffix("s") == _spoken(parent).removesuffix("s")


def _spoken(node: TermGroup) -> str:
    """Its name in the language of its `words`."""
    return node.english if node.language and node.english else node.name


def is_root(synset: Synset) -> bool:
    return (path := headings().by_sense.get(synset.id)) is not None and len(path.seeds) == 1


def _means_a_heading(node: TermGroup) -> bool:
    return bool(node.anchor and not node.anchor.head and is_root(node.anchor.synset))


def _species(features: ConceptFeatures) -> Column:
    """A name of several words with no kinds in WordNet. What comes with it is oftener its Latin name than a kind."""
    return features.column(lambda node: len(node.words) > 1 and not _breadth(node))


def _vague(node: TermGroup) -> bool:
    heading = node.anchor and ascent(node.anchor.synset)[1]
    return not heading or is_catch_all(heading)


def _breadth(node: TermGroup) -> float:
    """From 0 to 1: how many kinds WordNet lists under it."""
    kinds = len(node.anchor.synset.hyponyms) if node.anchor and not node.anchor.head else 0
    return min(log1p(kinds) / 3, 1)
