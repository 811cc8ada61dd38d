"""An admin's changes to a photo, kept as differences so that they still hold when its source changes."""

from collections.abc import Sequence
from typing import Any, Self

import msgspec

from pipeline.core.terms import normalise


class Edits(msgspec.Struct, omit_defaults=True):
    added: list[str] = []  # as typed
    dropped: list[str] = []  # normalised
    removed: bool = False

    @classmethod
    def load(cls, stored: dict[str, Any] | None) -> Self:
        return msgspec.convert(stored or {}, cls)

    def retag(self, before: Sequence[str], after: Sequence[str]) -> None:
        kept = set(map(normalise, after))
        self.added = [tag for tag in after if tag in self.added or tag not in before]
        self.dropped = sorted({*self.dropped, *map(normalise, before)} - kept)

    def applied_to(self, tags: str) -> str:
        """Takes and gives tags one a line, as a `Photo` holds them."""
        replaced = {*self.dropped, *map(normalise, self.added)}
        return "\n".join([tag for tag in tags.split("\n") if tag and normalise(tag) not in replaced] + self.added)
