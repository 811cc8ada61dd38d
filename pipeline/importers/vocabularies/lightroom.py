"""Lightroom keyword lists: a keyword a line, indented below its parent, with `{synonyms}` and `[headings]`."""

import re

from pipeline.core.categories import Facet
from pipeline.core.keyword_paths import FACET_HEADINGS
from pipeline.importers.vocabularies.seeds import Keyword

_LINE_END = re.compile(r"\r\n?|\n")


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
