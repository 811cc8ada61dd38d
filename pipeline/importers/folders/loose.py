"""Pictures and sidecars named one by one, as by `classtag import *`: those of one folder are imported together."""

from collections.abc import Sequence
from pathlib import Path

from pipeline.importers.file_kinds import PICTURES, UNSHOWN, is_picture, left_out_as
from pipeline.importers.flickr.account import RECORD_NAME
from pipeline.importers.streams import head


def is_loose(path: Path) -> bool:
    extensions = path.name.lower().split(".")[1:]
    if extensions[-1:] == ["json"]:
        named = RECORD_NAME.fullmatch(path.name) or any(one.partition("(")[0] in PICTURES for one in extensions)
        # Takeout clips a long name, extension and all.
        return bool(named) or (path.is_file() and b'"photoTakenTime"' in head(path))
    return is_picture(path.name) or extensions[-1:] == ["xmp"] or left_out_as(path.name) in UNSHOWN


def distinct_sources(locations: Sequence[str]) -> list[str]:
    """The first of a folder's loose files stands for them all."""
    first: dict[Path | str, str] = {}
    for location in locations:
        path = Path(location)
        first.setdefault(path.resolve().parent if is_loose(path) and path.is_file() else location, location)
    return list(first.values())


def named_beside(path: Path, locations: Sequence[str]) -> set[str]:
    """The names of the loose files in the path's folder."""
    resolved = (Path(location).resolve() for location in locations if is_loose(Path(location)))
    return {path.name} | {other.name for other in resolved if other.parent == path.parent}
