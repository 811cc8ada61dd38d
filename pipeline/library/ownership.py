"""A data folder knows its database. With any other, a run would delete the folder's files as unused."""

import msgspec
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder

from pipeline.core.errors import ClassTagError
from pipeline.core.folders import atomic, data_folder
from pipeline.library.stores import SNAPSHOTS

_FILE = "database.json"


class _Owner(msgspec.Struct):
    vendor: str
    name: str
    # When its first table was made, which a move to another server or address leaves as it is.
    made: str


def check_database() -> None:
    """Call it before migrating. Raises `ClassTagError` if the folder is another database's."""
    owner, made = _owner(), _made()
    if owner is None and not _has_another_snapshot(bool(made)):
        return
    if owner and owner.made == made:
        return
    if connection.vendor == "sqlite" and (owner is None or owner.vendor != "sqlite"):
        name = f" ({owner.name})" if owner else ""
        advice = f"another database{name}. Set DATABASE_URL as the site has it"
    elif connection.vendor == "sqlite":
        advice = "a database file that is gone. Put it back, or run `classtag restore`"
    else:
        advice = "another database than DATABASE_URL names. To move the library, use `classtag backup` and `restore`"
    raise ClassTagError(
        f"The data folder {data_folder()} belongs to {advice}. For a new library, set CLASSTAG_DATA to a new folder."
    )


def is_kept_in_postgresql() -> bool:
    return (owner := _owner()) is not None and owner.vendor == "postgresql"


def claim_folder() -> None:
    owner = _Owner(connection.vendor, str(connection.settings_dict["NAME"]), _made())
    if owner != _owner():
        with atomic(data_folder() / _FILE) as path:
            path.write_bytes(msgspec.json.encode(owner))


def _owner() -> _Owner | None:
    try:
        return msgspec.json.decode((data_folder() / _FILE).read_bytes(), type=_Owner)
    except FileNotFoundError, msgspec.DecodeError:
        return None


def _made() -> str:
    recorder = MigrationRecorder(connection)
    first = recorder.migration_qs.order_by("id").first() if recorder.has_table() else None
    return first.applied.isoformat() if first else ""


def _has_another_snapshot(has_tables: bool) -> bool:
    """Release 0.1.0 did not note a folder's database, but the database names one of the folder's snapshots."""
    names = {path.name for path in SNAPSHOTS[""].glob("[!.]*")}
    if not names or not has_tables:
        return bool(names)
    with connection.cursor() as cursor:  # the models may be newer than the tables
        cursor.execute("SELECT snapshot FROM pipeline_sitesettings")
        served = {name for (name,) in cursor.fetchall() if name}
        cursor.execute("SELECT count(*) FROM pipeline_run")
        return names.isdisjoint(served) if served else not cursor.fetchone()[0]
