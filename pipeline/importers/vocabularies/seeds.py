"""From a vocabulary's keywords to the rulings that seed the trees with them."""

from collections import Counter
from collections.abc import Sequence

from msgspec import Struct

from pipeline.categories import Facet
from pipeline.importers.entries import MAX_TAG
from pipeline.importers.hierarchies import MAX_DEPTH
from pipeline.importers.text import one_line
from pipeline.rulings import Action, Ruling
from pipeline.terms import normalise, tag_term

MAX_KEYWORDS = 200_000


class Keyword(Struct):
    label: str
    parent: str = ""  # a label
    synonyms: list[str] = []
    facet: Facet | None = None


def seed_rulings(keywords: Sequence[Keyword]) -> list[Ruling]:
    """Keywords with one label are one concept, which keeps its first parent in each facet."""
    labels: dict[str, str] = {}
    parents: dict[tuple[str, Facet | None], str] = {}
    synonyms: dict[tuple[str, str], str] = {}
    for keyword in keywords:
        if term := _term(keyword.label):
            labels.setdefault(term, one_line(keyword.label))
            if (parent := _term(keyword.parent)) not in ("", term):
                parents.setdefault((term, keyword.facet), parent)
            synonyms |= {(_term(synonym), term): one_line(synonym) for synonym in keyword.synonyms}
            # Flickr squashes the spaces out of tags. That form gets no label, so it exists only if a photo has it.
            synonyms.setdefault((_term(keyword.label.replace(" ", "")), term), "")
    # A synonym of two keywords, or one that is a keyword itself, would merge things that the vocabulary keeps apart.
    meanings = Counter(synonym for synonym, _ in synonyms)
    rulings = [Ruling(Action.ADD, term, label=label) for term, label in labels.items()]
    for (synonym, term), label in synonyms.items():
        if synonym and meanings[synonym] == 1 and synonym not in labels:
            rulings += [Ruling(Action.ADD, synonym, label=label)] if label else []
            rulings.append(Ruling(Action.MERGE, synonym, term))
    _cut_overlong(parents)
    links = ((term, parent, facet) for (term, facet), parent in parents.items() if parent in labels)
    return rulings + [Ruling(Action.APPROVE, *link) for link in links]


def _cut_overlong(parents: dict[tuple[str, Facet | None], str]) -> None:
    """A keyword that would be its own ancestor, or too deep, becomes a root."""
    for term, facet in list(parents):
        above: str | None = term
        for _ in range(MAX_DEPTH):
            if (above := parents.get((above or "", facet))) in (None, term):
                break
        if above is not None:
            del parents[term, facet]


def _term(label: str) -> str:
    tag = normalise(one_line(label))
    return tag_term(tag) if 0 < len(tag) <= MAX_TAG else ""
