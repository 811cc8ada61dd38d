"""What Wikipedia and GeoNames say of a tag."""

from collections.abc import Iterator, Sequence
from math import log10

import numpy as np

from pipeline.classify.evidence import CATEGORIES, COLUMN, Clue, Signal, TagEvidence, collect_votes, described, note
from pipeline.classify.phrases import Phrase
from pipeline.core.categories import Category
from pipeline.knowledge.gazetteer import Level, Match, Place, gazetteer
from pipeline.wikipedia.model import TagModel
from pipeline.wikipedia.names import CLASSES

_BATCH = 20_000


def reference_evidence(phrases: Sequence[Phrase], model: TagModel) -> TagEvidence:
    signals = {
        "article": collect_votes(phrases, _article),
        "title": _titles(phrases, model),
        "place": collect_votes(phrases, _place),
        "qualified place": collect_votes(phrases, _qualified_place),
    }
    return TagEvidence(signals, note(phrases, _standing))


def place_described(place: Place) -> str:
    """`Portland, a town in Oregon`."""
    within = f" in {gazetteer().place(place.parent).name}" if place.parent >= 0 else ""
    city = place.level == Level.TOWN and place.population >= 100_000
    return f"{place.name}, a {'city' if city else place.level.name.lower()}{within}"


def fame(match: Match) -> float:
    """From 0 for a hamlet to 1 for a large country."""
    return min(max(log10(match.place.population + 1) - 2, 0.3) / 6, 1)


def _article(phrase: Phrase) -> Iterator[Clue]:
    if article := phrase.article:
        for category, share in article.shares.items():
            reason = f"On Wikipedia it leads to “{article.title}”"
            if category != next(iter(article.shares)):
                reason = f"On Wikipedia it can name {described(category)}"
            yield Clue(category, share, reason, "wikipedia")


def _titles(phrases: Sequence[Phrase], model: TagModel) -> Signal:
    votes = np.zeros((len(phrases), len(CATEGORIES)), np.float16)
    for start in range(0, len(phrases), _BATCH):
        titles = [
            phrase.english.title() or " ".join(phrase.words).title() for phrase in phrases[start : start + _BATCH]
        ]
        votes[start : start + _BATCH, [COLUMN[category] for category in CLASSES]] = model.score_titles(titles)
    votes[[not phrase.words for phrase in phrases]] = 0

    def explain(row: int, category: Category) -> Clue:
        return Clue(category, 1, f"Wikipedia titles with these words mostly name {described(category)}", "wikipedia")

    return Signal(votes, explain)


def _place(phrase: Phrase) -> Iterator[Clue]:
    if match := max(phrase.places, key=lambda match: fame(match) + 0.2 * match.primary, default=None):
        lead = "GeoNames has" if match.primary else "In GeoNames it is another name of"
        yield Clue(Category.LOCATION, fame(match), f"{lead} {place_described(match.place)}", "geonames")


def _qualified_place(phrase: Phrase) -> Iterator[Clue]:
    """`moabutah`, `northernarizona`: the last words name a region or a country."""
    words = phrase.words
    for start in range(max(len(words) - 2, 1), len(words)):
        for match in gazetteer().find("".join(words[start:]))[:3]:
            if match.place.level <= Level.REGION and (match.primary or match.place.term.startswith("geo:US")):
                reason = f"It ends in the name of {place_described(match.place)}"
                yield Clue(Category.LOCATION, 1 if match.primary else 0.5, reason, "geonames")
                return


def _standing(phrase: Phrase) -> dict[str, float]:
    article, places = phrase.article, phrase.places
    facts = {
        "usual place name": any(match.primary for match in places),
        "large area": any(match.place.level <= Level.REGION for match in places),
        "namesakes": len(places) / 10,
    }
    if article is None:
        return dict(facts)
    return facts | {
        "links": log10(article.links + 1) / 3,
        "article read": article.known,
        "capitalised link": article.capitalised,
    }
