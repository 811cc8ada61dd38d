"""Pictures and sidecars named one by one, as by `classtag import *`: those of one folder are imported together."""

from collections.abc import Sequence
from pathlib import Path

from pipeline.importers.file_kinds import PICTURES, is_picture
from pipeline.importers.flickr.account import RECORD_NAME


def is_loose(path: Path) -> bool:
    extensions = path.name.lower().split(".")[1:]
    if extensions[-1:] == ["json"]:
        return bool(RECORD_NAME.fullmatch(path.name)) or any(one.partition("(")[0] in PICTURES for one in extensions)
    return is_picture(path.name) or extensions[-1:] == ["xmp"]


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
