"""Giving every article of a wiki its category by both methods, in batches that an interrupted run keeps."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count, islice
from pathlib import Path
from typing import Self

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from pipeline.core.categories import Method
from pipeline.core.folders import atomic
from pipeline.core.progress import Progress, part
from pipeline.wikipedia.anchors import as_percents
from pipeline.wikipedia.best import BestClassifier
from pipeline.wikipedia.ground_truth import GroundTruth, TrainingArticles, draw_examples
from pipeline.wikipedia.names import CLASSES
from pipeline.wikipedia.paper import PaperClassifier, paper_labels
from pipeline.wikipedia.structure import Network, StructureFeatures, Variables
from pipeline.wikipedia.svm import OTHER, ThresholdScore, answers
from pipeline.wikipedia.tables import BATCH, Article, Tables
from pipeline.wikipedia.wikitext import Site


@dataclass(frozen=True)
class ArticleClassifier:
    truth: GroundTruth
    examples: TrainingArticles
    paper: PaperClassifier
    best: BestClassifier
    tuned: dict[Method, ThresholdScore]

    @classmethod
    def fit(cls, tables: Tables, site: Site, truth: GroundTruth, setting: str, progress: Progress) -> Self:
        examples = draw_examples(tables.articles(part(progress, 0, 0.4)), tables.article_count, truth)
        structure = StructureFeatures(Network.read(tables, site), examples.sample, Variables())
        paper = PaperClassifier.fit(structure, examples, part(progress, 0.5, 0.6))
        best = BestClassifier.fit(structure, examples, site.language == "en", part(progress, 0.6, 1))
        tuned = {Method.PAPER: paper.held_out.tune(setting), Method.BEST: best.held_out.tune(setting)}
        return cls(truth, examples, paper, best, tuned)

    def classify_all(self, tables: Tables, method: Method, folder: Path, progress: Progress) -> None:
        articles = tables.articles(progress)
        for number in count():
            batch, path = list(islice(articles, BATCH)), folder / f"{number:05}.parquet"
            if not batch:
                return
            if not path.exists():
                with atomic(path) as partial:
                    pq.write_table(self._classify(batch, method), partial, compression="zstd")

    def _classify(self, articles: Sequence[Article], method: Method) -> pa.Table:
        scores = {Method.PAPER: self.paper.scores(articles), Method.BEST: self.best.scores(articles)}
        given = {row: label for row, article in enumerate(articles) if (label := self.truth.label(article))}
        # Where the ground truth has a label, no SVM is asked. Our method doubts WordNet's first sense, though.
        scores[Method.PAPER][list(given)] = 2 * np.eye(len(CLASSES))[paper_labels(list(given.values()))] - 1
        if self.truth.language != "en":
            scores[Method.BEST][:, OTHER] = 0  # here it may only mean unlike the labelled articles
            scores[Method.BEST][list(given)] = np.eye(len(CLASSES))[list(map(CLASSES.index, given.values()))]
        labels = {each: answers(scores[each], self.tuned[each].threshold) for each in Method}
        categories = [None if label == OTHER else CLASSES[label] for label in labels[method]]
        return pa.table(
            {
                "title": [article.title for article in articles],
                "category": pa.array(categories, pa.string()),
                "score": scores[method][:, :OTHER].max(axis=1).astype(float).round(3),
                "paper": labels[Method.PAPER].astype(np.int8),
                "percents": as_percents(scores[Method.BEST], self.tuned[Method.BEST].threshold),
            }
        )
