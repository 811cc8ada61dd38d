"""From a vocabulary's keywords to the rulings that seed the trees with them."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from msgspec import Struct

from pipeline.core.categories import Facet
from pipeline.core.cleaning import one_line
from pipeline.core.errors import ClassTagError
from pipeline.core.keyword_paths import MAX_DEPTH
from pipeline.core.reasons import Reason, because
from pipeline.core.records import MAX_TAG
from pipeline.core.rulings import Action, Ruling
from pipeline.core.terms import normalise, tag_of, tag_term
from pipeline.library.path_rulings import calendar_term, root_rulings

MAX_KEYWORDS = 200_000

_Child = tuple[str, Facet | None]  # a term, in a facet


class VocabularyTooLarge(ClassTagError):
    def __init__(self, excess: Reason | None = None) -> None:
        excess = excess or because("it has more than {most:,} keywords", most=MAX_KEYWORDS)
        super().__init__(
            because("The vocabulary is too large: {excess}. Import the branches that you need.", excess=excess)
        )


class Keyword(Struct):
    label: str
    parent: str = ""  # a label
    synonyms: list[str] = []
    facet: Facet | None = None


def seed_rulings(keywords: Sequence[Keyword]) -> list[Ruling]:
    """Keywords with one label are one concept, which has one parent in each facet."""
    if len({keyword.label.casefold() for keyword in keywords}) > MAX_KEYWORDS:
        raise VocabularyTooLarge
    labels: dict[str, str] = {}
    places: dict[_Child, list[str]] = defaultdict(list)
    synonyms: dict[tuple[str, str], str] = {}
    for keyword in keywords:
        if term := _term(keyword.label):
            labels.setdefault(term, one_line(keyword.label))
            if (parent := _term(keyword.parent)) not in ("", term):
                places[term, keyword.facet].append(parent)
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
    parents = {child: found[0] for child, found in places.items()}
    _cut_cycles(parents)
    parents = _with_homonyms_lifted(parents, places)
    links = [Ruling(Action.APPROVE, t, parent, facet) for (t, facet), parent in parents.items() if parent in labels]
    children = {term for term, _ in parents}
    for root in sorted({parent for (_, facet), parent in parents.items() if not facet} & labels.keys() - children):
        rulings += root_rulings(labels[root])
    return [*rulings, *dict.fromkeys(_apart_from_the_calendar(links)), *links]


def _apart_from_the_calendar(links: list[Ruling]) -> Iterator[Ruling]:
    """With `Trips > 2019 > Italy`, all photos taken in 2019 would be trips, and all of Italy taken in 2019."""
    for link in links:
        tags = {term: tag_of(term) or "" for term in (link.term, link.other)}
        dates = [(t, date) for t, tag in tags.items() if any(map(str.isdigit, tag)) and (date := calendar_term(tag))]
        if len(dates) == 1 and link.facet != Facet.WHEN:
            yield Ruling(Action.SPLIT, *dates[0])


def _with_homonyms_lifted(parents: dict[_Child, str], places: dict[_Child, list[str]]) -> dict[_Child, str]:
    """A tag cannot tell `Birds > Crane` from `Machines > Crane`, so it goes under the nearest keyword above both."""

    def upward(term: str, facet: Facet | None) -> list[str]:
        return [term, *upward(parents[term, facet], facet)] if (term, facet) in parents else [term]

    lifted = dict(parents)
    for term, facet in (child for child in parents if len(set(places[child])) > 1):
        ways = [way for parent in places[term, facet] if term not in (way := upward(parent, facet))]
        # `Animals > Heron` beside `Animals > Birds > Heron` is one place, given more or less fully.
        ways = [way for way in ways if not any(way[0] in other[1:] for other in ways)]
        lifted[term, facet] = next((step for step in ways[0] if all(step in way for way in ways)), "")
    _cut_cycles(lifted := {child: parent for child, parent in lifted.items() if parent})
    return lifted


def _cut_cycles(parents: dict[_Child, str]) -> None:
    """A keyword that would be its own ancestor becomes a root."""
    for term, facet in list(parents):
        above: list[str] = []
        while (parent := parents.get((above[-1] if above else term, facet))) and parent not in (term, *above):
            above.append(parent)
            if len(above) == MAX_DEPTH:
                raise VocabularyTooLarge(
                    because(
                        "“{keyword}” is more than {most} levels deep", keyword=f"{tag_of(term):.60}", most=MAX_DEPTH
                    )
                )
        if parent == term:
            del parents[term, facet]


def _term(label: str) -> str:
    tag = normalise(one_line(label))
    return tag_term(tag) if 0 < len(tag) <= MAX_TAG else ""
