"""Splitting cells into tags. The separator is settled for a table as a whole, so `St. Paul, Minnesota` can be one."""

import html
import json
import re
from collections.abc import Sequence
from contextlib import suppress

import msgspec

from pipeline.core.reasons import because
from pipeline.importers.report import Warn

# A tag seldom holds an earlier one of these, and quite often a later one.
_SEPARATORS = ("\n", "^^", ";", "|", "、", "，", "\t", ",")
# As Python, R and PostgreSQL write lists. `[untitled]` is no list.
_QUOTED_LIST = re.compile(r"""(?:\[|c?\()\s*u?['"].*['"],?\s*[\])]""", re.DOTALL)
_BARE_LIST = re.compile(r"\{[^{}]*\}|\[[^\[\]{};]*,[^\[\]{};]*\]")
_NAMED = re.compile(r"""['"](?:tag|name|title|label|text|raw|_content)['"]: ?("(?:[^"\\]|\\.)*"|'[^']*')""")
_NO_TAGS = ("NULL", "\\N", "NaN", "N/A", "#N/A", "character(0)")
_ENTITY = re.compile(r"&(?:amp|quot|apos|[lg]t|#\d{2,5}|[a-zA-Z](?:acute|grave|uml|circ|tilde|cedil|ring)|szlig);")
_STEP = re.compile(r" [<>] ")
_QUOTED = re.compile(r"""'([^']*)'|"([^"]*)\"""")


def plain_cell(cell: str) -> str:
    """Another program's cell of tags, less its word for none and HTML's references, whose `;` parts nothing."""
    return "" if cell in _NO_TAGS else _ENTITY.sub(lambda match: html.unescape(match[0]), cell)


def steps_of(tag: str) -> list[str]:
    """From the root down, for `Birds > Heron` and for `Heron < Birds`."""
    if "<" not in tag and ">" not in tag:
        return [tag.strip()]
    return [step.strip() for step in _STEP.split(tag)][:: -1 if " < " in tag else 1]


def has_separator(cells: Sequence[str]) -> bool:
    return any(separator in cell for cell in cells for separator in _SEPARATORS)


def settle_separator(cells: Sequence[str], warn: Warn) -> str:
    """A line break, if each cell is one tag."""
    cells = [cell for cell in cells if cell and _listed(cell) is None]
    counts = {separator: sum(separator in cell for cell in cells) for separator in _SEPARATORS}
    if most := max(counts.values()):
        return next(separator for separator, count in counts.items() if 2 * count >= most)
    spaced = [cell for cell in cells if " " in cell]
    if not spaced or any(map(_STEP.search, spaced)):
        return "\n"
    if any(cell.count('"') > 1 or " #" in cell for cell in spaced):
        return " "
    words = sum(len(cell.split()) for cell in cells)
    if 2 * len(spaced) > len(cells) and (words >= 3 * len(cells) or all(cell == cell.lower() for cell in cells)):
        warn(because("the tags were split at spaces; if each cell is one tag, import again with --tag-separator ';'"))
        return " "
    warn(because("each cell was taken as one tag; to split at spaces, import again with --tag-separator ' '"))
    return "\n"


def split_tags(cell: str, separator: str) -> list[str]:
    if (tags := _listed(cell)) is not None:
        return tags
    if separator == "," and ";" in cell:
        separator = ";"
    ends = re.escape(separator) + "\n"
    parts = re.findall(rf'"([^"\n]*)"(?= ?(?:[{ends}]|$))|([^{ends}\s][^{ends}]*)', cell)
    tags = [quoted or plain.strip() for quoted, plain in parts]
    return [tag[1:] for tag in tags] if separator == " " and all(tag[:1] == "#" for tag in tags) else tags


def split_paths(cell: str) -> list[list[str]]:
    """`a|b, c|d`, as ExifTool writes hierarchical keywords, or a JSON list of lists, as we do."""
    with suppress(msgspec.DecodeError, RecursionError):
        return msgspec.json.decode(cell, type=list[list[str]])
    return [[step.strip() for step in path.split("|") if step.strip()] for path in split_tags(cell, ",")]


def _listed(cell: str) -> list[str] | None:
    if not cell.startswith(("[", "{", "(", "c(")):
        return None
    with suppress(ValueError, RecursionError):
        if cell.startswith("[{") and (names := _NAMED.findall(cell)):
            return [json.loads(name) if name[0] == '"' else name[1:-1] for name in names]
        if cell.startswith("["):
            return [str(tag) for tag in json.loads(cell) if tag is not None]
    if _QUOTED_LIST.fullmatch(cell):
        return [single or double for single, double in _QUOTED.findall(cell)]
    return split_tags(f" {cell[1:-1]}", ",") if _BARE_LIST.fullmatch(cell) else None
