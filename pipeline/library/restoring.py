"""Restoring a backup: all of it, or none."""

import os
import shutil
import zlib
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import Any
from zipfile import BadZipFile, ZipFile

import msgspec
from django.contrib.sessions.models import Session
from django.core.exceptions import ValidationError
from django.core.management.color import no_style
from django.db import IntegrityError, connection, connections, transaction
from django.db.models import DateTimeField, JSONField, Model
from django.utils.translation import gettext_noop

from pipeline.core.errors import ClassTagError
from pipeline.core.folders import atomic, data_folder
from pipeline.core.progress import Progress, silent
from pipeline.library.backup import BATCH, FORMAT, MANIFEST, Manifest, models
from pipeline.library.bulk_rows import insert_rows
from pipeline.library.run_lock import fail, turn
from pipeline.library.stores import VOCABULARIES
from pipeline.library.upgrading import upgrade
from pipeline.models import Decision, Run, SiteSettings, Source, User
from pipeline.pictures.originals import original_path
from pipeline.pictures.thumbnails import forget_all

_DAMAGE = (BadZipFile, KeyError, EOFError, zlib.error, ValueError, msgspec.DecodeError, ValidationError, IntegrityError)
_INTERRUPTED = gettext_noop("It had not ended when the backup was made.")


def restore(backup: Path, *, replace: bool = False, progress: Progress = silent) -> None:
    """Nothing is served until a publishing run has followed."""
    if not backup.is_file():
        raise ClassTagError(f"There is no file {backup}.")
    try:
        with turn(), ZipFile(backup) as zipped:
            if not replace and any(model.objects.exists() for model in (Source, Decision, User)):
                raise ClassTagError("This library is not empty. Restore into a new one, or discard it with --replace.")
            manifest = msgspec.json.decode(zipped.read(MANIFEST), type=Manifest)
            _check(manifest)
            if damaged := zipped.testzip():
                raise BadZipFile(damaged)
            with transaction.atomic():
                _restore_tables(zipped, manifest, progress)
                connection.check_constraints()
                _restore_files(zipped, manifest)
                _forget_what_was_served()
                upgrade()
    except _DAMAGE as error:
        raise ClassTagError(f"{backup} is not a ClassTag backup, or is damaged: {error}") from error


def _check(manifest: Manifest) -> None:
    known = {model._meta.db_table: {field.attname for field in model._meta.concrete_fields} for model in models()}
    if manifest.format != FORMAT or any(not set(c) <= known.get(table, set()) for table, c in manifest.tables.items()):
        raise ClassTagError("The backup is from a newer version of ClassTag. Upgrade, and restore it again.")
    for name, _ in manifest.files:
        folder = original_path(name).resolve().parent
        if data_folder() not in folder.parents:
            raise ValueError(f"it would write {name!r}, which is not in a folder of the library")


def _restore_tables(zipped: ZipFile, manifest: Manifest, progress: Progress) -> None:
    tables = [Session._meta.db_table, *(model._meta.db_table for model in models())]
    connection.ops.execute_sql_flush(connection.ops.sql_flush(no_style(), tables, allow_cascade=True))
    for model in models():
        if model._meta.db_table in manifest.tables:
            name = f"tables/{model._meta.db_table}.jsonl"
            columns = [str(field.column) for field in model._meta.concrete_fields]
            size = zipped.getinfo(name).file_size
            with zipped.open(name) as file:
                rows = _rows(model, manifest.tables[model._meta.db_table], file)
                while batch := list(islice(rows, BATCH)):
                    insert_rows(model._meta.db_table, columns, batch)
                    progress(file.tell() / size)
    with connection.cursor() as cursor:
        for statement in connection.ops.sequence_reset_sql(no_style(), models()):
            cursor.execute(statement)


def _rows(model: type[Model], columns: list[str], lines: Any) -> Iterator[list[Any]]:
    """A column that is newer than the backup takes its default."""
    fields, database = model._meta.concrete_fields, connections["default"]
    defaults = {field.attname: field.get_default() for field in fields}
    special = [field for field in fields if isinstance(field, DateTimeField | JSONField)]
    for line in lines:
        row = defaults | dict(zip(columns, msgspec.json.decode(line, type=list), strict=True))
        for field in special:
            row[field.attname] = field.get_db_prep_save(field.to_python(row[field.attname]), database)
        yield list(row.values())


def _restore_files(zipped: ZipFile, manifest: Manifest) -> None:
    for number, (name, time) in enumerate(manifest.files):
        with atomic(original_path(name)) as path, zipped.open(f"files/{number}") as content:
            with path.open("wb") as file:
                shutil.copyfileobj(content, file)
            os.utime(path, ns=(time, time))


def _forget_what_was_served() -> None:
    SiteSettings.objects.update(snapshot="")
    for status in (Run.Status.QUEUED, Run.Status.RUNNING):
        fail(status, _INTERRUPTED)
    trainings = Run.objects.exclude(vocabulary="")
    gone = [name for name in trainings.values_list("vocabulary", flat=True) if not VOCABULARIES[name].exists()]
    trainings.filter(vocabulary__in=gone).update(vocabulary="")
    forget_all()
