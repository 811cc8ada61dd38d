"""Hierarchical keywords, each a path from its root down."""

import re

from pipeline.core.categories import Category, Facet
from pipeline.core.text import words

MAX_DEPTH = 50
# Our exports of the vocabulary put each tree under one of these.
FACET_HEADINGS = {facet.title(): facet for facet in Facet}
# In a sidecar our paths stand under this root. Unlike a field of our own, every program keeps it with the path.
OUR_ROOT = "ClassTag"
_ROOT_WORDS = {
    Category.LOCATION: "location locations place places where geography countries ort orte wo lieu lieux lugar "
    "lugares luoghi locaties plaatsen",
    Category.PERSON: "people person persons who names personen wer personnes personas persone mensen",
}
# What photographers put around a root to sort it, or to mark it as a heading: `~2~LOCATIONS`, `01 Places`, `[WHO]`.
_DECORATED = re.compile(r"(?:[\W_]+(?:\d{1,2}[\W_]+)?|\d{1,2}[^\w ]+ ?|0\d[ _])(.*?[^\W_])[\W_]*")


def root_label(root: str) -> str:
    if not (match := _DECORATED.fullmatch(root)):
        return root
    return match[1].capitalize() if match[1].isupper() else match[1]


def root_category(root: str) -> Category | None:
    """What a root says that its keywords are. Its last word decides, as in `World locations`."""
    last = next((word for word in reversed(words(root)) if not word.isdigit()), "")
    return next((category for category, names in _ROOT_WORDS.items() if last in names.split()), None)


def split_facet(path: list[str]) -> tuple[Facet | None, list[str]]:
    facet = FACET_HEADINGS.get(path[0]) if len(path) > 1 else None
    return facet, path[1:] if facet else path


def tags_in(path: list[str]) -> list[str]:
    """Each step is a tag: `2019` may stand under several parents, and a tree can give it only one."""
    return split_facet(path)[1]
