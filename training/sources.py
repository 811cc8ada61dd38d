"""The public data that the models are fitted and measured on. docs/rebuilding.md says where each file comes from."""

import csv
from pathlib import Path

LABELS = Path(__file__).parent
TAG_SAMPLE, RELATION_SAMPLE, ARTICLE_SAMPLE = (LABELS / f"{kind}-sample.tsv" for kind in ("tag", "relation", "article"))
SHOWN_SAMPLE, MIXED_SHOWN_SAMPLE = LABELS / "shown-sample.tsv", LABELS / "mixed-shown-sample.tsv"
QUEUE_SAMPLES = LABELS / "queue-relation-sample.tsv", LABELS / "queue-tag-sample.tsv"
FOREIGN_SAMPLE = LABELS / "foreign-tag-sample.tsv"


class MissingSource(Exception):
    pass


class SourceFolder:
    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def photos(self, *names: str) -> list[Path]:
        return [self._first(f"photos/{name}.jsonl*", f"photos/{name}/photos.jsonl") for name in names]

    def pictures(self, name: str) -> Path:
        """The list of a collection that has picture files."""
        return self._first(f"photos/{name}/photos.jsonl")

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


def label_rows(labels: Path) -> list[dict[str, str]]:
    with labels.open(encoding="utf-8", newline="") as lines:
        return list(csv.DictReader(lines, delimiter="\t", quoting=csv.QUOTE_NONE))


def words_shown(labels: Path) -> dict[str, set[str]]:
    """For each labelled photo's id, the words that should find it."""
    return {row["id"]: set(row["shows"].split("|")) - {""} for row in label_rows(labels)}
