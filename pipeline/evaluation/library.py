"""Scores the library that is being served, by the same rows as its exports."""

from collections import Counter
from collections.abc import Sequence
from typing import cast

from msgspec import Struct

from pipeline.classify.lessons import category_lessons
from pipeline.core.categories import Category
from pipeline.core.errors import ClassTagError
from pipeline.core.progress import Progress
from pipeline.core.terms import normalise
from pipeline.core.vocabulary import Vocabulary
from pipeline.evaluation.labels import ArticleLabel, Label, RelationLabel, TagLabel
from pipeline.evaluation.scores import (
    ARTICLE_CLASSES,
    TAG_CLASSES,
    RelationScore,
    Score,
    ShownRelation,
    score_bands,
    score_categories,
    score_relations,
    share,
)
from pipeline.exporters.learned import TagRow, article_rows, relation_rows, tag_rows
from pipeline.library.loading import load_corpus
from pipeline.library.serving import Served
from pipeline.library.stores import tag_model
from pipeline.models import Decision

RELATION_VERDICTS = ("correct", "inverted", "synonym", "related", "noise")


class DecisionScores(Struct, frozen=True):
    categories: Score
    relations: Score
    verdicts: dict[str, int]


def against_labels(served: Served, labels: Sequence[Label]) -> Score | RelationScore | dict[str, Score | float]:
    if isinstance(labels[0], ArticleLabel):
        articles = cast(Sequence[ArticleLabel], labels)
        titles = {label.title for label in articles}
        answers = {row.title: row.category for row in article_rows(served.site) if row.title in titles}
        return score_categories([(label, answers.get(label.title)) for label in articles], ARTICLE_CLASSES)
    if not served.site.vocabulary:
        raise ClassTagError("Nothing has been learned yet. Run `classtag train` first.")
    catalogue = served.tree.catalogue(admin=True)
    rows = {normalise(row.tag): row for row in tag_rows(catalogue)}
    if isinstance(labels[0], TagLabel):
        return _tags(rows, cast(Sequence[TagLabel], labels))
    pairs = [
        RelationLabel(normalise(one.parent), normalise(one.child), one.verdict)
        for one in cast(Sequence[RelationLabel], labels)
    ]
    links = [ShownRelation(row.parent, row.child, row.facet) for row in relation_rows(catalogue) if row.shown]
    return score_relations(pairs, {tag: row.concept for tag, row in rows.items()}, links)


def against_decisions(served: Served, progress: Progress) -> DecisionScores:
    """Decisions teach the models, so each is compared with what the model says, or said, without it."""
    judged = Decision.objects.standing().filter(verdict__in=RELATION_VERDICTS, confidence__isnull=False)
    calls = [(verdict, (confidence or 0) >= 0.5) for verdict, confidence in judged.values_list("verdict", "confidence")]
    verdicts, found = Counter(verdict for verdict, _ in calls), calls.count(("correct", True))
    believed = sum(believed for _, believed in calls)
    scores = DecisionScores(
        categories=_decided_categories(served, progress),
        relations=Score(share(found, believed), share(found, verdicts["correct"]), len(calls)),
        verdicts={verdict: verdicts[verdict] for verdict in RELATION_VERDICTS},
    )
    if not (scores.categories.labels or scores.relations.labels):
        raise ClassTagError("Moderators have judged no category or proposed relation yet. Name a label file instead.")
    return scores


def _tags(rows: dict[str, TagRow], labels: Sequence[TagLabel]) -> dict[str, Score | float]:
    answers = {tag: row.category for tag, row in rows.items()}
    covered = [row.photos for row in rows.values() if row.category in TAG_CLASSES]
    return {
        **score_bands((label, answers.get(normalise(label.tag))) for label in labels),
        "volume_covered": share(sum(covered), sum(row.photos for row in rows.values())),
        "vocabulary_covered": share(len(covered), len(rows)),
    }


def _decided_categories(served: Served, progress: Progress) -> Score:
    from pipeline.classify.tags import classify_tags

    decided, readings = category_lessons(served.decisions.rulings()), []
    if decided:
        method = Vocabulary.load_part(served.vocabulary, "method")
        readings = classify_tags(load_corpus(), tag_model(served.site.tag_model), method, progress=progress)
    answers = [(TagLabel(decided[one.tag], one.tag), one.category) for one in readings if one.tag in decided]
    return score_categories(answers, frozenset(Category))
