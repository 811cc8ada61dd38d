"""What a library's own habits settle, whatever the words suggest: its capitals, its credits and its apps."""

from collections.abc import Iterator, Sequence

import numpy as np

from pipeline.classify.evidence import Clue
from pipeline.classify.meanings import nouns
from pipeline.classify.phrases import Phrase
from pipeline.classify.references import place_described
from pipeline.core.categories import Category
from pipeline.core.corpus import Corpus
from pipeline.core.reasons import because
from pipeline.core.text import squash
from pipeline.usage.shares import Usage

SURE = 0.9
CONSISTENT, EXAMPLES = 0.85, 10  # the share of words that must follow a rule of capitals, and how many must show it
APPS = frozenset({"instagram", "instagramapp", "uploaded:by=instagram", "hipstamatic", "vsco", "vscocam"})
WITH_APP, RARE_APP, APP_USERS = 0.8, 0.2, 5  # shares of a tag's photos and of the library's; contributors

Settled = Iterator[tuple[int, Clue]]


def settled_by_habit(corpus: Corpus, usage: Usage, phrases: Sequence[Phrase], community: bool) -> dict[int, Clue]:
    credits = _credits(corpus, usage, phrases) if community else ()
    return dict([*_capitalised_places(phrases), *_app_filters(corpus, usage), *credits])


def _capitalised_places(phrases: Sequence[Phrase]) -> Settled:
    """Where only names have capitals, `Sandwich` and `Rye` are towns."""
    words = [(row, phrase, found[0]) for row, phrase in enumerate(phrases) if (found := nouns(phrase.key))]
    common = [phrase.typed[0].islower() for _, phrase, first in words if not first.proper and not phrase.places]
    proper = [phrase.typed[0].isupper() for _, phrase, first in words if first.proper and phrase.places]
    if all(len(kept) >= EXAMPLES and np.mean(kept) >= CONSISTENT for kept in (common, proper)):
        for row, phrase, first in words:
            place = next((match.place for match in phrase.places if match.primary), None)
            thing = first.category in (Category.ANIMAL, Category.PLANT, Category.FOOD, Category.ARTIFACT)
            if place and thing and not first.proper and phrase.typed[0].isupper():
                reason = because("Only names have capitals here, so it is {place}.", place=place_described(place))
                yield row, Clue(Category.LOCATION, SURE, reason, "library")


def _app_filters(corpus: Corpus, usage: Usage) -> Settled:
    """`mayfair` is a filter where it comes with Instagram's tags, and a part of London where it does not."""
    apps = [corpus.tag_index[tag] for tag in APPS if tag in corpus.tag_index]
    marked = corpus.uses[:, apps].sum(axis=1) > 0
    if 0 < marked.sum() <= RARE_APP * len(corpus):
        reason = because("Nearly all its photos come from an app that adds tags of its own.")
        for row in np.flatnonzero((usage.sample @ marked >= WITH_APP) & (usage.contributors >= APP_USERS)).tolist():
            yield row, Clue(Category.NOISE, SURE, reason, "library")


def _credits(corpus: Corpus, usage: Usage, phrases: Sequence[Phrase]) -> Settled:
    owners = {squash(name): number for number, name in enumerate(corpus.owners)}
    reason = because("It is the name of the owner of its photos.")
    for row in np.flatnonzero(usage.contributors == 1).tolist():
        named, photo = owners.get(phrases[row].key), usage.sample.indices.item(usage.sample.indptr.item(row))
        if named == corpus.owner.item(photo) and not phrases[row].places:
            yield row, Clue(Category.NOISE, SURE, reason, "library")
