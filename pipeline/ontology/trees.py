"""From the probabilities of pairs to one facet's relations: those that show, and those worth asking about."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from pipeline.core.categories import Category, Facet, facet_of
from pipeline.ontology.concept_features import ConceptFeatures
from pipeline.ontology.forest import BREAK_EVEN, choose_parents, line
from pipeline.ontology.thresholds import CandidateLimits, is_word

WORTH_ASKING = 0.35
GATHERED, MANY = 0.5, 8  # see `ConceptFeatures.gathered`; contributors
REGION_DEPTH = 3  # continent, country, region
QUESTIONS = 2  # about one concept in one facet

Chances = dict[int, dict[int, float]]


class ScoredPair(NamedTuple):
    parent: int
    child: int
    confidence: float
    confident: bool


def grow_facet(features: ConceptFeatures, scope: CandidateLimits, facet: Facet, chances: Chances) -> list[ScoredPair]:
    seeded = {
        child: features.number[node.seed.seeds[1].term]
        for child, node in enumerate(features.nodes)
        if node.seed and node.seed.facet == facet and len(node.seed.seeds) > 1
    }
    # A village may sit on an island or in a park, as long as that lies in the village's own region.
    bounds = {child: parent for child, parent in seeded.items() if child in chances}
    chances = chances | {child: chances[child] | {parent: 1.0} for child, parent in bounds.items()}
    fixed = {child: seeded[child] for child in sorted(seeded.keys() - bounds.keys())}
    sure = scope.sure(features, facet).tolist()
    while True:
        parents = choose_parents(chances, fixed, bounds, sure)
        roots = set(parents.values()) - parents.keys()
        # `peninsula` is no place to be a root of Where, so its children choose again.
        if not (misfits := {root for root in roots if not _may_be_root(features, root, facet)}):
            break
        chances = {child: {p: known[p] for p in known if p not in misfits} for child, known in chances.items()}

    parents |= (_nearest_regions if facet == Facet.WHERE else _nearest_headings)(features, chances, parents)
    shown = dict(parents)
    _lift_only_children(features, shown, scope.headings)
    links = [
        ScoredPair(parent, child, _chance(child, parent, parents, chances), True) for child, parent in shown.items()
    ]
    for child, known in chances.items():
        if features.usage.contributors[child] >= scope.asked_from:
            links += _questions(child, known, parents)
    return links


def _nearest_headings(features: ConceptFeatures, chances: Chances, parents: dict[int, int]) -> dict[int, int]:
    """For the words that got no parent. A shelf would put them under the same root anyway."""
    found = {}
    for child in sorted(child for child in chances.keys() - parents.keys() if is_word(features.nodes[child])):
        seeds = {
            parent: features.nodes[parent].seed for parent, chance in chances[child].items() if chance >= BREAK_EVEN
        }
        depths = {parent: len(seed.seeds) for parent, seed in seeds.items() if seed and seed.facet != Facet.WHERE}
        if depths:
            found[child] = max(depths, key=depths.__getitem__)
    return found


def _nearest_regions(features: ConceptFeatures, chances: Chances, parents: dict[int, int]) -> dict[int, int]:
    """For the well-used names that got no parent. If they are places at all, their photos leave no doubt where."""
    found, gathered = {}, (features.gathered >= GATHERED) & (features.usage.contributors >= MANY) & ~features.common
    gathered &= features.named & features.within(Category.LOCATION, Category.OBJECT, Category.PERSON)
    for child in sorted(child for child in chances.keys() - parents.keys() if gathered[child]):
        seeds = {
            parent: features.nodes[parent].seed for parent, chance in chances[child].items() if chance >= WORTH_ASKING
        }
        if regions := [parent for parent, seed in seeds.items() if seed and len(seed.seeds) == REGION_DEPTH]:
            found[child] = max(regions, key=chances[child].__getitem__)
    return found


def _may_be_root(features: ConceptFeatures, index: int, facet: Facet) -> bool:
    """It is a seed, or it will be listed on a shelf of this facet."""
    node = features.nodes[index]
    return (node.seed.facet if node.seed else facet_of(node.category)) == facet


def _chance(child: int, parent: int, parents: dict[int, int], chances: Chances) -> float:
    known = chances.get(child, {})
    return known.get(parent) or known.get(parents.get(child, -1), 1.0)


def _questions(child: int, known: dict[int, float], parents: dict[int, int]) -> Iterator[ScoredPair]:
    """The likeliest candidates that would give the child a parent, or a nearer one, less those above the others."""
    lines = {parent: list(line(parent, parents)) for parent, chance in known.items() if chance >= WORTH_ASKING}
    useful = [p for p, up in lines.items() if child not in up and (child not in parents or parents[child] in up[1:])]
    implied = {above for parent in useful if known[parent] > 0.5 for above in lines[parent][1:]}
    asked = sorted((parent for parent in useful if parent not in implied), key=lambda parent: -known[parent])
    for parent in asked[:QUESTIONS]:
        if parent == asked[0] or parent not in lines[asked[0]]:
            yield ScoredPair(parent, child, known[parent], False)


def _lift_only_children(features: ConceptFeatures, parents: dict[int, int], given: frozenset[str] | None) -> None:
    """A heading that is no tag earns its place by having more than one thing under it, unless they are `given`."""
    filled = {node for child in parents if features.usage.photos[child] for node in line(child, parents)}
    children = Counter(parent for child, parent in parents.items() if child in filled)
    thin = {
        node
        for node, count in children.items()
        if node in parents and (term := features.nodes[node].terms[0]).startswith("wn:")
        if (count == 1 if given is None else term not in given)
    }
    for child in filled & parents.keys():
        while parents[child] in thin:
            parents[child] = parents[parents[child]]
