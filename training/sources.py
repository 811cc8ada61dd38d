"""The public data that the models are fitted and measured on. docs/rebuilding.md says where each file comes from."""

from dataclasses import dataclass
from pathlib import Path

LABELS = Path(__file__).parent
TAG_SAMPLE, RELATION_SAMPLE, ARTICLE_SAMPLE = (LABELS / f"{kind}-sample.tsv" for kind in ("tag", "relation", "article"))
SHOWN_SAMPLE = LABELS / "shown-sample.tsv"
FOREIGN_SAMPLE = LABELS / "foreign-tag-sample.tsv"


class MissingSource(Exception):
    pass


@dataclass(frozen=True)
class SourceFolder:
    folder: Path

    def photos(self, *names: str) -> list[Path]:
        return [self._first(f"photos/{name}.jsonl*", f"photos/{name}/photos.jsonl") for name in names]

    def dumps(self) -> list[Path]:
        """The three files of the Wikipedia sample."""
        return [self._first(f"wikipedia/enwiki-{year}-*") for year in (2006, 2015, 2018)]

    def photo_labels(self, name: str) -> Path:
        return self._first(f"labels/{name}.tsv")

    def _first(self, *patterns: str) -> Path:
        for pattern in patterns:
            for path in sorted(self.folder.glob(pattern)):
                return path
        raise MissingSource(f"{self.folder} has no {patterns[0]}")
