"""How widely a tag is used, and how tightly its photos gather in space and in time, counted by contributor."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pipeline.classify.evidence import Clue, TagEvidence, collect_votes
from pipeline.classify.phrases import Phrase
from pipeline.classify.references import place_described
from pipeline.core.categories import Category
from pipeline.core.corpus import Corpus
from pipeline.core.reasons import because
from pipeline.knowledge.places import centre_of
from pipeline.usage.footprints import measure_footprints
from pipeline.usage.shares import Usage

NEARBY_KM = 25  # beyond a place's own radius
LOCAL_KM = 150
SPOT_KM = 0.1
BRIEF_DAYS = 45


def popularity_evidence(usage: Usage, by_owner: bool) -> TagEvidence:
    contributors = usage.contributors.clip(1)
    facts = {
        "in a library": np.ones(len(contributors)),
        "counted by owner": np.full(len(contributors), by_owner),
        "contributors": np.log10(contributors) / 2,
        "one contributor": contributors == 1,
        "photos a contributor": np.log10(usage.photos.clip(1) / contributors) / 2,
    }
    return TagEvidence(facts=facts)


def space_evidence(corpus: Corpus, usage: Usage, phrases: Sequence[Phrase]) -> TagEvidence:
    prints = measure_footprints(corpus, usage)
    trust = 1 - 1 / prints.contributors.clip(1)  # one contributor's photos always gather
    several = prints.contributors >= 3
    spot_km = min(SPOT_KM, np.median(prints.core[several]) / 3) if several.any() else 0
    # In a library of one town everything gathers, which says nothing.
    widest = np.quantile(prints.radius[trust > 0], 0.9) if trust.any() else 0
    trust *= min(widest / (3 * LOCAL_KM), 1)

    def gathered(row: int) -> Iterator[Clue]:
        km = max(prints.radius.item(row), 1)
        reason = because("Most of its photos were taken within {km:.0f} km of one spot.", km=km)
        yield Clue(Category.LOCATION, trust[row], reason, "positions")

    def taken_there(row: int) -> Iterator[Clue]:
        for place in (match.place for match in phrases[row].places if prints.contributors[row]):
            if share := prints.near(row, centre_of(place), place.radius + NEARBY_KM):
                reason = because("Its photos were taken in or near {place}.", place=place_described(place))
                yield Clue(Category.LOCATION, share, reason, "geonames")

    rows = range(len(phrases))
    facts = {
        "has positions": prints.contributors > 0,
        "at one spot": several & (prints.core < spot_km),
        "trust in positions": trust,
        "spread": trust * np.log10(prints.radius + 1) / 3,
        "spread of the core": trust * np.log10(prints.core + 1) / 3,
        "pinpoint": trust / (1 + prints.core / 3),
    }
    signals = {
        "gathers in space": collect_votes(rows, gathered, np.flatnonzero((trust > 0) & (prints.radius < LOCAL_KM))),
        "taken there": collect_votes(rows, taken_there, (row for row in rows if phrases[row].places)),
    }
    return TagEvidence(signals, facts)


def time_evidence(corpus: Corpus, usage: Usage) -> TagEvidence:
    dates = np.where(corpus.taken > 0, corpus.taken, corpus.uploaded)
    dated = dates % 100 > 0
    years = dates // 10_000 - 2000 + (dates // 100 % 100 - 1) / 12 + dates % 100 / 365
    weight = usage.sample @ dated.astype(float)
    trust = 1 - 1 / (weight * usage.contributors).clip(1)

    def mean(values: NDArray[Any]) -> NDArray[Any]:
        return usage.sample @ (values * dated) / weight.clip(1e-9)

    days = 365 * np.sqrt((mean(years**2) - mean(years) ** 2).clip(0))
    seasonal = np.abs(mean(np.exp(2j * np.pi * years)))

    def gathered(row: int) -> Iterator[Clue]:
        for category in (Category.TIME, Category.ACT):
            yield Clue(category, trust[row], because("Its photos all date from a few weeks."), "dates")

    facts = {"trust in dates": trust, "duration": trust * np.log10(days + 1) / 3, "seasonal": trust**2 * seasonal}
    brief = np.flatnonzero((trust > 0.6) & (days < BRIEF_DAYS))
    return TagEvidence({"gathers in time": collect_votes(range(len(trust)), gathered, brief)}, facts)
