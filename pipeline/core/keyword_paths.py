"""Hierarchical keywords, each a path from its root down."""

from pipeline.core.categories import Facet

MAX_DEPTH = 50
# Our exports of the vocabulary put each tree under one of these.
FACET_HEADINGS = {facet.title(): facet for facet in Facet}
# In a sidecar our paths stand under this root. Unlike a field of our own, every program keeps it with the path.
OUR_ROOT = "ClassTag"


def split_facet(path: list[str]) -> tuple[Facet | None, list[str]]:
    facet = FACET_HEADINGS.get(path[0]) if len(path) > 1 else None
    return facet, path[1:] if facet else path


def tags_in(path: list[str]) -> list[str]:
    """Each step is a tag: `2019` may stand under several parents, and a tree can give it only one."""
    return split_facet(path)[1]
