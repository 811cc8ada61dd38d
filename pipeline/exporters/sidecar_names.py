"""Which sidecars a picture gets. Immich prefers `a.jpg.xmp`, and digiKam and Lightroom `a.xmp`."""

import os
from contextlib import suppress
from pathlib import Path

from pipeline.core.statements import stem_of
from pipeline.exporters.sidecar_content import is_only_ours
from pipeline.pictures.raw import is_raw


def sidecar_names(picture: str, shot: list[str]) -> list[str]:
    """Its owner's sidecars keep their names, and no new one may be preferred to them. A raw file has one too."""
    present = {name.lower(): name for name in shot if name.lower().endswith(".xmp")}
    short, names = f"{Path(picture).stem}.xmp", []
    for file in dict.fromkeys([picture, *filter(is_raw, shot)]):
        own = [present[name] for name in (f"{file}.xmp".lower(), short.lower()) if name in present]
        # Lightroom reads sidecars only for raw files, and only under the short name.
        names += own or [short if is_raw(file) and not present else f"{file}.xmp"]
    return list(dict.fromkeys(names))


def shots_in_folder(folder: Path) -> dict[str, list[str]]:
    """By the stem that the files of one shot share."""
    shots: dict[str, list[str]] = {}
    for name in sorted(os.listdir(folder)) if folder.is_dir() else ():  # noqa: PTH208
        stems = {stem_of(name), stem_of(stem_of(name))} if name.lower().endswith(".xmp") else {stem_of(name)}
        for stem in stems:
            shots.setdefault(stem, []).append(name)
    return shots


def shadowing_sidecar(picture: Path, shot: list[str]) -> Path | None:
    """One that we wrote, and that would be read in place of its owner's under the other name."""
    present = {name.lower(): picture.with_name(name) for name in shot}
    long, short = (present.get(f"{name}.xmp".lower()) for name in (picture.name, picture.stem))
    # Beside other pictures of the shot, the short name may be theirs.
    if long and short and sum(not name.endswith(".xmp") for name in present) == 1:
        with suppress(OSError):
            if is_only_ours(long.read_bytes()) and not is_only_ours(short.read_bytes()):
                return long
    return None
