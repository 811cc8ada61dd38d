"""The tag model: what training on Wikipedia leaves for the classifier of tags."""

from collections.abc import Iterator, Sequence
from functools import cache, cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from pipeline.wikipedia.names import Name, NameTable

if TYPE_CHECKING:
    from pipeline.wikipedia.svm import Scores, Svms

STARTER = Path(__file__).parent / "starter_model"
TITLE_SVMS, ARTICLES = "titles.npz", "articles"


class TagModel:
    """It answers for both methods: `Name.paper` is the paper's category, and `Name.shares` are ours."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.names = NameTable(folder)

    @staticmethod
    def load(folder: Path) -> TagModel:
        return TagModel(folder)

    @staticmethod
    @cache
    def starter() -> TagModel:
        return TagModel(STARTER)

    def lookup(self, text: str) -> Name | None:
        """Case, spaces, punctuation and accents do not matter."""
        return self.names.get(text)

    def score_titles(self, titles: Sequence[str]) -> Scores:
        """The chance of each of `names.CLASSES` for articles with these titles, going by their words and capitals."""
        from pipeline.wikipedia.titles import score_titles

        return score_titles(self.title_svms, titles)

    @cached_property
    def title_svms(self) -> Svms:
        from pipeline.wikipedia.svm import Svms

        return Svms.load(self.folder / TITLE_SVMS)


def articles(folder: Path) -> Iterator[dict[str, Any]]:
    """The `title`, `category` and `score` of each article that a model was trained on. The starter lists none."""
    import pyarrow.parquet as pq

    for path in sorted((folder / ARTICLES).glob("*/*.parquet")):
        yield from pq.read_table(path, columns=["title", "category", "score"]).to_pylist()
