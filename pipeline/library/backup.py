"""A backup: one zip with every table and the files that cannot be rebuilt, which restores into either database."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

import msgspec
from django.apps import apps
from django.db import connection
from django.db.models import Model
from django.utils import timezone

from pipeline.core.folders import atomic, data_folder
from pipeline.core.progress import Progress, part, silent
from pipeline.library.run_lock import turn
from pipeline.library.stores import TAG_MODELS, VOCABULARIES
from pipeline.models import Photo, SiteSettings
from pipeline.pictures.originals import kept_folder, original_path, stored_location

FORMAT = 1
MANIFEST = "manifest.json"
BATCH = 10_000


class Manifest(msgspec.Struct):
    """A table's rows are JSON lists in `tables/NAME.jsonl`. File number N is `files/N`, whatever its own name."""

    format: int
    tables: dict[str, list[str]]  # their columns
    files: list[tuple[str, int]]  # stored paths within the data folder, with their times


def models() -> list[type[Model]]:
    return list(apps.get_app_config("pipeline").get_models())


def dated_name() -> str:
    return f"classtag-{timezone.localtime():%Y-%m-%d-%H%M%S}.zip"


def back_up(target: Path, progress: Progress = silent, say: Callable[[str], None] = lambda line: None) -> None:
    """The site goes on serving and moderators deciding; runs wait."""
    SiteSettings.load()
    with turn(say=say), _one_moment(), atomic(target) as path:
        path.touch(0o600)  # it holds private photos and password hashes
        with ZipFile(path, "w", ZIP_DEFLATED, compresslevel=1, strict_timestamps=False) as zipped:
            tables = {model._meta.db_table: _write_table(zipped, model, part(progress, 0, 0.5)) for model in models()}
            files = _files()
            for number, file in enumerate(files):
                zipped.write(file, f"files/{number}", ZIP_STORED if file.is_relative_to(kept_folder()) else None)
                progress(0.5 + number / len(files) / 2)
            listed = [(stored_location(file), file.stat().st_mtime_ns) for file in files]
            zipped.writestr(MANIFEST, msgspec.json.encode(Manifest(FORMAT, tables, listed)))


@contextmanager
def _one_moment() -> Iterator[None]:
    """A transaction that only reads, whereas Django's would take SQLite's write lock."""
    with connection.cursor() as cursor:
        cursor.execute("BEGIN ISOLATION LEVEL REPEATABLE READ" if connection.vendor == "postgresql" else "BEGIN")
        try:
            yield
        finally:
            cursor.execute("ROLLBACK")


def _write_table(zipped: ZipFile, model: type[Model], progress: Progress) -> list[str]:
    columns = [field.attname for field in model._meta.concrete_fields]
    rows = model._base_manager.order_by("pk").values_list(*columns)
    key, last, done, total = columns.index(model._meta.pk.attname), 0, 0, rows.count()
    with zipped.open(f"tables/{model._meta.db_table}.jsonl", "w", force_zip64=True) as file:
        while batch := list(rows.filter(pk__gt=last)[:BATCH]):
            file.write(msgspec.json.Encoder().encode_lines(batch))
            last, done = batch[-1][key], done + len(batch)
            if model is Photo:
                progress(done / total)
    return columns


def _files() -> list[Path]:
    """What was learned could be learned again, but from Wikipedia that takes hours, and the trees would differ."""
    site = SiteSettings.objects.get()
    learned = [store[name] for store, name in ((VOCABULARIES, site.vocabulary), (TAG_MODELS, site.tag_model)) if name]
    named = Photo.objects.exclude(path="").exclude(path__startswith="/").values_list("path", flat=True)
    files = {file for folder in (kept_folder(), *learned) for file in folder.rglob("*")}
    files |= {file for file in map(original_path, named.iterator()) if file.is_relative_to(data_folder())}
    return sorted(file for file in files if file.is_file() and not file.is_symlink())
