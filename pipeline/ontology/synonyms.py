"""Terms that may mean one thing (Schmitz 5.2, 5.3), and the evidence about each pair."""

import re
from collections.abc import Callable, Iterable, Iterator

import numpy as np
from rapidfuzz.distance import OSA

from pipeline.classify.spelling import with_a_letter_less
from pipeline.core.categories import Category, facet_of
from pipeline.knowledge.gazetteer import gazetteer
from pipeline.knowledge.places import Level
from pipeline.knowledge.wordnet import wordnet
from pipeline.ontology.concept_features import CandidatePairs, Column, ConceptFeatures, as_columns, as_pairs
from pipeline.ontology.name_similarity import (
    abbreviates,
    both_real,
    core_words,
    distinct,
    in_usual_sense,
    numbers_differ,
    own_plural,
    sense_of,
    singulars,
    spelling,
    translates,
)
from pipeline.ontology.nodes import TermGroup

TARGETS = 3  # of the terms that share a key, the most used ones that the others may join
_MODEL = re.compile(r"[a-z]{1,3}\d{2,4}[a-z]?|\d{1,4}d\w*")

type Pairs = set[tuple[int, int]]


def propose_synonyms(features: ConceptFeatures) -> CandidatePairs:
    nodes, usage = features.nodes, features.usage
    rank = popularity(features)
    usable = [index for index in np.argsort(rank).tolist() if nodes[index].name]
    meaningful = [index for index in usable if nodes[index].category != Category.NOISE]
    shortened = _shortened(meaningful, features)
    qualified = set(_qualified(meaningful, features))
    pairs = {
        *qualified,
        *shortened,
        *_sharing(lambda node: [spelling(node)], usable, nodes),
        *_sharing(_keys, meaningful, nodes),
        *_misspelt(meaningful, features),
        *_used_together(features),
    }
    a, b = as_columns((x, y) if rank[x] < rank[y] else (y, x) for x, y in pairs if not distinct(nodes[x], nodes[y]))

    def each(fact: Callable[[TermGroup, TermGroup], object]) -> Column:
        return features.each(fact, a, b)

    def among(found: Pairs) -> Column:
        return np.array([pair in found or pair[::-1] in found for pair in as_pairs(a, b)])

    spelt = each(lambda x, y: spelling(x) == spelling(y))
    plural = each(lambda x, y: bool(singulars(x.name) & singulars(y.name))) * (1 - spelt)
    translated = each(translates) * (1 - spelt) * (1 - plural)
    plain = (1 - spelt) * (1 - plural) * (1 - translated)
    synset = each(lambda x, y: sense_of(x) is not None and sense_of(x) == sense_of(y)) * plain
    likelihood = features.column(lambda node: node.anchor.likelihood if node.anchor else 0, float)
    typo = each(lambda x, y: OSA.distance(x.name, y.name, score_cutoff=1) == 1 and not numbers_differ(x, y)) * plain
    places = features.site[a] & features.site[b] & (features.named[a] | features.named[b])
    core = np.maximum(each(lambda x, y: core_words(x.words) == core_words(y.words)), among(qualified)) * plain
    initials = each(abbreviates) * plain * (1 - core) * (1 - typo)
    contained = each(lambda x, y: x.name in y.name or y.name in x.name)
    short = among(shortened) * plain
    located = features.located[a] & features.located[b] & places
    radius = features.footprints.radius
    apart = np.log10(1 + features.km_apart(a, b) / (radius[a] + radius[b] + 2)).clip(0, 1.5)
    together = (1 - 3 * apart).clip(0) * located * features.gathered[a]
    classified = (features.category[a] > 0) & (features.category[b] > 0)
    forward, back = usage.share(a, b), usage.share(b, a)
    evidence = {
        "bias": np.ones(len(a)),
        "words: same letters": spelt,
        "words: plural": plural,
        "words: plural with a sense of its own": plural * each(lambda x, y: own_plural(x) or own_plural(y)),
        "words: translation": translated,
        "words: one letter apart": typo,
        "words: one letter apart, both real": typo * each(both_real),
        "words: one letter apart, short": typo * each(lambda x, y: 5 / min(len(x.name), len(y.name))),
        "words: same core": core,
        "words: same core, a common word": core * (features.common[a] | features.common[b]),
        "words: same core, same spot": core * together,
        "words: shortened, same spot": short * together,
        "words: shortened": short,
        "words: abbreviation": initials,
        "words: one adds a word": contained * plain * (1 - core) * (1 - typo),
        "wordnet: same sense": synset,
        "wordnet: same usual sense": synset * each(lambda x, y: in_usual_sense(x) and in_usual_sense(y)),
        "wordnet: same only sense": synset * each(lambda x, y: min(len(wordnet().lookup(n.name)) for n in (x, y)) == 1),
        "wordnet: same sense, likely": synset * likelihood[a] * likelihood[b],
        "category: same": classified & (features.category[a] == features.category[b]),
        "category: different": classified & (features.category[a] != features.category[b]) & ~places,
        "category: other facet": each(lambda x, y: facet_of(x.category) != facet_of(y.category)) * classified * ~places,
        "category: a name and a word": features.named[a] != features.named[b],
        "category: a person": features.within(Category.PERSON)[a] & features.named[a] & (spelt == 0),
        "geography: one is in GeoNames": (features.place[a] >= 0) != (features.place[b] >= 0),
        "geography: apart": apart * located,
        "geography: together": together,
        "geography: sizes differ": np.abs(np.log10((radius[a] + 1) / (radius[b] + 1))) * located * features.trust[b],
        "co-occurrence: share": forward * features.trust[b],
        "co-occurrence: mutual": np.sqrt(forward * back) * features.trust[b],
        "co-occurrence: same company": usage.likeness(a, b),
    }
    return CandidatePairs(a, b, evidence)


def popularity(features: ConceptFeatures) -> Column:
    """Each node's rank: by contributors, then by photos."""
    return np.argsort(np.lexsort((-features.usage.photos, -features.usage.contributors)))


def _sharing(
    keys: Callable[[TermGroup], Iterable[object]], indices: list[int], nodes: list[TermGroup]
) -> Iterator[tuple[int, int]]:
    targets: dict[object, tuple[int, ...]] = {}
    for index in indices:
        for key in keys(nodes[index]):
            for target in (earlier := targets.get(key, ())):
                yield target, index
            if len(earlier) < TARGETS:
                targets[key] = (*earlier, index)


def _keys(node: TermGroup) -> set[object]:
    if not node.name.isascii() and not node.english:
        return set()
    keys: set[object] = {*singulars(node.name), *singulars(node.english), sense_of(node)}
    if node.named:
        keys.add(core_words(node.words))
    return set(filter(None, keys))


def _misspelt(indices: list[int], features: ConceptFeatures) -> Iterator[tuple[int, int]]:
    """Two names one edit apart are the same with a letter left out of one or both."""
    names = {index: name for index in indices if 6 <= len(name := features.nodes[index].name) <= 40 and name.isascii()}
    contributors = features.usage.contributors.tolist()
    targets: dict[str, int] = {}
    for index, name in names.items():
        keys = with_a_letter_less(name)
        for key in filter(targets.__contains__, keys):
            if contributors[targets[key]] >= 2 * contributors[index]:
                yield targets[key], index
        for key in keys if contributors[index] >= 3 else ():
            targets.setdefault(key, index)


def _used_together(features: ConceptFeatures) -> Iterator[tuple[int, int]]:
    """Names that keep each other company: an abbreviation, or two names of one thing."""
    x, y = features.usage.companions(0.25)
    names = (features.site & features.named) | features.column(lambda node: node.source == "species")
    kept = (
        names[x]
        & (features.usage.contributors[y] >= 2)
        & (features.usage.contributors[x] >= features.usage.contributors[y])
    )
    x, y = x[kept], y[kept]
    mutual = (features.usage.share(y, x) >= 0.25) & (features.usage.contributors[y] >= 4) & names[y]
    kept = mutual | (features.each(abbreviates, x, y) > 0)
    return as_pairs(x[kept], y[kept])


def _shortened(indices: list[int], features: ConceptFeatures) -> Pairs:
    """Each name with the most used longer name that starts with it: `anacapa` and Anacapa Island."""
    places = (features.site & features.named).tolist()
    names = [index for index in indices if places[index]]
    longest: dict[str, int] = {}
    for index in names:
        words = features.nodes[index].words
        for cut in range(max(len(words) - 3, 1), len(words)):
            longest.setdefault("".join(words[:cut]), index)
    pairs = ((index, longest.get(features.nodes[index].name)) for index in names)
    contributors = features.usage.contributors
    return {
        (short, long)
        for short, long in pairs
        if long is not None and contributors[long] * 4 >= contributors[short] >= 2 and not features.common[short]
    }


def _qualified(indices: list[int], features: ConceptFeatures) -> Iterator[tuple[int, int]]:
    """A name, and that name with its region or its maker: `denali alaska`, `nikon d90`."""
    called = {features.nodes[index].name: index for index in reversed(indices) if features.named[index]}
    regions = {
        node.name for node in features.nodes if node.place >= 0 and gazetteer().place(node.place).level <= Level.REGION
    }
    for index in indices:
        node = features.nodes[index]
        for cut in range(1, min(len(node.words), 8)):
            start, end = "".join(node.words[:cut]), "".join(node.words[cut:])
            if (
                end in regions
                and start in called
                and features.site[called[start]]
                and not features.common[called[start]]
            ):
                yield called[start], index
            elif node.source == "camera" and start.isalpha() and end in called and _MODEL.fullmatch(end):
                yield called[end], index
