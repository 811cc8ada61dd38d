"""The labelled tags as libraries of many kinds would show them, so that the model leans on no one kind of evidence."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from pipeline.classify import best
from pipeline.classify.evidence import TagEvidence
from pipeline.classify.model import TagClassifier
from pipeline.core.categories import Category
from pipeline.core.corpus import Corpus
from pipeline.evaluation.labels import TagLabel
from pipeline.wikipedia.model import TagModel
from training.tag_distant import as_if_unknown, house_rules, sure_labels

SMALL_LIBRARIES = (200, 200, 1000, 5000)  # photos
PROLIFIC_OWNERS = 12
DISTANT = 0.3  # the weight of a distant label


@dataclass(frozen=True)
class Setting:
    name: str
    weight: float
    tags: Sequence[str]
    evidence: TagEvidence
    distant: Sequence[TagLabel] | None = None  # its own labels, in place of the given ones


def word_settings(corpus: Corpus, words: best.Case) -> list[Setting]:
    return [Setting("words alone", 0.4, corpus.tags, words.evidence), _unknown_names(0.4, corpus, words)]


def library_settings(
    corpus: Corpus, words: best.Case, reader: TagClassifier, retrained: TagModel | None
) -> Iterator[Setting]:
    """`reader` gives the first reading, on which the evidence from other tags rests."""

    def seen(name: str, weight: float, photos: Corpus, case: best.Case) -> Iterator[Setting]:
        library = best.LibraryUsage.measure(photos)
        case = best.with_other_tags(best.with_photos(case, library), library, reader, {})
        yield Setting(name, weight, photos.tags, case.evidence)
        if name in ("whole library", "tags only"):
            yield _unknown_names(weight / 2, photos, case)

    yield from seen("whole library", 1, corpus, words)
    yield from seen("tags only", 0.4, _stripped(corpus), words)
    if retrained:
        yield from seen("retrained tag model", 0.5, corpus, best.from_words(corpus.spellings, retrained))
    for name, photos in _parts(corpus):
        yield from seen(name, 0.3, photos, best.from_words(photos.spellings, TagModel.starter()))


def moderated_settings(
    corpus: Corpus, words: best.Case, reader: TagClassifier, labels: Sequence[TagLabel]
) -> list[Setting]:
    """With the labels as moderators' decisions. A tag never hears its own, only those on its relatives."""
    library = best.LibraryUsage.measure(corpus)
    first = best.with_photos(words, library)
    decided = {label.tag: Category(label.accepted[0]) for label in (*sure_labels(corpus.tags, first), *labels)}
    case = best.with_other_tags(first, library, reader, decided)
    rules, followers = house_rules(corpus.tags, first)
    return [
        Setting(
            "house rules", 0.3, corpus.tags, best.with_other_tags(first, library, reader, rules).evidence, followers
        ),
        Setting("first reading", 0.3, corpus.tags, first.evidence),
        Setting("moderated", 0.3, corpus.tags, case.evidence),
        _unknown_names(0.5, corpus, case),
    ]


def _unknown_names(weight: float, corpus: Corpus, case: best.Case) -> Setting:
    labels = list(sure_labels(corpus.tags, case))
    return Setting("unknown names", weight * DISTANT, corpus.tags, as_if_unknown(case.evidence), labels)


def _stripped(corpus: Corpus) -> Corpus:
    """With no owners, dates or positions."""
    nowhere, never = np.full_like(corpus.lat, np.nan), np.zeros_like(corpus.taken)
    return replace(corpus, owner=np.full_like(corpus.owner, -1), lat=nowhere, lon=nowhere, taken=never, uploaded=never)


def _parts(corpus: Corpus) -> Iterator[tuple[str, Corpus]]:
    random = np.random.default_rng(0)
    for size in SMALL_LIBRARIES:
        if size < len(corpus):
            yield "small library", corpus.subset(np.sort(random.choice(len(corpus), size, replace=False)))
    counts = np.bincount(corpus.owner[corpus.owner >= 0])
    for owner in np.argsort(-counts, kind="stable")[:PROLIFIC_OWNERS]:
        if counts[owner] >= min(SMALL_LIBRARIES):
            yield "one owner", corpus.subset(corpus.owner == owner)
