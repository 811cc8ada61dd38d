"""Choosing one facet's trees as a whole: no cycles, one parent each, and the nearest true parent."""

from collections.abc import Iterator, Mapping, Sequence

Chances = Mapping[int, Mapping[int, float]]
"""For each child, the probability that each candidate stands above it."""

BREAK_EVEN = 0.5  # an ancestor that is less likely than this costs more than it is worth
UNSUPPORTED = 0.02  # the cost of an ancestor of which nothing is known


def choose_parents(
    chances: Chances, fixed: Mapping[int, int], bounds: Mapping[int, int], sure: Sequence[float]
) -> dict[int, int]:
    """Each child's parent: that of `fixed`, or else its best candidate among those that reach its `sure`.

    Choosing a parent chooses all of that parent's ancestors too, so a candidate is worth the sum of their chances,
    less the break-even point for each. That prefers the nearest of several true parents, and a well-supported line
    to a doubtful shortcut. A child in `bounds` must end up somewhere under the node given there.
    """
    # Of two nodes that are candidates for each other, only the likelier child may choose the other.
    choices = {
        child: [
            parent
            for parent, chance in known.items()
            if chance >= max(sure[child], chances.get(parent, {}).get(child, 0))
        ]
        for child, known in chances.items()
    } | {child: [parent] for child, parent in fixed.items()}
    parents: dict[int, int] = {}
    for child, parent in fixed.items():
        if child not in line(parent, parents):
            parents[child] = parent
    for child in _parents_first(choices):
        if child in parents:
            continue
        known, options = chances.get(child, {}), []
        for parent in choices.get(child, ()):
            above = list(line(parent, parents))
            if child not in above and bounds.get(child, parent) in above:
                worth = sum(known[node] - BREAK_EVEN if node in known else -UNSUPPORTED for node in above)
                options.append((worth, parent))
        if options:
            parents[child] = max(options)[1]
    return parents


def line[N](node: N, parents: Mapping[N, N]) -> Iterator[N]:
    """The node and its ancestors."""
    yield node
    while node in parents:
        yield (node := parents[node])


def _parents_first(choices: Mapping[int, list[int]]) -> Iterator[int]:
    """Every node after the parents that it may choose, except where they form a ring."""
    seen: set[int] = set()
    stack = [(-1, iter(choices))]
    while stack:
        node = next((node for node in stack[-1][1] if node not in seen), None)
        if node is not None:
            seen.add(node)
            stack.append((node, iter(choices.get(node, ()))))
        elif (done := stack.pop()[0]) >= 0:
            yield done
