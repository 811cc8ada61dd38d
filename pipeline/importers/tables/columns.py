"""Which of a table's columns give which field: by the admin's choice, by their headers, and by what they hold."""

import re
from collections.abc import Callable, Mapping, Sequence
from itertools import islice

from pipeline.core.spreadsheets import unguarded
from pipeline.core.terms import normalise
from pipeline.importers.positions import is_position
from pipeline.importers.tables.cells import ADDRESS, BLANK, CLOSED, NO, OPEN, YES
from pipeline.importers.tables.names import meanings
from pipeline.pictures.raw import RAW

Row = tuple[int, list[str]]  # with its line number
Columns = dict[str, list[int]]
"""The columns of each field that was recognised, best first."""

# These are read from all of their columns, and any other field from the first that has something in the row.
JOINED = ("tags", "places", "people", "albums", "folders", "hierarchy", "private", "public")
_SINGLE = ("id", "parent", "lat", "lon")
_PICTURE = re.compile(rf".+\.(jpe?g|png|gif|webp|tiff?|hei[cf]|avif|bmp|{'|'.join(RAW)})(\?.*)?", re.IGNORECASE)
_SHELF = re.compile(r"\d|://|\b(box|shelf|folder|drawer|room)\b", re.IGNORECASE)
_ACCESS = re.compile(r"access|status|state|permission|sharing")
_SAMPLE = 200
# Headers that can also mean something else: most of the cells must pass.
_CHECKS: dict[str, Callable[[str], object]] = {
    "taken": lambda cell: any(map(str.isdigit, cell)),
    "places": lambda cell: not _SHELF.search(cell),
    "people": lambda cell: not cell.isdigit(),
    "public": lambda cell: not any(map(str.isdigit, cell)) or cell.lower() in YES | NO,
    "position": lambda cell: not cell.isdigit(),
    "page_url": lambda cell: not cell.isdigit(),
    "rating": lambda cell: re.fullmatch(r"-?[0-5]([.,]\d*)?|[★*]+☆*", cell),
}


def recognise(header: Sequence[str], rows: Sequence[Row], chosen: Mapping[str, str]) -> Columns:
    """`chosen` has, for some fields, their headers a line each. A header that is not here is passed over."""
    given = {field: named(header, names) for field, names in chosen.items() if not names or named(header, names)}
    taken = {column for found in given.values() for column in found}
    found = [(meaning, column) for column, meaning in enumerate(meanings(header)) if meaning and column not in taken]
    columns: Columns = {}
    strong = set()
    for (weak, _, field), column in sorted(found):
        # Beside real keywords a `category` is something else, and beside a `date`, `date created` is the record's.
        if not (weak and field in strong) and _mostly(_CHECKS.get(field, bool), _sample(rows, column), empty=True):
            columns.setdefault(field, []).append(column)
            strong.update([] if weak else [field])
    if "classtag_source" in columns and "file_name" in header:  # in our own export it is not the picture's path
        columns["file_name"] = [header.index("file_name")]
        columns["path"] = [column for column in columns["path"] if column not in columns["file_name"]]
    free = [column for column in range(len(header)) if column not in taken]
    if header[:1] == ["SourceFile"]:  # ExifTool's `CreateDate` is the camera's too
        columns.setdefault("taken", []).extend(column for column in free if header[column].endswith("CreateDate"))
    _read_by_content(columns, header, rows, free)
    columns |= given
    if not (columns.keys() & {"path", "url"}):
        _find_pictures(columns, rows, free)
    if "id" in columns and "id" not in given:
        columns["id"].sort(key=lambda column: not _tells_apart(column, columns, rows))
    return {field: found[: 1 if field in _SINGLE else None] for field, found in columns.items() if found}


def named(header: Sequence[str], names: str) -> list[int]:
    plain = [normalise(cell) for cell in header]
    wanted = map(normalise, names.splitlines())
    return [column for name in wanted for column, cell in enumerate(plain) if cell == name]


def lists_photos(columns: Columns) -> bool:
    return bool(columns.keys() & {"tags", "hierarchy", "path", "url"} or {"id", "private"} <= columns.keys())


def may_hide_pictures(columns: Columns) -> bool:
    """Whether it has a column for privacy, and one that may hold bare names."""
    return bool(columns.keys() & {"private", "public"} and columns.keys() & {"id", "title", "file_name"})


def _sample(rows: Sequence[Row], column: int) -> list[str]:
    cells = (unguarded(row[column]) for _, row in islice(rows, 10 * _SAMPLE))
    return list(islice((cell for cell in cells if cell and cell.lower() not in BLANK), _SAMPLE))


def _mostly(check: Callable[[str], object], cells: Sequence[str], *, empty: bool = False) -> bool:
    return 2 * sum(bool(check(cell[:500])) for cell in cells) >= len(cells) if cells else empty


def _read_by_content(columns: Columns, header: Sequence[str], rows: Sequence[Row], candidates: Sequence[int]) -> None:
    """For headers that leave open what their columns are."""
    for column in candidates if rows else ():
        cells, name, field = _sample(rows, column), header[column].lower(), ""
        if not (columns.keys() & {"lat", "position"}) and _mostly(is_position, cells):
            field = "position"
        elif _ACCESS.search(name) and _mostly(lambda cell: cell.lower() in OPEN | CLOSED, cells):
            field = "private"
        elif column in columns.get("url", [])[1:] and "thumb" not in name and _mostly(_is_page, cells):
            field = "page_url"
        if field:
            columns |= {one: [other for other in found if other != column] for one, found in columns.items()}
            columns.setdefault(field, []).append(column)


def _is_page(address: str) -> bool:
    return not _PICTURE.fullmatch(address)


def _find_pictures(columns: Columns, rows: Sequence[Row], candidates: Sequence[int]) -> None:
    """Whatever its header, a column of pictures' names gives the pictures."""
    for column in candidates:
        if _mostly(_PICTURE.fullmatch, cells := _sample(rows, column)):
            for field in columns.keys() - {"id"}:
                columns[field] = [other for other in columns[field] if other != column]
            columns["url" if _mostly(ADDRESS.match, cells) else "path"] = [column]
            return


def _tells_apart(column: int, columns: Columns, rows: Sequence[Row]) -> bool:
    """Each row has one, and those that share one differ in nothing but their lists, such as tags."""
    others = [found[0] for field, found in columns.items() if found and field not in ("id", *JOINED)]
    first: dict[str, list[str]] = {}
    blank = 0
    for _, row in rows:
        if not row[column]:
            blank += 1
        elif (earlier := first.setdefault(row[column], row)) is not row and any(
            row[other] not in ("", earlier[other]) for other in others
        ):
            return False
    return 10 * blank <= len(rows)
