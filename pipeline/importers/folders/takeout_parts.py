"""A Takeout comes in parts, which cut across its albums, so a picture's record may be in another part."""

import re
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from pipeline.core.source_kinds import SourceKind
from pipeline.core.statements import Basis
from pipeline.library import statement_rows
from pipeline.library.stored_files import TAKEOUT, unpacked_folder
from pipeline.library.writing import write
from pipeline.models import Source
from pipeline.pictures.originals import original_path, stored_location

_PART = re.compile(rf"/(?:Takeout(?: ?\(?\d+\)?)?|{TAKEOUT}-(?:\d{{8}}T|[0-9a-f]{{8}})[^/]*)(?=/|$)")
_GOOGLES_NAME = re.compile(r"google|^archive_browser\.html$|\.json$", re.IGNORECASE)
_BATCH = 5000


def takeout_root(path: Path | str) -> Path | None:
    """The part that the path is in."""
    match = _PART.search(str(path))
    return Path(str(path)[: match.end()]) if match else None


def is_in_a_takeout(folder: str) -> bool:
    """Google puts no picture directly in `Takeout`, so those need another sign than that name.

    Any folder below it may be a product's, such as `Drive` in any language, and a part may hold nothing else.
    """
    part = takeout_root(folder)
    if part != Path(folder) or part.name != "Takeout":
        return part is not None
    with suppress(OSError):
        return bool(_beside(part)) or any(_GOOGLES_NAME.search(path.name) for path in part.iterdir())
    return True


def album_of(folder: str) -> str:
    """The path below `Takeout`, `Takeout 2` and so on."""
    return _PART.split(folder)[-1]


def in_other_parts(folder: str) -> list[Path]:
    """The same album's folders in the parts that lie beside this one."""
    album, part = album_of(folder).lstrip("/"), takeout_root(folder)
    folders = (top / album for other in (_beside(part) if part else ()) for top in (other, other / "Takeout"))
    return [path for path in folders if path.is_dir()]


def awaiting_beside(folders: Iterable[str]) -> list[Path]:
    """The pictures that were imported without their records, from the parts beside those of these folders."""
    parts = set(filter(None, map(takeout_root, folders)))
    others = {other for part in parts for other in _beside(part)} - parts
    stubs = (stub for other in others for stub in statement_rows.in_folder(str(other)))
    return sorted(original_path(stub.path) for stub in stubs if stub.basis == Basis.AWAITING and not stub.withdrawn)


def retract_older_takeouts() -> None:
    """A newer Takeout takes over an older one's photos, so that the older copy can go. It makes none public."""
    prefix = stored_location(unpacked_folder() / f"{TAKEOUT}-")
    held = Source.objects.filter(kind=SourceKind.FOLDER, location__startswith=prefix)
    # Google's names for the archives hold their dates.
    newest, *older = list(held.order_by("-name", "-pk").values_list("pk", flat=True)) or [0]
    if not older:
        return
    taken_over = {stub.photo: stub for stub in statement_rows.of_source(newest) if stub.basis == Basis.TAKEOUT}
    stubs = [stub for source in older for stub in statement_rows.of_source(source) if stub.photo in taken_over]
    for start in range(0, len(stubs), _BATCH):
        batch = stubs[start : start + _BATCH]
        newer = statement_rows.whole([taken_over[stub.photo] for stub in batch])
        private = {statement.photo for statement in newer if statement.record.private}
        write([], [old for old in statement_rows.whole(batch) if old.photo in private or not old.record.private])


def _beside(part: Path) -> list[Path]:
    with suppress(OSError):
        return sorted(other for other in part.parent.iterdir() if other != part and _PART.fullmatch(f"/{other.name}"))
    return []
