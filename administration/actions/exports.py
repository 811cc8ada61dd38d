"""Making exports and backups. Each is written whole before it is sent, so that a slow download holds nothing up."""

from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO

from django.utils.translation import gettext as _

from administration.actions.runs import active_runs
from pipeline.core.errors import ClassTagError
from pipeline.core.folders import data_folder
from pipeline.exporters.run import export, planned_sidecars
from pipeline.exporters.sidecars import Written, write_sidecars, zip_sidecars
from pipeline.library.backup import back_up

_FORMATS = {"txt": "lightroom", "ttl": "skos"}


def make_export(name: str, *, public: bool) -> IO[bytes]:
    """`name` is that of the file, such as `photos.csv`."""
    what, _, suffix = name.partition(".")

    def write(path: Path) -> None:
        with path.open("wb") as file:
            if what == "sidecars":
                zip_sidecars(planned_sidecars([], admin=not public), file)
            else:
                file.writelines(export(what, _FORMATS.get(suffix, suffix), [], admin=not public))

    return _passing_file(write)


def make_backup() -> IO[bytes]:
    if active_runs().filter(status="running").exists():
        raise ClassTagError(_("A run is under way. Wait for it to end, then make the backup."))
    return _passing_file(back_up)


def write_beside_pictures(folder: Path, *, replace: bool) -> Written:
    inside = (one for one in planned_sidecars([], admin=True) if one.picture and folder in one.picture.parents)
    try:
        return write_sidecars(inside, folder, replace=replace)
    except OSError as error:
        message = _("The sidecars cannot be written in %(folder)s: %(cause)s.")
        raise ClassTagError(message % {"folder": folder, "cause": error.strerror}) from error


def _passing_file(write: Callable[[Path], None]) -> IO[bytes]:
    """It is open and already deleted. The data folder has room for it, which the system's scratch folder may not."""
    with TemporaryDirectory(prefix=".partial-", dir=data_folder()) as scratch:
        write(path := Path(scratch, "export"))
        return path.open("rb")
