"""From a vocabulary's keywords to the rulings that seed the trees with them."""

from collections import Counter
from collections.abc import Sequence

from msgspec import Struct

from pipeline.categories import Facet
from pipeline.importers.entries import MAX_TAG
from pipeline.importers.text import one_line
from pipeline.rulings import Action, Ruling
from pipeline.terms import normalise, tag_term

MAX_KEYWORDS = 100_000


class Keyword(Struct):
    label: str
    parent: str = ""  # a label
    synonyms: list[str] = []
    facet: Facet | None = None


def seed_rulings(keywords: Sequence[Keyword]) -> list[Ruling]:
    """Keywords with one label are one concept, which keeps its first parent in each facet."""
    labels: dict[str, str] = {}
    parents: dict[tuple[str, Facet | None], str] = {}
    synonyms: dict[tuple[str, str], None] = {}
    for keyword in keywords:
        if term := _term(keyword.label):
            labels.setdefault(term, one_line(keyword.label))
            if (parent := _term(keyword.parent)) not in ("", term):
                parents.setdefault((term, keyword.facet), parent)
            # Flickr squashes the spaces out of tags.
            for synonym in (*keyword.synonyms, keyword.label.replace(" ", "")):
                synonyms[_term(synonym), term] = None
    # A synonym of two keywords, or one that is a keyword itself, would merge things that the vocabulary keeps apart.
    meanings = Counter(synonym for synonym, _ in synonyms)
    return [
        *(Ruling(Action.ADD, term, label=label) for term, label in labels.items()),
        *(Ruling(Action.MERGE, s, term) for s, term in synonyms if s and meanings[s] == 1 and s not in labels),
        *(Ruling(Action.APPROVE, term, parent, facet) for (term, facet), parent in parents.items() if parent in labels),
    ]


def _term(label: str) -> str:
    tag = normalise(one_line(label))
    return tag_term(tag) if 0 < len(tag) <= MAX_TAG else ""
