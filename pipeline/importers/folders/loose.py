"""Pictures and sidecars named one by one, as by `classtag import *`: those of one folder are imported together."""

from collections.abc import Sequence
from pathlib import Path

from pipeline.importers.flickr.account import RECORD_NAME
from pipeline.importers.folders.scanning import PICTURES, RAW, Folder


def is_loose(path: Path) -> bool:
    extensions = path.name.lower().split(".")[1:]
    if extensions[-1:] == ["json"]:
        return bool(RECORD_NAME.fullmatch(path.name)) or any(one.partition("(")[0] in PICTURES for one in extensions)
    return path.suffix[1:].lower() in (*PICTURES, *RAW, "xmp")


def distinct_sources(locations: Sequence[str]) -> list[str]:
    """The first of a folder's loose files stands for them all."""
    first: dict[Path | str, str] = {}
    for location in locations:
        path = Path(location)
        first.setdefault(path.resolve().parent if is_loose(path) and path.is_file() else location, location)
    return list(first.values())


def neighbours(path: Path, locations: Sequence[str]) -> set[str]:
    resolved = (Path(location).resolve() for location in locations if is_loose(Path(location)))
    return {other.name for other in resolved if other.parent == path.parent}


def keep_named(folder: Folder, names: set[str]) -> None:
    """Sidecars stay, named or not, and so does the other half of a raw file and its JPEG."""
    raw = {Path(file).stem for file in folder.raw if file.name in names}
    folder.pictures = [file for file in folder.pictures if file.name in names or Path(file).stem in raw]
    shown = raw | {Path(file).stem for file in folder.pictures}
    folder.raw = [file for file in folder.raw if Path(file).stem in shown]
    folder.json = {name: file for name, file in folder.json.items() if name in names or not RECORD_NAME.fullmatch(name)}
