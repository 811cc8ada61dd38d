"""Label files: tab-separated text with a header, whose columns say what is labelled."""

import csv
from pathlib import Path

import msgspec
from msgspec import Struct

from pipeline.core.errors import ClassTagError


class CategoryLabel(Struct, frozen=True):
    categories: str  # those accepted, best first, with `|` between

    @property
    def accepted(self) -> list[str]:
        return self.categories.split("|")


class TagLabel(CategoryLabel, frozen=True):
    tag: str
    band: str = "all"  # bands are scored apart


class ArticleLabel(CategoryLabel, frozen=True):
    title: str


class RelationLabel(Struct, frozen=True):
    parent: str
    child: str
    verdict: str  # Schmitz's: correct, inverted, synonym, related or noise


Label = TagLabel | ArticleLabel | RelationLabel
_KINDS: dict[type[Label], set[str]] = {
    TagLabel: {"tag", "categories"},
    ArticleLabel: {"title", "categories"},
    RelationLabel: {"parent", "child", "verdict"},
}


def read_labels(path: Path) -> list[Label]:
    """All of one kind, and at least one."""
    try:
        with path.open(encoding="utf-8-sig", newline="") as lines:
            rows = csv.DictReader(lines, delimiter="\t", quoting=csv.QUOTE_NONE, restkey="")
            kind = next((kind for kind, columns in _KINDS.items() if columns <= set(rows.fieldnames or ())), None)
            if kind is None:
                raise ClassTagError(
                    f"{path} is not a label file: its first line must name the tab-separated columns "
                    "tag and categories; or title and categories; or parent, child and verdict."
                )
            labels = [msgspec.convert(row, kind) for row in rows]
    except msgspec.ValidationError as error:
        raise ClassTagError(f"{path}, line {rows.line_num}: a column is missing.") from error
    except OSError as error:
        raise ClassTagError(f"{path} cannot be read: {error.strerror}.") from error
    except (UnicodeError, csv.Error) as error:
        raise ClassTagError(f"{path} is not tab-separated text in UTF-8.") from error
    if not labels:
        raise ClassTagError(f"{path} has no labels under its header.")
    return labels
