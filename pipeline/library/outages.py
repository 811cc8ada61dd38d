"""Telling a full disk and a lost database from faults of ours."""

import errno
import shutil
import time

from django.db import InterfaceError, OperationalError, connection
from django.utils.translation import gettext

from pipeline.core.folders import data_folder

_LEAST_FREE = 2**20  # bytes
# SQLite's, PostgreSQL's, Arrow's and DuckDB's errors have no errno.
_NO_ROOM = ("disk is full", "No space left on device")


def outage(error: BaseException | None) -> str | None:
    """A sentence for the user, if the error comes of either."""
    causes = []
    while error is not None and error not in causes:
        causes.append(error)
        error = error.__cause__ or error.__context__
    if any(map(_is_lack_of_room, causes)):
        return gettext("The disk is full. Free some space and try again.")
    if any(map(is_lost_database, causes)):
        return gettext("The database cannot be reached. Try again when it is back.")
    return None


def disk_has_room() -> bool:
    return shutil.disk_usage(data_folder()).free >= _LEAST_FREE


def is_lost_database(error: BaseException) -> bool:
    """PostgreSQL gives no state when it is away, and one of the classes 08 and 57 while it stops or starts."""
    if connection.vendor != "postgresql" or not isinstance(error, OperationalError | InterfaceError):
        return False
    state = getattr(error.__cause__, "sqlstate", None)
    return state is None or state.startswith(("08", "57P"))


def wait_for_database(seconds: float) -> bool:
    deadline = time.monotonic() + seconds
    while time.monotonic() < deadline:
        try:
            connection.close()
            connection.ensure_connection()
        except OperationalError:
            time.sleep(1)
        else:
            return True
    return False


def _is_lack_of_room(error: BaseException) -> bool:
    if getattr(error, "errno", None) in (errno.ENOSPC, errno.EDQUOT) or any(text in str(error) for text in _NO_ROOM):
        return True
    # SQLite calls it an I/O error when it cannot make its side files.
    return isinstance(error, OperationalError) and not disk_has_room()
