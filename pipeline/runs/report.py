"""A training's figures: its coverage against WordNet's, the moderators' verdicts, and what it changed."""

import re
from collections import Counter

from msgspec import Struct

from pipeline.core.categories import Category
from pipeline.core.corpus import Corpus
from pipeline.core.vocabulary import Vocabulary
from pipeline.knowledge.wordnet import wordnet
from pipeline.models import Decision
from pipeline.runs.vocabulary_diff import Difference, changes_between

BANDS = 5
YEAR = re.compile(r"(1[89]|20)\d\d")

type Answer = tuple[str, float | None]  # a verdict, and the confidence of its relation when it was asked about


class Coverage(Struct):
    """How many distinct tags, and how many uses of them, fall in a category; and the same with WordNet alone."""

    category: Category
    tags: int
    uses: int
    wordnet_tags: int
    wordnet_uses: int


class Verdicts(Struct):
    """Schmitz's five, as moderators have given them so far."""

    correct: int = 0
    related: int = 0
    synonym: int = 0
    inverted: int = 0
    noise: int = 0


class Band(Struct):
    """The relations whose confidence is from `low` to `high`.

    A judged one counts at the confidence it had when it was asked about: since then the model has seen the answer.
    """

    low: float
    high: float
    proposed: int = 0
    judged: int = 0
    correct: int = 0


class TrainingReport(Struct):
    photos: int
    tags: int
    uses: int
    concepts: int
    confident_relations: int
    doubtful_relations: int
    coverage: list[Coverage]
    verdicts: Verdicts
    bands: list[Band]
    changes: list[Difference] | None  # None for a first training
    added: int = 0  # the photos that an incremental training found new since the last full one; 0 for a full one


def verdicts_given() -> list[Answer]:
    judged = Decision.objects.standing().filter(verdict__in=Verdicts.__struct_fields__)
    return list(judged.values_list("verdict", "confidence"))


def training_report(
    corpus: Corpus, vocabulary: Vocabulary, previous: Vocabulary | None, answers: list[Answer], added: int = 0
) -> TrainingReport:
    photos = dict(zip(corpus.tags, corpus.photo_counts.tolist(), strict=True))
    confident = sum(relation.confident for relation in vocabulary.relations)
    return TrainingReport(
        photos=len(corpus),
        tags=len(photos),
        uses=sum(photos.values()),
        concepts=len(vocabulary.concepts),
        confident_relations=confident,
        doubtful_relations=len(vocabulary.relations) - confident,
        coverage=_coverage(photos, vocabulary),
        verdicts=Verdicts(**Counter(verdict for verdict, _ in answers)),
        bands=_bands(vocabulary, answers),
        changes=changes_between(previous, vocabulary, photos) if previous else None,
        added=added,
    )


def _coverage(photos: dict[str, int], vocabulary: Vocabulary) -> list[Coverage]:
    rows = {category: Coverage(category, 0, 0, 0, 0) for category in Category}
    for reading in vocabulary.readings:
        uses = photos.get(reading.tag, 0)
        if reading.category:
            rows[reading.category].tags += 1
            rows[reading.category].uses += uses
        if baseline := _by_wordnet(reading.tag):
            rows[baseline].wordnet_tags += 1
            rows[baseline].wordnet_uses += uses
    return sorted(rows.values(), key=lambda row: -row.uses)


def _by_wordnet(tag: str) -> Category | None:
    """The ClassTag paper's baseline: the first sense, with plurals. Years are granted to it, to be fair."""
    if YEAR.fullmatch(tag):
        return Category.TIME
    senses = wordnet().lookup(tag)
    return senses[0].synset.category if senses else None


def _bands(vocabulary: Vocabulary, answers: list[Answer]) -> list[Band]:
    bands = [Band(number / BANDS, (number + 1) / BANDS) for number in range(BANDS)]

    def band_of(confidence: float) -> Band:
        return bands[min(int(confidence * BANDS), BANDS - 1)]

    for relation in vocabulary.relations:
        band_of(relation.confidence).proposed += 1
    for verdict, confidence in answers:
        if confidence is not None:
            band_of(confidence).judged += 1
            band_of(confidence).correct += verdict == "correct"
    return bands
