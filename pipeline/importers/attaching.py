"""Giving an entry the picture file that its record names."""

import os
from pathlib import Path

from pipeline.folders import data_folder
from pipeline.importers.entries import Entry, Warn
from pipeline.pictures.originals import NoPicture, opened, stored_path
from pipeline.pictures.probing import fingerprint, stamp, upright_size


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
        try:
            if not path.is_file():
                raise NoPicture("there is no such file")
            with path.open("rb") as file, opened(file) as image:
                start = file.tell()
                entry.width, entry.height = upright_size(image)
                entry.stamp, entry.fingerprint = stamp(os.fstat(file.fileno())), fingerprint(file, start)
        except (NoPicture, OSError) as error:
            warn(f"{name}: {error}")

    def _inside(self, name: str) -> Path | None:
        try:
            path = self._folder / name
            # Lists written on Windows.
            path = Path(os.path.realpath(path if os.path.lexists(path) else self._folder / name.replace("\\", "/")))
        except ValueError:  # a NUL, or half a character
            return None
        return path if path.is_relative_to(self._folder) else None
