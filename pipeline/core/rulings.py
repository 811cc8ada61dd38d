"""What decisions say about the vocabulary, in the form that the trees and the models take."""

from collections.abc import Iterable
from enum import StrEnum

from msgspec import Struct

from pipeline.core.categories import Category, Facet


class Action(StrEnum):
    APPROVE = "approve"  # `other` is the parent of `term` in `facet`
    REJECT = "reject"  # `term` is not under `other`, however indirectly, in any facet
    MERGE = "merge"  # `term` means the same as `other`, whose label and place it takes
    SPLIT = "split"  # it does not: `term` leaves the concept of `other`, or never joins it
    CATEGORISE = "categorise"  # `term` is of `category`, and leaves `facet` for it
    RENAME = "rename"  # `term` is called `label`
    HIDE = "hide"  # `term` is not offered
    ADD = "add"  # `term` is a concept called `label`, even with no photos of its own
    UNFILE = "unfile"  # `photos` are not under `term`
    CONFIRM = "confirm"  # they are. That changes no tree, and is only learned from


class Ruling(Struct, frozen=True, omit_defaults=True, gc=False):
    """Rulings apply in order, so a later one outranks an earlier one. They name terms, which outlive concepts."""

    action: Action
    term: str
    other: str = ""
    facet: Facet | None = None  # None in imported hierarchies, which take the facet that their concepts suggest
    category: Category | None = None
    label: str = ""
    photos: tuple[int, ...] = ()  # database keys


def photo_lessons(rulings: Iterable[Ruling]) -> dict[tuple[int, str], bool]:
    """Whether a photo belongs under a term, where a moderator has said so."""
    return {(photo, ruling.term): ruling.action == Action.CONFIRM for ruling in rulings for photo in ruling.photos}
