"""Training on Wikipedia from end to end: dumps → articles → categories → names → a tag model."""

import heapq
import shutil
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict, dataclass
from itertools import groupby
from operator import attrgetter
from pathlib import Path
from typing import Any

import pyarrow.dataset as ds

from pipeline.core.categories import Method
from pipeline.core.digests import digest
from pipeline.core.errors import ClassTagError
from pipeline.core.folders import atomic
from pipeline.core.progress import Progress, part, silent
from pipeline.core.reasons import because
from pipeline.core.shards import FanOut, in_turn
from pipeline.wikipedia.anchors import name_articles
from pipeline.wikipedia.articles import ArticleClassifier
from pipeline.wikipedia.ground_truth import GroundTruth
from pipeline.wikipedia.model import ARTICLES, TITLE_SVMS, TagModel
from pipeline.wikipedia.names import Name, write_names
from pipeline.wikipedia.sources import PIECES, Wiki, read_wikis, working_in
from pipeline.wikipedia.svm import Svms
from pipeline.wikipedia.tables import open_tables
from pipeline.wikipedia.titles import fit_titles

_FEWEST_TITLES = 20_000  # fewer teach less than the starter knows
_SURE = 0.6


@dataclass(frozen=True)
class Figures:
    language: str
    articles: int
    labelled: int
    classified: int
    names: int  # in the model, with those that it had before
    threshold: float
    held_out_precision: float
    held_out_recall: float


def train(
    dumps: Sequence[str],
    work: Path,
    target: Path,
    *,
    method: Method = Method.BEST,
    setting: str = "recall",
    previous: Path | None = None,
    fan_out: FanOut = in_turn,
    progress: Progress = silent,
) -> dict[str, Any]:
    """Add what the dumps teach to the previous model, or to the starter, and write the result as `target`."""
    model = TagModel.load(previous) if previous else TagModel.starter()
    figures = []
    with working_in(work):
        wikis = read_wikis(dumps, work, fan_out, part(progress, 0, 0.4))
        inputs = digest([wiki.pieces + wiki.langlinks for wiki in wikis], model.folder, method, setting)
        folder = work / "learning" / inputs
        _keep_only(folder.parent, folder.name)
        for number, wiki in enumerate(wikis):
            step = part(progress, 0.4 + 0.6 * number / len(wikis), 0.4 + 0.6 * (number + 1) / len(wikis))
            figures.append(learn(wiki, model, method, setting, folder / wiki.site.language, step))
            model = TagModel.load(folder / wiki.site.language / "model")
        with atomic(target) as partial:
            shutil.copytree(model.folder, partial)
            for language in (wiki.site.language for wiki in wikis):
                shutil.copytree(folder / language / ARTICLES, partial / ARTICLES / language)
        shutil.rmtree(folder)
        shutil.rmtree(work / PIECES)
    return {"wikis": [asdict(wiki_figures) for wiki_figures in figures]}


def learn(wiki: Wiki, known: TagModel | None, method: Method, setting: str, work: Path, progress: Progress) -> Figures:
    """Write one wiki's classified articles in `work/articles`, and the model that results in `work/model`."""
    language = wiki.site.language
    _keep_only(work, ARTICLES)
    with open_tables(wiki.pieces, wiki.langlinks, work) as tables:
        if not tables.article_count:
            raise ClassTagError(
                because(
                    "The dumps in the language '{language}' hold no articles. Add a pages-articles file.",
                    language=language,
                )
            )
        truth = GroundTruth(language, known.names if known else None)
        classifier = ArticleClassifier.fit(tables, wiki.site, truth, setting, part(progress, 0, 0.3))
        classifier.classify_all(tables, method, work / ARTICLES, part(progress, 0.3, 0.45))
        title_svms = _title_svms(classifier, known, part(progress, 0.45, 0.5))
        guesser = title_svms if language == "en" else None
        threshold = classifier.tuned[Method.BEST].threshold
        names = name_articles(tables, work / ARTICLES, language, guesser, threshold, part(progress, 0.5, 1))
        (work / "model").mkdir()
        title_svms.save(work / "model" / TITLE_SVMS)
        name_count = write_names(merge_names(names, known.names if known else ()), work / "model")
    tuned = classifier.tuned[method]
    return Figures(
        language,
        articles=tables.article_count,
        labelled=len(classifier.examples.labelled),
        classified=ds.dataset(work / ARTICLES).count_rows(ds.field("category").is_valid()),
        names=name_count,
        threshold=tuned.threshold,
        held_out_precision=round(tuned.precision, 3),
        held_out_recall=round(tuned.recall, 3),
    )


def _keep_only(folder: Path, name: str) -> None:
    """Clear away what an interrupted run left, but for the part that this one can go on from."""
    folder.mkdir(parents=True, exist_ok=True)
    for path in folder.iterdir():
        if path.name != name:
            shutil.rmtree(path)


def _title_svms(classifier: ArticleClassifier, known: TagModel | None, progress: Progress) -> Svms:
    sample = classifier.examples.sample
    if known and (classifier.truth.language != "en" or len(sample) < _FEWEST_TITLES):
        return known.title_svms
    scores = classifier.best.scores(sample)
    sure = scores.max(axis=1) > _SURE
    titles = [article.title for article, keep in zip(sample, sure, strict=True) if keep]
    return fit_titles(titles, scores[sure].argmax(axis=1), progress)


def merge_names(new: Iterable[Name], old: Iterable[Name]) -> Iterator[Name]:
    """Where both have a name, English wins, then the one with more links, then the new one."""
    key = attrgetter("key")
    for _, rivals in groupby(heapq.merge(new, old, key=key), key):
        yield max(rivals, key=lambda name: (name.language == "en", name.links))
