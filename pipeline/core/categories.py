"""The categories that tags fall in, and the facets that show them."""

from enum import StrEnum


class Method(StrEnum):
    BEST = "best"
    PAPER = "paper"


class Facet(StrEnum):
    WHAT = "what"
    WHERE = "where"
    WHEN = "when"


class Category(StrEnum):
    ACT = "act"
    ANIMAL = "animal"
    ARTIFACT = "artifact"
    FOOD = "food"
    GROUP = "group"
    LOCATION = "location"
    OBJECT = "object"
    PERSON = "person"
    PLANT = "plant"
    SUBSTANCE = "substance"
    TIME = "time"
    PHENOMENON = "phenomenon"
    OTHER = "other"
    NOISE = "noise"


def facet_of(category: Category | None) -> Facet | None:
    """As in the ClassTag paper's Figure 2."""
    if category in (None, Category.OTHER, Category.NOISE):
        return None
    if category == Category.LOCATION:
        return Facet.WHERE
    return Facet.WHEN if category in (Category.TIME, Category.ACT) else Facet.WHAT
