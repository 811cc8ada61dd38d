"""Links with rulings laid over them: approved, rejected, and changed by merges and new categories."""

from collections import Counter, defaultdict
from itertools import takewhile

import numpy as np

from pipeline.core.categories import Category
from pipeline.core.rulings import Action
from pipeline.core.terms import tag_of
from pipeline.index.forest import are_under, lift, lineage, merged
from pipeline.index.links import Link, Links, LinkStatus
from pipeline.index.results import Status
from pipeline.index.ruled_concepts import RuledConcepts
from pipeline.index.snapshot import CATEGORIES, FACET_NUMBERS, FACETS, HOME_FACET
from pipeline.index.storage import Array


class RuledLinks(Links):
    """A ruling outranks what lies `below`, and of two rulings that cannot both hold, the later one stands."""

    def __init__(self, below: Links, concepts: RuledConcepts) -> None:
        self._below, self._concepts = below, concepts
        successor, new = concepts.successor, len(concepts) - len(below.parents[0])
        self._merged = (successor != np.arange(len(successor), dtype=np.int32)).nonzero()[0]
        self._changed = [
            one for one in concepts.recategorised if concepts.category[one] != concepts.former_category[one]
        ]
        self.shelves = np.where(below.shelves >= 0, np.append(successor, np.int32(-1))[below.shelves], -1)
        self.roots = [np.pad(roots, (0, new)) for roots in below.roots]
        for roots, left in zip(self.roots, concepts.left, strict=True):
            roots[[*left, *(one for one in self._changed if concepts.seeded(one))]] = False
        self.rejected = {}
        self._approved: dict[Link, int] = {}  # with their rulings' positions, in that order
        self._ruled: dict[int, dict[Link, Status]] = defaultdict(dict)  # by child
        self._inherited: dict[int, dict[Link, LinkStatus]] = defaultdict(dict)  # from a concept merged into the child
        self._collect()
        former = [np.pad(parents, (0, new), constant_values=-1) for parents in below.parents]
        self.parents = [self._forest(parents, facet) for facet, parents in enumerate(former)]

    def standings(self, child: int | None) -> dict[Link, LinkStatus]:
        successor, standings = self._concepts.successor, {}
        for (below, above, facet), standing in self._below.standings(child).items():
            # Of several that a merge has made one, the one that showed.
            link, showed = (below, successor.item(above), facet), self._below.parents[facet][below] == above
            if below != link[1] and (showed or link not in standings):
                standings[link] = standing
        for one in {*self._inherited, *self._ruled} if child is None else (child,):
            standings |= self._inherited.get(one, {})
            for link, status in self._ruled.get(one, {}).items():
                standings[link] = LinkStatus(status, standings[link].relation if link in standings else None)
        rejected = {link: one.relation for link, one in standings.items() if link[:2] in self.rejected}
        return standings | {link: LinkStatus(Status.REJECTED, relation) for link, relation in rejected.items()}

    def _collect(self) -> None:
        concepts = self._concepts
        ruled = sorted([*concepts.in_force(Action.APPROVE), *concepts.about(Action.REJECT)], key=lambda one: one[0])
        pairs = [(at, ruling, child, parent) for at, ruling, child, parent in ruled if parent is not None]
        imported = {
            c: parent for _, r, c, parent in pairs if r.action == Action.APPROVE and not r.facet and c != parent
        }
        suggested = _suggested_facets(imported, concepts.category, concepts.recategorised)
        for top in set(imported.values()).difference(imported):
            self.roots[suggested[top]][top] = True
        # A vocabulary may name its facets, as our exports do. Its keywords stand where it put them.
        keywords = {concept for _, ruling, concept, _ in concepts.about(Action.ADD) if tag_of(ruling.term)}
        for position, ruling, child, parent in pairs:
            # `Trips|Paris` beside `France|Paris` does not take Paris out of France.
            is_place = concepts.category[parent] == CATEGORIES.index(Category.LOCATION)
            if child == parent or (ruling.action == Action.REJECT and not ruling.facet and is_place):
                continue
            where = FACETS.index(ruling.facet) if ruling.facet else suggested.get(child, self._home(child))
            for facet in FACET_NUMBERS if ruling.action == Action.REJECT else (where,):
                self._approved.pop((child, parent, facet), None)
            if ruling.action == Action.APPROVE:
                if parent in keywords:
                    self.roots[where][parent] = True
                self.rejected.pop((child, parent), None)
                self._approved[child, parent, where] = position
            else:
                self.rejected[child, parent] = position
            self._ruled[child][child, parent, where] = (
                Status.APPROVED if ruling.action == Action.APPROVE else Status.REJECTED
            )

    def _home(self, concept: int) -> int:
        return max(HOME_FACET.item(self._concepts.category[concept]), 0)

    def _forest(self, former: Array, facet: int) -> Array:
        left = self._concepts.left[facet]
        parents = merged(former, self._concepts.successor, self._merged)
        parents[[child for child, parent in self.rejected if parents[child] == parent]] = -1
        parents[[one for one in self._changed if self._rested_on_its_category(one, parents.item(one), facet)]] = -1
        chosen: dict[int, tuple[int, int]] = {}
        for (child, parent, where), position in self._approved.items():
            if where == facet:
                chosen.pop(child, None)
                chosen[child] = parent, position
        # Only an approval since it left brings a concept back to the facet.
        since = {c: p for c, (p, at) in chosen.items() if at > max(left.get(c, -1), left.get(p, -1)) >= 0}
        self._approve(parents, {child: parent for child, (parent, _) in chosen.items() if child not in since})
        if left:
            gone = np.zeros(len(parents), np.bool_)
            gone[list(left)] = True
            parents = lift(parents, gone)
            parents[gone] = -1
            self._approve(parents, since)
        self._inherit(parents, former, facet)
        self._keep_rejected_out(parents, facet)
        return parents

    def _rested_on_its_category(self, child: int, parent: int, facet: int) -> bool:
        """The model put a deer under Mammals because it was an animal. An imported hierarchy had no such reason."""
        category = self._concepts.category
        if parent < 0 or category[parent] == category[child] or child in self._concepts.left[facet]:
            return False
        standing = self._below.standings(child).get((child, parent, facet))
        imported = standing and standing.status == Status.APPROVED
        return HOME_FACET[self._concepts.former_category[child]] == facet and not imported

    def _approve(self, parents: Array, chosen: dict[int, int]) -> None:
        children = list(chosen)
        former = dict(zip(children, parents[children].tolist(), strict=True))
        parents[children] = -1
        links, settled = parents.data, set()
        for child, parent in chosen.items():
            above = list(lineage(links, parent))
            links[child] = parent
            if above[-1] == child:
                # The way down from the child is cut, if possible where no one has approved it.
                cut = next((node for node in reversed(above[:-1]) if node not in settled), above[-2])
                links[cut] = -1
                if cut not in lineage(links, former[child]):
                    links[cut] = former[child]
                settled.discard(cut)
            settled.add(child)

    def _inherit(self, parents: Array, former: Array, facet: int) -> None:
        """A concept with no parent takes the one that a concept merged into it had."""
        concepts, successor = self._concepts, self._concepts.successor
        offers: list[tuple[int, int, int | None]] = [
            (successor.item(gone), successor.item(former[gone]), gone)
            for gone in self._merged[former[self._merged] >= 0].tolist()
        ]
        for position, ruling, child, above in concepts.about(Action.APPROVE) if len(self._merged) else ():
            where = FACETS.index(ruling.facet) if ruling.facet else self._home(child)
            if above is not None and where == facet and concepts.superseded(position, ruling):
                offers.append((child, above, None))
        fixed = {*self._changed, *concepts.left[facet]}
        for child, parent, gone in reversed(offers):
            free = parents[child] < 0 and not self.roots[facet][child] and child not in fixed
            possible = (child, parent) not in self.rejected and parent not in concepts.left[facet]
            if free and possible and child not in lineage(parents, parent):
                parents[child] = parent
                had = None if gone is None else self._below.standings(gone).get((gone, former.item(gone), facet))
                self._inherited[child][child, parent, facet] = had or LinkStatus(Status.APPROVED, None)

    def _keep_rejected_out(self, parents: Array, facet: int) -> None:
        """A rejection holds against a detour too. The lowest link that no later ruling approved gives way."""
        for child, ancestor in are_under(parents, self.rejected):
            chain = list(takewhile(ancestor.__ne__, lineage(parents, child)))
            if parents[chain[-1]] == ancestor:
                approved_at = {node: self._approved.get((node, parents.item(node), facet), -1) for node in chain}
                weakest = min(chain, key=approved_at.__getitem__)
                if approved_at[weakest] < self.rejected[child, ancestor]:
                    parents[weakest] = -1


def _suggested_facets(parents: dict[int, int], category: Array, named: set[int]) -> dict[int, int]:
    """An imported tree stays in one piece: in its root's facet if that is `named`, or else in most of its concepts'."""
    roots: dict[int, int] = {}
    for start in parents:
        node, trail = start, set()
        while node in parents and node not in roots and node not in trail:
            trail.add(node)
            node = parents[node]
        root = roots.setdefault(node, node)
        roots |= dict.fromkeys(trail, root)
    votes = Counter(zip(roots.values(), HOME_FACET[category[list(roots)]].tolist(), strict=True))
    winners = {root: max(FACET_NUMBERS, key=lambda facet: votes[root, facet]) for root in set(roots.values())}
    winners |= {root: home for root in named & winners.keys() if (home := HOME_FACET.item(category[root])) >= 0}
    return {node: winners[root] for node, root in roots.items()}
