"""Moderators' decisions about categories, which outrank both methods."""

from collections.abc import Iterable, Mapping

from msgspec.structs import replace

from pipeline.core.categories import Category
from pipeline.core.rulings import Action, Ruling
from pipeline.core.vocabulary import Reading


def decided_categories(rulings: Iterable[Ruling]) -> dict[str, Category]:
    """The last word on each tag."""
    return {
        ruling.term.removeprefix("tag:"): ruling.category
        for ruling in rulings
        if ruling.action == Action.CATEGORISE and ruling.category and ruling.term.startswith("tag:")
    }


def as_decided(reading: Reading, decided: Mapping[str, Category]) -> Reading:
    if reading.tag not in decided:
        return reading
    category, reason = decided[reading.tag], "A moderator decided so."
    return replace(reading, category=category, confidence=1.0, source="decision", reason=reason, guess=None)
