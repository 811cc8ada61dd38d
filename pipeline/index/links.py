"""Which concept is whose parent, once the rulings about relations are applied."""

from collections import Counter, defaultdict

import numpy as np

from pipeline.core.rulings import Action
from pipeline.core.terms import tag_of
from pipeline.index.concepts import Concepts
from pipeline.index.forest import lift, lineage
from pipeline.index.snapshot import FACET_NUMBERS, FACETS, HOME_FACET
from pipeline.index.storage import Array

Link = tuple[int, int, int]  # child, parent, facet


class Links:
    """The learned relations, less the rejected ones, with the approved ones laid over them in order."""

    def __init__(self, concepts: Concepts, approved_only: bool) -> None:
        self.approved: dict[Link, None] = {}  # in the order of their last rulings
        self.rejected: dict[tuple[int, int], int] = {}  # a rejection holds in every facet; this is where it was made
        self.inherited: dict[Link, int] = {}  # learned of a concept that was merged away: the relation's number
        self.roots = [concepts.roots.copy() for _ in FACET_NUMBERS]  # with the tops of imported hierarchies
        self._collect(concepts)
        self.parents = [self._forest(concepts, facet, approved_only) for facet in FACET_NUMBERS]

    def _collect(self, concepts: Concepts) -> None:
        ruled = [
            (child, parent, ruling.facet, ruling.action == Action.APPROVE)
            for ruling, child, parent in concepts.in_force(Action.APPROVE, Action.REJECT)
            if parent is not None and parent != child
        ]
        imported = {child: parent for child, parent, facet, approved in ruled if approved and facet is None}
        home = HOME_FACET[concepts.category]
        suggested = _suggested_facets(imported, home)
        for top in set(imported.values()).difference(imported):
            self.roots[suggested[top]][top] = True
        # A vocabulary may name its facets, as our exports do. Its keywords stand where it put them.
        keywords = {concepts.concept_of.item(term) for term in concepts.added if tag_of(concepts.term(term))}
        for child, parent, facet, approved in ruled:
            where = FACETS.index(facet) if facet else suggested.get(child, max(home.item(child), 0))
            if approved:
                self.roots[where][parent] |= parent in keywords
                self.rejected.pop((child, parent), None)
                self.approved.pop((child, parent, where), None)
                self.approved[child, parent, where] = None
            else:
                self.rejected[child, parent] = where
                for any_facet in FACET_NUMBERS:
                    self.approved.pop((child, parent, any_facet), None)

    def _forest(self, concepts: Concepts, facet: int, approved_only: bool) -> Array:
        snapshot = concepts.snapshot
        chosen = snapshot.linked & (snapshot.facet == facet) & ~(snapshot.induced & approved_only)
        learned = np.full(len(concepts), -1, np.int32)
        learned[snapshot.child[chosen]] = snapshot.parent[chosen]
        parents = _recategorised(_merged(learned, concepts.successor), concepts, facet)
        parents[[child for child, parent in self.rejected if parents[child] == parent]] = -1
        settled: set[int] = set()
        for child, parent, where in self.approved:
            if where == facet:
                self._approve(parents, child, parent, settled)
        self._inherit(concepts, parents, facet, chosen)
        return parents

    def _inherit(self, concepts: Concepts, parents: Array, facet: int, learned: Array) -> None:
        """A concept with no parent takes the one that a concept merged into it had."""
        snapshot, successor = concepts.snapshot, concepts.successor
        relations = (learned & (successor[snapshot.child] != snapshot.child)).nonzero()[0].tolist()
        offers: dict[tuple[int, int], int | None] = {
            (successor.item(snapshot.child[one]), successor.item(snapshot.parent[one])): one for one in relations
        }
        for ruling, child, above in concepts.in_force(Action.APPROVE, Action.REJECT, superseded=True):
            where = FACETS.index(ruling.facet) if ruling.facet else HOME_FACET[concepts.category[child]]
            if above is not None and ruling.action == Action.REJECT:
                offers.pop((child, above), None)
            elif above is not None and where == facet:
                offers.pop((child, above), None)
                offers[child, above] = None
        fixed = concepts.roots | (concepts.category != concepts.learned_category)
        for (child, parent), relation in reversed(offers.items()):
            free = parents[child] < 0 and not fixed[child] and (child, parent) not in self.rejected
            if free and child not in lineage(parents, parent):
                parents[child] = parent
                if relation is None:
                    self.approved[child, parent, facet] = None
                else:
                    self.inherited[child, parent, facet] = relation

    def _approve(self, parents: Array, child: int, parent: int, settled: set[int]) -> None:
        above = list(lineage(parents, parent))
        if child in above:
            # The newest word stands, so the way down from the child is cut, if possible where no one has approved it.
            between = above[: above.index(child)]
            cut = next((node for node in reversed(between) if node not in settled), between[-1])
            parents[cut] = -1 if (cut, parents[child]) in self.rejected else parents[child]
            settled.discard(cut)
        parents[child] = parent
        settled.add(child)


def _merged(learned: Array, successor: Array) -> Array:
    """A merged concept's children move to its successor, which keeps its own place unless that is now below itself."""
    gone = successor != np.arange(len(successor))
    parents = np.where(gone | (learned < 0), -1, successor[learned])
    grown = np.unique(successor[gone])
    parents[grown] = -1
    for concept in grown.tolist():
        candidates = (successor.item(ancestor) for ancestor in lineage(learned, learned.item(concept)))
        parents[concept] = next((one for one in candidates if concept not in lineage(parents, one)), -1)
    return parents


def _recategorised(parents: Array, concepts: Concepts, facet: int) -> Array:
    """What was learned of a concept's place rested on its old category."""
    changed = (concepts.category != concepts.learned_category) & (HOME_FACET[concepts.learned_category] == facet)
    left = changed & (HOME_FACET[concepts.category] != facet)
    parents = lift(parents, left)
    parents[left | (changed & (concepts.category[parents] != concepts.category))] = -1
    return parents


def _suggested_facets(parents: dict[int, int], home: Array) -> dict[int, int]:
    """An imported tree stays in one piece, in the facet that most of its concepts belong to."""
    roots: dict[int, int] = {}
    for start in parents:
        node, trail = start, set()
        while node in parents and node not in roots and node not in trail:
            trail.add(node)
            node = parents[node]
        root = roots.setdefault(node, node)
        roots |= dict.fromkeys(trail, root)
    votes: dict[int, Counter[int]] = defaultdict(Counter)
    for node, root in roots.items():
        votes[root][home.item(node)] += 1
    winners = {root: max(FACET_NUMBERS, key=counts.__getitem__) for root, counts in votes.items()}
    return {node: winners[root] for node, root in roots.items()}
