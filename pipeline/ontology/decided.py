"""The rulings that stand, as pairs of numbered terms or concepts."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Self

from pipeline.core.categories import Facet
from pipeline.core.rulings import Action, Ruling

Pair = tuple[int, int]


@dataclass
class DecidedPairs:
    approved: dict[Pair, Facet | None] = field(default_factory=dict)  # (parent, child)
    rejected: set[Pair] = field(default_factory=set)
    merged: set[Pair] = field(default_factory=set)  # in both orders, like `split`
    split: set[Pair] = field(default_factory=set)

    @classmethod
    def of(cls, rulings: Sequence[Ruling], number: Mapping[str, int]) -> Self:
        """A later ruling about a pair replaces an earlier one. Terms that are no longer in use are left out."""
        decided = cls()
        for ruling in rulings:
            if ruling.term not in number or ruling.other not in number:
                continue
            pair = number[ruling.other], number[ruling.term]
            both = {pair, pair[::-1]}
            match ruling.action:
                case Action.APPROVE:
                    decided.approved.pop(pair, None)
                    decided.approved[pair] = ruling.facet
                    decided.rejected.discard(pair)
                case Action.REJECT:
                    decided.rejected.add(pair)
                    decided.approved.pop(pair, None)
                case Action.MERGE:
                    decided.merged |= both
                    decided.split -= both
                case Action.SPLIT:
                    decided.split |= both
                    decided.merged -= both
        return decided
