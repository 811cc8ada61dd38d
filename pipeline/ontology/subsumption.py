"""Schmitz's trees (3.2): pruning with reinforcement, the best path to a root, and no singletons or doubletons."""

from collections import defaultdict
from collections.abc import Mapping

Weights = dict[int, dict[int, float]]
"""For each child, its potential parents and their co-occurrence weights."""

SMALLEST_TREE = 3  # relations


def prune_and_reinforce(candidates: Weights) -> Weights:
    """A parent of another of the child's parents is dropped, and its weight strengthens both steps of the path."""
    weights = {child: dict(parents) for child, parents in candidates.items()}
    grandparents = set()
    for child, parents in candidates.items():
        for parent in parents:
            for grandparent in candidates.get(parent, {}).keys() & parents.keys():
                grandparents.add((child, grandparent))
                weights[child][parent] += parents[grandparent]
                weights[parent][grandparent] += parents[grandparent]
    for child, grandparent in grandparents:
        del weights[child][grandparent]
    return weights


def best_paths(weights: Weights, photos: Mapping[int, int]) -> dict[int, int]:
    """Each child's parent on its heaviest path to a root. A parent always has more photos than its child."""
    path_weight: dict[int, float] = defaultdict(float)
    parent_of = {}
    for child in sorted(weights, key=lambda tag: -photos[tag]):
        paths = ((weight + path_weight[parent], parent) for parent, weight in weights[child].items())
        path_weight[child], parent_of[child] = max(paths)
    return parent_of


def trees(parent_of: dict[int, int]) -> dict[int, list[int]]:
    """Each root's descendants, for the trees that are large enough to trust."""
    descendants = defaultdict(list)
    for child in parent_of:
        root = child
        while root in parent_of:
            root = parent_of[root]
        descendants[root].append(child)
    return {root: below for root, below in descendants.items() if len(below) >= SMALLEST_TREE}
