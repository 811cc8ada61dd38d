"""Things that may be kinds or instances of one another, and the evidence about each pair."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import cache, partial
from itertools import chain
from math import log1p

import numpy as np

from pipeline.classify.gear import has_make_and_model
from pipeline.core.categories import Category, Facet, facet_of
from pipeline.knowledge.wordnet import Synset, wordnet
from pipeline.ontology.concept_features import CandidatePairs, Column, ConceptFeatures, as_columns, as_pairs
from pipeline.ontology.headings import ascent, headings, is_catch_all, ranks_above
from pipeline.ontology.nodes import TermGroup
from pipeline.ontology.phrase_signs import phrase_evidence
from pipeline.ontology.thresholds import CandidateLimits
from pipeline.ontology.word_senses import is_noun_phrase

WITH_GEAR = 0.6  # cameras and lenses on the average photo of a code
_MEASURE = re.compile(r"\d+(mm|$)|f\d\d")
_FOCAL_LENGTH = re.compile(r"\dmm")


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
    gear = features.column(lambda node: node.source == "camera")
    numbered = features.column(lambda node: not node.name.isalpha() and any(map(str.isdigit, node.name)))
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
    x, y = usage.companions(scope.least_share)
    alike = (features.category[x] == features.category[y]) & ((gear[x] == gear[y]) | (gear[x] & numbered[y]))
    alike &= usage.contributors[x] > usage.contributors[y]
    # `wild animal` says all that it is, whichever animals it comes with.
    generic = features.column(lambda node: bool(node.anchor and node.anchor.head and _is_root(node.anchor.synset)))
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
    makers = _makers(features)
    made = features.column(lambda node: node.source == "camera" and _is_surely_gear(node.name, makers))
    made |= gear & (usage.shares @ made >= WITH_GEAR)
    kept &= ~(root[p] & gear[c] & numbered[c] & ~made[c])
    p, c = p[kept], c[kept]

    likelihood = features.column(lambda node: node.anchor.likelihood if node.anchor else 0, float)
    above, ending = features.each(_above, p, c), features.each(_ends_with, p, c)
    bare = (above == 0) & (ending == 0) & ~gear[c]
    share = usage.share(p, c) * np.sqrt(features.trust[c])
    both_gear, both_living = gear[p] & (gear | numbered)[c], living[p] & living[c]
    toponyms = {node.name for node in features.nodes if node.place >= 0}
    maker = gear & features.column(lambda node: node.name in makers)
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
        "wordnet: below": features.each(_above, c, p),
        "wordnet: parent has many kinds": bare * broad[p],
        "wordnet: parent unknown": ~whole[p] & ~seeded[p] & ~gear[p],
        "words: ends with parent": ending,
        "words: starts with parent": features.each(lambda a, b: a.words == b.words[: len(a.words)], p, c) * ~gear[c],
        "words: has a number": numbered[c] & ~gear[c] & ~gear[p],
        "words: names a place": features.column(lambda node: "".join(node.words[:-1]) in toponyms)[c] & headed[c],
        "words: maker and model": both_gear * features.each(lambda a, b: b.name.startswith(a.name), p, c),
        "words: another maker's model": both_gear * features.each(partial(_of_another_maker, makers), p, c),
        "category: same": features.category[p] == features.category[c],
        "category: child unsure": (1 - features.confidence[c]) * ~stated[c],
        "category: child named": features.named[c] & headed[c] & features.site[c],
        "category: a person's name": features.named[c] & features.within(Category.PERSON)[c] & ~whole[c],
        "category: an activity": features.within(Category.ACT, Category.TIME)[c] & ~whole[c],
        "category: living": both_living,
        "category: species and broad parent": (both_living & bare & ~whole[c]) * broad[p],
        "category: gear": both_gear,
        "category: gear under a maker": both_gear & maker[p] & ~maker[c],
        "category: gear, child is a maker": both_gear & maker[c],
        "category: gear under its heading": gear[c] & seeded[p],
        "category: gear, parent is a model": both_gear & numbered[p],
        "category: gear, child is no model": both_gear & ~numbered[c],
        "category: gear, child is only a measure": both_gear & features.column(_is_measure)[c],
        "category: gear, by company alone": both_gear & ~made[c] & ~maker[p],
        "category: gear of one contributor": both_gear & ~made[c] & (usage.contributors[c] == 1),
        "co-occurrence: same company": np.sqrt(usage.likeness(p, c)) * ~headed[c],
        "co-occurrence: share": share,
        "co-occurrence: share, living": share * both_living,
        "co-occurrence: share, gear": share * both_gear,
        "co-occurrence: reverse share": np.sqrt(usage.share(c, p)),
        "co-occurrence: parent more used": larger * bare,
        "co-occurrence: one contributor": (usage.contributors[c] == 1) & ~whole[c],
        "co-occurrence: contributors": features.trust[c],
    }
    return CandidatePairs(p, c, evidence | phrase_evidence(features, p, c, placehood))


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


def _makers(features: ConceptFeatures) -> set[str]:
    """A maker's name opens the names of its models, and seldom follows another's."""
    models = [node.words for node in features.nodes if node.source == "camera" and len(node.words) > 1]
    opens, follows = Counter(words[0] for words in models), Counter(word for words in models for word in words[1:])
    return {word for word, count in opens.items() if word.isalpha() and len(word) > 3 and count > 2 * follows[word]}


def _of_another_maker(makers: set[str], parent: TermGroup, child: TermGroup) -> bool:
    return child.words[0] in makers and child.words[0] != parent.name


def _is_surely_gear(name: str, makers: set[str]) -> bool:
    return name.startswith(tuple(makers)) or has_make_and_model(name) or bool(_FOCAL_LENGTH.search(name))


def _is_measure(node: TermGroup) -> bool:
    """Every maker has a 50mm and an f/2.8."""
    return node.source == "camera" and bool(_MEASURE.match(node.name))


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


def _is_root(synset: Synset) -> bool:
    return (path := headings().by_sense.get(synset.id)) is not None and len(path.seeds) == 1


def _vague(node: TermGroup) -> bool:
    heading = node.anchor and ascent(node.anchor.synset)[1]
    return not heading or is_catch_all(heading)


def _breadth(node: TermGroup) -> float:
    """From 0 to 1: how many kinds WordNet lists under it."""
    kinds = len(node.anchor.synset.hyponyms) if node.anchor and not node.anchor.head else 0
    return min(log1p(kinds) / 3, 1)
