"""Giving an entry the picture file that its record names."""

import os
from pathlib import Path

from pipeline.core.folders import data_folder
from pipeline.importers.entries import Entry, Warn
from pipeline.pictures.originals import NoPicture, stored_path
from pipeline.pictures.probing import probed, stamp

_MAX_PATH = 4096


class Pictures:
    """The pictures in one folder, which no path or link may leave."""

    def __init__(self, folder: Path) -> None:
        self._folder, self._data = folder.resolve(), str(data_folder())

    def attach(self, entry: Entry, name: str, warn: Warn) -> None:
        """A picture that is out of reach stays attached, as its disk may come back."""
        path = self._inside(name)
        if path is None:
            warn(f"the picture {name!r:.80} is outside the imported folder, and was left out")
            return
        entry.path = stored_path(str(path), self._data)
        for column, value in picture_columns(path, lambda cause: warn(f"{name}: {cause}")).items():
            setattr(entry, column, value)

    def _inside(self, name: str) -> Path | None:
        if len(name) > _MAX_PATH:
            return None
        try:
            path = self._folder / name
            # Lists written on Windows.
            path = Path(os.path.realpath(path if os.path.lexists(path) else self._folder / name.replace("\\", "/")))
        except ValueError:  # a NUL, or half a character
            return None
        return path if path.is_relative_to(self._folder) else None


def picture_columns(path: Path, warn: Warn) -> dict[str, int | str]:
    """What `Photo` records of a picture file; nothing if it cannot be read."""
    try:
        with probed(path) as probe:
            return {
                "width": probe.width,
                "height": probe.height,
                "fingerprint": probe.fingerprint,
                "stamp": stamp(path.stat()),
            }
    except NoPicture as error:
        warn(str(error))
        return {}
