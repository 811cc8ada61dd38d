"""Tables that name their pictures without an extension, as archives do, whose scans are called by their identifiers."""

from pathlib import Path

from pipeline.core.statements import folded, stem_of
from pipeline.importers.file_kinds import clutter, is_picture
from pipeline.importers.tables.sheets import Sheet


def find_bare_names(sheet: Sheet, folder: Path) -> None:
    """The column of ids or of titles also gives the pictures, if most of its cells are names of pictures nearby."""
    if sheet.columns.keys() & {"path", "url"}:
        return
    stems = _stems_near(folder)
    for column in (*sheet.columns.get("id", ()), *sheet.columns.get("title", ())) if stems else ():
        if 2 * sum(folded(row[column]) in stems for _, row in sheet.rows) > len(sheet.rows):
            sheet.columns["path"] = [column]
            return


def _stems_near(top: Path) -> set[str]:
    """In the folder, and in those directly within it."""
    stems = set()
    for folder, below, files in top.walk():
        stems |= {stem_of(name) for name in files if is_picture(name)}
        below[:] = [name for name in below if folder == top and not clutter(name)]
    return stems
