"""What Wikipedia and GeoNames say of a tag."""

from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from math import log10

import numpy as np

from pipeline.classify.evidence import (
    CATEGORIES,
    COLUMN,
    Clue,
    Distinct,
    Signal,
    TagEvidence,
    collect_votes,
    described,
    note,
)
from pipeline.classify.phrases import Phrase
from pipeline.core.categories import Category
from pipeline.core.reasons import Reason, because
from pipeline.knowledge.gazetteer import Level, Match, Place, gazetteer
from pipeline.wikipedia.model import TagModel
from pipeline.wikipedia.names import CLASSES

_BATCH = 5000
_CITY = because("a city")
_LEVELS = {
    Level.CONTINENT: because("a continent"),
    Level.COUNTRY: because("a country"),
    Level.REGION: because("a region"),
    Level.COUNTY: because("a county"),
    Level.TOWN: because("a town"),
}


def reference_evidence(phrases: Sequence[Phrase]) -> TagEvidence:
    signals = {
        "article": collect_votes(phrases, _article, (row for row, one in enumerate(phrases) if one.article)),
        "place": collect_votes(phrases, _place, (row for row, one in enumerate(phrases) if one.places)),
        "qualified place": Distinct(one.words[1:][-2:] for one in phrases).votes(_qualified_place),
    }
    return TagEvidence(signals, note(phrases, _standing))


def place_described(place: Place) -> Reason:
    """`Portland, a town in Oregon`."""
    kind = _CITY if place.level == Level.TOWN and place.population >= 100_000 else _LEVELS[place.level]
    if place.parent < 0:
        return because("{name}, {kind}", name=place.name, kind=kind)
    return because("{name}, {kind} in {area}", name=place.name, kind=kind, area=gazetteer().place(place.parent).name)


def fame(match: Match) -> float:
    """From 0 for a hamlet to 1 for a large country."""
    return min(max(log10(match.place.population + 1) - 2, 0.3) / 6, 1)


def _article(phrase: Phrase) -> Iterator[Clue]:
    if article := phrase.article:
        for rank, (category, share) in enumerate(article.shares.items()):
            if rank:
                reason = because("On Wikipedia it can name {kind}.", kind=described(category))
            else:
                reason = because("On Wikipedia it leads to “{title}”.", title=article.title)
            yield Clue(category, share, reason, "wikipedia")


def title_evidence(phrases: Sequence[Phrase], model: TagModel) -> TagEvidence:
    votes = np.zeros((len(phrases), len(CATEGORIES)), np.float16)
    for start in range(0, len(phrases), _BATCH):
        titles = [
            phrase.english.title() or " ".join(phrase.words).title() for phrase in phrases[start : start + _BATCH]
        ]
        votes[start : start + _BATCH, [COLUMN[category] for category in CLASSES]] = model.score_titles(titles)
    votes[[not phrase.words for phrase in phrases]] = 0
    return TagEvidence({"title": Signal.of(votes, _by_title, "wikipedia")})


def _by_title(row: int, category: Category) -> Clue:
    return _title_clue(category)


@cache
def _title_clue(category: Category) -> Clue:
    reason = because("Wikipedia titles with these words mostly name {kind}.", kind=described(category))
    return Clue(category, 1, reason, "wikipedia")


def _place(phrase: Phrase) -> Iterator[Clue]:
    if match := max(phrase.places, key=lambda match: fame(match) + 0.2 * match.primary, default=None):
        if match.primary:
            reason = because("GeoNames has {place}.", place=place_described(match.place))
        else:
            reason = because("In GeoNames it is another name of {place}.", place=place_described(match.place))
        yield Clue(Category.LOCATION, fame(match), reason, "geonames")


def _qualified_place(last_words: tuple[str, ...]) -> Iterator[Clue]:
    """`moabutah`, `northernarizona`: the last words name a region or a country."""
    for start in range(len(last_words)):
        if match := _area_called("".join(last_words[start:])):
            reason = because("It ends in the name of {place}.", place=place_described(match.place))
            yield Clue(Category.LOCATION, 1 if match.primary else 0.5, reason, "geonames")
            return


@lru_cache(1 << 14)
def _area_called(name: str) -> Match | None:
    areas = (match for match in gazetteer().find(name)[:3] if match.place.level <= Level.REGION)
    return next((match for match in areas if match.primary or match.place.term.startswith("geo:US")), None)


def _standing(phrase: Phrase) -> dict[str, float]:
    article, places = phrase.article, phrase.places
    return {
        "usual place name": bool(places) and any(match.primary for match in places),
        "large area": bool(places) and any(match.place.level <= Level.REGION for match in places),
        "namesakes": len(places) / 10,
        "links": log10(article.links + 1) / 3 if article else 0,
        "article read": bool(article and article.known),
        "capitalised link": bool(article and article.capitalised),
    }
