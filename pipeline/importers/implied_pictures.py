"""The picture that a record means though it gives no path."""

from functools import cached_property
from pathlib import Path

from pipeline.core.records import PhotoRecord
from pipeline.core.statements import folded, stem_of, steps_of
from pipeline.importers.file_kinds import clutter, is_picture


class NearbyPictures:
    """The names of those in a folder, and in the folders directly within it."""

    def __init__(self, folder: Path) -> None:
        self._top = folder

    def __contains__(self, name: str) -> bool:
        return (stem_of(name) if is_picture(name) else folded(name)) in self._stems

    @cached_property
    def _stems(self) -> set[str]:
        stems = set()
        for folder, below, files in self._top.walk():
            stems |= {stem_of(name) for name in files if is_picture(name)}
            below[:] = [name for name in below if folder == self._top and not clutter(name)]
        return stems


def implied_picture(record: PhotoRecord, nearby: NearbyPictures, *, untagged_table: bool) -> str:
    """The name to seek in the library, if any. A private record is given the benefit of the doubt."""
    if record.url and not record.private:
        return ""
    # An export for visitors has the picture's path as the id.
    by_id = record.id if is_picture(record.id) else ""
    if record.file_name and steps_of(record.file_name)[-1] != steps_of(by_id)[-1]:
        return f"{record.folders[0]}/{record.file_name}" if len(record.folders) == 1 else record.file_name
    if by_id or not record.private:
        return by_id
    # Many lists count their records, and many folders their pictures.
    names = (record.title, "" if record.id.isdigit() else record.id)
    # A table that does not tag may be there only to hide pictures, which may be in an archive or come later.
    return next((name for name in names if name and name in nearby), record.title if untagged_table else "")
