"""Splitting cells into tags. The separator is settled for a table as a whole, so `St. Paul, Minnesota` can be one."""

import json
import re
from collections.abc import Callable, Sequence
from contextlib import suppress

import msgspec

# A tag seldom holds an earlier one of these, and quite often a later one.
_SEPARATORS = ("\n", ";", "|", "、", "，", "\t", ",")
_PYTHON_LIST = re.compile(r"""\[\s*['"].*['"],?\s*\]""", re.DOTALL)
_QUOTED = re.compile(r"""'([^']*)'|"([^"]*)\"""")


def settle_separator(cells: Sequence[str], warn: Callable[[str], None]) -> str:
    """A line break, if each cell is one tag."""
    cells = [cell for cell in cells if cell and _listed(cell) is None]
    counts = {separator: sum(separator in cell for cell in cells) for separator in _SEPARATORS}
    if most := max(counts.values()):
        return next(separator for separator, count in counts.items() if 2 * count >= most)
    spaced = [cell for cell in cells if " " in cell]
    if not spaced:
        return "\n"
    if any(cell.count('"') > 1 or " #" in cell for cell in spaced):
        return " "
    words = sum(len(cell.split()) for cell in cells)
    if 2 * len(spaced) > len(cells) and (words >= 3 * len(cells) or all(cell == cell.lower() for cell in cells)):
        warn("the tags were split at spaces; if each cell is one tag, import again with --tag-separator ';'")
        return " "
    warn("each cell was taken as one tag; to split at spaces, import again with --tag-separator ' '")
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
    """A list as JSON or Python writes it."""
    if not cell.startswith("["):
        return None
    with suppress(ValueError, RecursionError):
        return [str(tag) for tag in json.loads(cell) if tag is not None]
    return [single or double for single, double in _QUOTED.findall(cell)] if _PYTHON_LIST.fullmatch(cell) else None
