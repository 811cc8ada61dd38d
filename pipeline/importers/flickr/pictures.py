"""Joining a Flickr export's pictures to its records, whichever part arrives first."""

import os
import re
from collections.abc import Iterable
from functools import partial
from pathlib import Path

from django.db import transaction

from pipeline.core.folders import data_folder
from pipeline.core.progress import Progress
from pipeline.importers.attaching import picture_columns
from pipeline.importers.kinds import SourceKind
from pipeline.importers.report import ImportReport
from pipeline.library import bulk_rows
from pipeline.library.changes import record_change
from pipeline.models import Change, Photo
from pipeline.pictures.originals import original_path, stored_path
from pipeline.pictures.probing import stamp
from pipeline.pictures.thumbnails import forget

# `title_ID_o.jpg`, or `ID_secret_o.jpg` if there is no title. A title may look like an id, so the last is tried first.
_LAST_ID = re.compile(r"(?:^|_)(\d{5,12})(?:_o)?\.\w+$")
_FIRST_ID = re.compile(r"^(\d{5,12})_")
# Flickr's name for the parts of an export that hold the pictures.
PICTURE_PART = "data-download"


def awaits_record(path: str) -> bool:
    """Only the data part says which of an export's pictures are public."""
    return f"{os.sep}{PICTURE_PART}-" in path


def ids_in(name: str) -> list[str]:
    return [match[1] for pattern in (_LAST_ID, _FIRST_ID) if (match := pattern.search(name))]


def join_pictures(pictures: Iterable[Path], report: ImportReport, progress: Progress) -> set[str]:
    """Give each to the exported photo whose id is in its name, and return the paths of all that have one."""
    photos, data = {photo.key: photo for photo in bulk_rows.of_kind(SourceKind.FLICKR_EXPORT)}, str(data_folder())
    joined: set[str] = set()
    done: set[int] = set()
    for picture in pictures if photos else ():
        photo = next(filter(None, map(photos.get, ids_in(picture.name))), None)
        if photo is None or not picture.exists():
            continue
        progress(0)
        joined.add(str(picture))
        path = stored_path(str(picture), data)
        current = photo.stamp == stamp(picture.stat()) if photo.path == path else _is_reachable(photo)
        if current:
            report.joined_before += 1
        elif photo.id not in done:
            columns = picture_columns(picture, partial(report.warn, picture))
            with transaction.atomic():
                Photo.objects.filter(pk=photo.id).update(path=path, **columns)
                record_change([photo.id], Change.Kind.IMPORT)
            forget([(photo.id, photo.stamp)])
            done.add(photo.id)
            report.pictures += bool(columns)
    return joined


def _is_reachable(photo: bulk_rows.Stored) -> bool:
    return bool(photo.stamp) and original_path(photo.path).exists()
