"""How the tables among an import's files will be read. Nothing is kept."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST

from accounts.permissions import admin_required
from pipeline.core.errors import ClassTagError
from pipeline.core.source_kinds import SourceKind
from pipeline.importers.files import TABLES, kind_of
from pipeline.importers.options import ImportOptions
from pipeline.importers.report import TableColumns
from pipeline.importers.sources import remembered
from pipeline.importers.streams import plain_suffix
from pipeline.importers.tables.records import columns_of
from pipeline.importers.tables.sheets import first_rows

_MOST_TABLES = 4
_MOST_COLUMNS = 200  # each is a field of the form, and Django takes 1,000


@admin_required
@require_POST
def preview(request: HttpRequest) -> HttpResponse:
    with TemporaryDirectory() as scratch:
        for file in request.FILES.getlist("files")[:_MOST_TABLES]:
            with Path(scratch, str(file.name)).open("wb") as copy:
                copy.writelines(file.chunks())
        locations = [scratch, *map(str.strip, request.POST.get("locations", "").splitlines())]
        found = (table for location in locations for table in _tables_at(Path(location)))
        tables = list(islice((table for table in found if 0 < len(table.columns) <= _MOST_COLUMNS), _MOST_TABLES))
    return render(request, "administration/preview.html", {"tables": tables})


def _tables_at(location: Path) -> Iterator[TableColumns]:
    """What cannot be read is left for the import to report."""
    with suppress(OSError, ValueError):
        for path in sorted(location.iterdir()) if location.is_absolute() and location.is_dir() else [location]:
            with suppress(ClassTagError):
                is_table = plain_suffix(path) in TABLES and path.is_absolute() and path.is_file()
                if is_table and kind_of(path) == SourceKind.TABLE:
                    sheets = first_rows(path, remembered(path.resolve(), ImportOptions()))
                    yield from (columns_of(sheet, path.name) for sheet in sheets)
