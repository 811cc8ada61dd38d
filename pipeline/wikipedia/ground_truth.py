"""Labelled articles to learn from (section 4.1), and labels carried over from English (section 6.3)."""

from collections.abc import Iterable
from dataclasses import dataclass
from zlib import crc32

from pipeline.core.categories import Category
from pipeline.knowledge.wordnet import category_of, is_day_or_year, nltk_reader, wordnet
from pipeline.wikipedia.names import NameTable
from pipeline.wikipedia.tables import Article

_SURE = 0.8
_WELL_LINKED = 0.25  # the share of articles with an English counterpart
_MOST_LABELLED, _MOST_SAMPLED = 60_000, 50_000


@dataclass(frozen=True)
class GroundTruth:
    language: str
    known: NameTable | None  # the names of an earlier model

    def label(self, article: Article) -> Category | None:
        if self.language == "en":
            return next(filter(None, map(wordnet_label, [article.title, *article.redirects])), None)
        if article.english:
            return self._known_label(article.english, "en") or wordnet_label(article.english)
        if article.title.isdecimal():
            return wordnet_label(article.title)
        return self._known_label(article.title, self.language) or self._shared_name_label(article.title)

    def _known_label(self, title: str, language: str) -> Category | None:
        name = self.known.get(title) if self.known else None
        if name is None or not name.known or title not in (name.title, name.text):
            return None
        if (name.language == "en") != (language == "en"):
            return None
        return next((category for category, share in name.shares.items() if share >= _SURE), None)

    def _shared_name_label(self, title: str) -> Category | None:
        """People and places are often spelled alike in two languages; common words that are, seldom mean the same."""
        senses = wordnet().senses(title)
        if senses and not senses[0].synset.instance:
            return None
        label = self._known_label(title, "en") or wordnet_label(title)
        return label if label == Category.LOCATION or (label == Category.PERSON and " " in title) else None


def wordnet_label(title: str) -> Category | None:
    """The class of the highest ranked sense."""
    if is_day_or_year(title):
        return Category.TIME
    # NLTK's index grows by every name that it is asked for in vain.
    lemmas = nltk_reader().lemmas(title.replace(" ", "_"), "n") if title in wordnet() else []
    return category_of(lemmas[0].synset().lexname()) if lemmas else None


@dataclass(frozen=True)
class TrainingArticles:
    """As much of a wiki as is held in memory."""

    labelled: list[Article]
    labels: list[Category]
    sample: list[Article]  # drawn evenly, labelled or not


def draw_examples(articles: Iterable[Article], count: int, truth: GroundTruth) -> TrainingArticles:
    labelled: list[tuple[Article, Category]] = []
    sample, labelled_share = [], 1.0
    for article in articles:
        if lot(article) * count < _MOST_SAMPLED:
            sample.append(article)
        if lot(article) < labelled_share and (label := truth.label(article)):
            labelled.append((article, label))
        if len(labelled) > _MOST_LABELLED:
            labelled_share *= 0.9
            labelled = [pair for pair in labelled if lot(pair[0]) < labelled_share]
    if truth.language != "en" and sum(bool(article.english) for article in sample) < _WELL_LINKED * len(sample):
        # Shared names label only people and places. Shown nothing else, an SVM would take every article for one.
        strangers = sorted((article for article in sample if not truth.label(article)), key=lot)
        labelled += [(article, Category.OTHER) for article in strangers[: min(2 * len(labelled), _MOST_SAMPLED // 2)]]
    return TrainingArticles([article for article, _ in labelled], [label for _, label in labelled], sample)


def lot(article: Article) -> float:
    """A number from 0 to 1 that looks random and is the same in every run."""
    return crc32(article.title.encode()) / 2**32


def is_held_out(article: Article) -> bool:
    """A tenth of the articles, as in the paper, whichever lots were drawn."""
    return crc32(article.title.encode()) % 10 == 0
