"""Lightroom keyword lists: a keyword a line, indented below its parent, with `{synonyms}` and `[headings]`."""

import csv
import re

from pipeline.core.categories import Facet
from pipeline.core.errors import ClassTagError
from pipeline.core.keyword_paths import FACET_HEADINGS
from pipeline.core.reasons import because, cause_of
from pipeline.importers.vocabularies.seeds import Keyword

_LINE_END = re.compile(r"\r\n?|\n")
_PHOTOS = re.compile(r"\b(id|file|filename|path|url|tags)\b", re.IGNORECASE)
_OPTIONS = re.compile(r'(?:"?[YN]?"?([,;])){4}')


def is_keyword_csv(text: str) -> bool:
    """Lightroom's CSV has four of a keyword's options, as Y or N, before it. Its header is in the user's language."""
    rows = [line for line in _LINE_END.split(text)[1:20] if line.strip(",; ")]
    return (
        bool(rows)
        and not _PHOTOS.search(text[:300].partition("\n")[0])
        and all(_OPTIONS.match(row) for row in rows)
        and any(row[0] not in ",;" for row in rows)
    )


def keywords_in_csv(text: str) -> list[Keyword]:
    _, *lines = filter(None, _LINE_END.split(text))
    separator = next((match[1] for match in map(_OPTIONS.match, lines) if match), ",")
    try:
        # Saved by a spreadsheet, the keyword's tabs may have become further columns.
        rows = [row[4:] for row in csv.reader(lines, delimiter=separator)]
    except csv.Error as error:
        raise ClassTagError(because("The keyword list cannot be read: {error}.", error=cause_of(error))) from error
    labels = (next(("\t" * depth + cell for depth, cell in enumerate(row) if cell.strip()), "") for row in rows)
    return parse_keywords("\n".join(labels))


def looks_like_keywords(text: str) -> bool:
    """Some lines are indented by tabs, and few have a tab anywhere else."""
    lines = _LINE_END.split(text)
    return sum(line.startswith("\t") for line in lines) > sum("\t" in line.strip() for line in lines)


def parse_keywords(text: str) -> list[Keyword]:
    keywords = []
    # The keywords above this line, with their indents. A facet's heading has no label.
    above: list[tuple[int, Keyword]] = []
    for line in _LINE_END.split(text):
        label = line.strip()
        if not label:
            continue
        indent = len(line[: len(line) - len(line.lstrip())].expandtabs())
        is_synonym = label.startswith("{") and label.endswith("}")
        # Some lists put a synonym level with its keyword.
        while above and above[-1][0] >= indent + is_synonym:
            above.pop()
        parent = above[-1][1] if above else Keyword("")
        if is_synonym:
            parent.synonyms.append(label[1:-1])
            continue
        label = label[1:-1] if label.startswith("[") and label.endswith("]") else label
        facet: Facet | None = None if above else FACET_HEADINGS.get(label)
        keyword = Keyword("", facet=facet) if facet else Keyword(label, parent.label, facet=parent.facet)
        above.append((indent, keyword))
        keywords.append(keyword)
    return [keyword for keyword in keywords if keyword.label]
