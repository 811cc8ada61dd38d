"""Receiving uploaded files. The import gives them their places."""

import secrets
import shutil
from collections.abc import Sequence
from pathlib import Path

from django.core.files.uploadedfile import UploadedFile
from django.utils.translation import gettext as _

from pipeline.core.errors import ClassTagError
from pipeline.core.folders import atomic
from pipeline.importers.uploads import INCOMING
from pipeline.library.stored_files import uploads_folder


def store(files: Sequence[UploadedFile]) -> list[Path]:
    """The locations to import. There is none until every file has arrived whole."""
    if not files:
        return []
    if len({file.name for file in files}) < len(files):
        raise ClassTagError(_("Two of the files have the same name. Upload them one after the other."))
    incoming = uploads_folder() / f"{INCOMING}{secrets.token_hex(8)}"
    try:
        with atomic(incoming) as folder:
            folder.mkdir()
            for file in files:
                with (folder / str(file.name)).open("wb") as target:  # Django has cut the name down to its last part
                    shutil.copyfileobj(file, target)
    except OSError as error:
        raise ClassTagError(_("The upload cannot be stored: {cause}.").format(cause=error.strerror)) from error
    return [incoming]
