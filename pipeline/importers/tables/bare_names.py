"""Tables that name their pictures without an extension, as archives do, whose scans are called by their identifiers."""

from pipeline.importers.implied_pictures import NearbyPictures
from pipeline.importers.tables.cells import is_private
from pipeline.importers.tables.columns import lists_photos
from pipeline.importers.tables.names import meanings
from pipeline.importers.tables.sheets import Sheet
from pipeline.library import statement_rows


def find_bare_names(sheet: Sheet, nearby: NearbyPictures) -> None:
    """A column of ids or of titles also gives the pictures, if most of its cells are names of pictures nearby."""
    if sheet.columns.keys() & {"path", "url"}:
        return
    # Beside a `Title`, a `Name` is not read as one.
    titles = [column for column, meaning in enumerate(meanings(sheet.header)) if meaning and meaning.field == "title"]
    given = [column for field in ("file_name", "id", "title") for column in sheet.columns.get(field, ())]
    found = {column: sum(row[column] in nearby for _, row in sheet.rows) for column in given + titles}
    best = max(found, key=found.__getitem__, default=None)
    if best is not None and 2 * found[best] > len(sheet.rows):
        sheet.columns["path"] = [best]
    elif best is not None and not lists_photos(sheet.columns) and (found[best] or "id" not in sheet.columns):
        _keep_rows_of_pictures(sheet, best, nearby)


def _keep_rows_of_pictures(sheet: Sheet, column: int, nearby: NearbyPictures) -> None:
    """A sheet of names and privacy may not be about photos at all, so its other public rows are not published."""

    def hides(row: list[str]) -> bool:
        return is_private(*([row[one] for one in sheet.columns.get(field, ())] for field in ("private", "public")))

    key = sheet.columns.get("id", [column])[0]
    # A row that has been imported must be able to withdraw its wish.
    known = {stub.key for stub in statement_rows.with_keys({row[key] for _, row in sheet.rows})}
    if rows := [(line, row) for line, row in sheet.rows if hides(row) or row[column] in nearby or row[key] in known]:
        sheet.rows, sheet.columns["path"] = rows, [column]
