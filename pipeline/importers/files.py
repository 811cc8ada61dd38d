"""Importing one file, of a kind told from its name and its first lines."""

from dataclasses import replace
from pathlib import Path

import msgspec

from pipeline.core.errors import Cancelled, ClassTagError
from pipeline.core.progress import Progress
from pipeline.core.reasons import because
from pipeline.core.source_kinds import SourceKind
from pipeline.core.terms import normalise
from pipeline.importers.flickr.yfcc import looks_like_yfcc, read_yfcc
from pipeline.importers.implied_pictures import NearbyPictures
from pipeline.importers.jsonlines import read_jsonlines
from pipeline.importers.listings import ListImport
from pipeline.importers.options import ImportOptions
from pipeline.importers.report import ImportReport
from pipeline.importers.sources import ImportedSource, remembered, sources_in
from pipeline.importers.streams import head, head_text, plain_suffix, read_text
from pipeline.importers.tables.bare_names import find_bare_names
from pipeline.importers.tables.columns import lists_photos
from pipeline.importers.tables.records import read_table
from pipeline.importers.tables.sheets import EXCEL, HEADER_WITHIN, Sheet, read_sheets, text_sheets
from pipeline.importers.task import ImportTask
from pipeline.importers.unread import note_faults
from pipeline.importers.vocabularies.lightroom import (
    is_keyword_csv,
    keywords_in_csv,
    looks_like_keywords,
    parse_keywords,
)
from pipeline.importers.vocabularies.seeds import Keyword, seed_rulings
from pipeline.library.hierarchies import set_rulings
from pipeline.models import Source
from pipeline.pictures.originals import stored_location

JSON_LINES = (".jsonl", ".ndjson")
TABLES = (".csv", ".tsv", ".tab", *EXCEL)
_TURTLE, _RDF_XML = (".ttl", ".nt"), (".rdf", ".skos", ".owl", ".xml")
_OTHER_SPREADSHEETS = (".xls", ".xlsb", ".ods", ".numbers")


def kind_of(path: Path) -> SourceKind | None:
    suffix, start = plain_suffix(path), head(path)
    if suffix in JSON_LINES:
        return SourceKind.JSON_LINES
    if any(map(looks_like_yfcc, start.split(b"\n")[:HEADER_WITHIN])):
        return SourceKind.YFCC
    if suffix in TABLES:
        return SourceKind.VOCABULARY if suffix == ".csv" and is_keyword_csv(head_text(path)) else SourceKind.TABLE
    if suffix in _TURTLE or (suffix in _RDF_XML and b"skos" in start.replace(b"\0", b"")):
        return SourceKind.VOCABULARY
    text = head_text(path)
    if text.lstrip().startswith(("{", "[")) and '"id"' in text and ('"tags"' in text or '"private"' in text):
        return SourceKind.JSON_LINES
    if any(len(sheet.columns) > 1 for sheet in text_sheets(text, path, ImportReport(""))):
        return SourceKind.TABLE
    return SourceKind.VOCABULARY if suffix == ".txt" else None


class NotPhotos(ClassTagError):
    """The file is sound, but is nothing that can be imported."""


def belongs(path: Path, task: ImportTask, *, beside_pictures: bool) -> bool:
    """Whether a file met in a folder is meant to be imported with it, as notes and accounts are not."""
    suffix = plain_suffix(path)
    if suffix in _OTHER_SPREADSHEETS:
        return True  # to be refused by name
    if beside_pictures and suffix not in (*JSON_LINES, *TABLES, ".json", ".txt"):
        return False
    if sources_in(path):
        return True
    kind = kind_of(path)
    if kind == SourceKind.TABLE and beside_pictures:
        sheets = _sheets(path, ImportReport(""), task.options)
        if not any(sheet.columns.keys() & {"path", "url", "private", "public"} for sheet in sheets):
            raise NotPhotos(
                because(
                    "{path} was left out, as none of its columns names pictures. Use --column path=NAME.",
                    path=str(path),
                )
            )
    if kind == SourceKind.VOCABULARY:
        return not beside_pictures and (suffix != ".txt" or looks_like_keywords(read_text(path)))
    return kind is not None


def import_file(path: Path, task: ImportTask, progress: Progress) -> None:
    kind, report = kind_of(path), task.report
    report.kind = report.kind or kind or ""
    if kind in (SourceKind.JSON_LINES, SourceKind.YFCC, SourceKind.TABLE):
        _import_list(path, kind, replace(task, options=remembered(path, task.options)), progress)
    elif kind == SourceKind.VOCABULARY:
        _import_vocabulary(path, report)
    elif plain_suffix(path) in _OTHER_SPREADSHEETS:
        raise NotPhotos(
            because(
                "{path} is a spreadsheet of a kind that cannot be read. Save it as .xlsx or as CSV.", path=str(path)
            )
        )
    else:
        raise NotPhotos(
            because(
                "{path} is not a picture, archive, JSON Lines, table, YFCC100M file or vocabulary. If it is a "
                "sidecar, import its folder.",
                path=str(path),
            )
        )


def _import_list(path: Path, kind: SourceKind, task: ImportTask, progress: Progress) -> None:
    listed = ListImport(path, kind, task)
    try:
        if kind == SourceKind.TABLE:
            _take_table(path, listed, task, progress)
        else:
            listed.take((read_yfcc if kind == SourceKind.YFCC else read_jsonlines)(path, task.report, progress))
    except Cancelled:
        raise
    except ClassTagError:
        note_faults(path, listed.named, task)
        raise
    note_faults(path, None if listed.is_whole else listed.named, task)


def _take_table(path: Path, listed: ListImport, task: ImportTask, progress: Progress) -> None:
    if not (sheets := _sheets(path, task.report, task.options)):
        raise NotPhotos(
            because(
                "{path} has no header with a column called tags or keywords, nor one of pictures, in its first "
                "{header_within} rows. Say which column has the tags, with --column tags=NAME.",
                path=str(path),
                header_within=HEADER_WITHIN,
            )
        )
    fields = {field for sheet in sheets for field in sheet.columns}.union(task.options.columns)
    listed.take_table(read_table(path, sheets, task.options, task.report, progress), fields)


def _sheets(path: Path, report: ImportReport, options: ImportOptions) -> list[Sheet]:
    sheets, nearby = read_sheets(path, report, options), NearbyPictures(path.parent)
    for sheet in sheets if "path" not in options.columns else ():
        find_bare_names(sheet, nearby)
    return [sheet for sheet in sheets if lists_photos(sheet.columns)]


def _import_vocabulary(path: Path, report: ImportReport) -> None:
    keywords = _keywords(path)
    if not keywords:
        raise NotPhotos(because("{path} holds no keywords or SKOS concepts.", path=str(path)))
    rulings = seed_rulings(keywords)
    report.terms += len({normalise(keyword.label) for keyword in keywords})
    location, sources = stored_location(path), Source.objects.filter(kind=SourceKind.VOCABULARY)
    if not any(source.rulings == msgspec.to_builtins(rulings) for source in sources.exclude(location=location)):
        source = ImportedSource(SourceKind.VOCABULARY, location).saved()
        report.rulings_changed |= set_rulings(source, rulings)


def _keywords(path: Path) -> list[Keyword]:
    if plain_suffix(path) == ".txt":
        return parse_keywords(read_text(path))
    if plain_suffix(path) == ".csv":
        return keywords_in_csv(read_text(path))
    from pipeline.importers.vocabularies.skos import read_skos  # rdflib is slow to load

    return read_skos(path, xml=plain_suffix(path) in _RDF_XML)
