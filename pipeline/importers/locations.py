"""Where sources are: as people type it, and as it is stored."""

from pathlib import Path

from pipeline.importers.kinds import SourceKind
from pipeline.models import Source

# Follows a file's location, for each of several sources that the file holds.
PART = "#source-"
# Follows a folder's location, for files in it that were named one by one.
LOOSE = "#some-files"


def absolute(location: str) -> str:
    """The location as a worker, which has another working folder, must be given it."""
    return location if is_remote(location) else str(Path(location).expanduser().absolute())


def is_remote(location: str) -> bool:
    return location.lower().startswith(("flickr:", "http://", "https://"))


def location_of(source: Source) -> str | None:
    """What to import to read the source again; None where it is the sum of several imports."""
    from pipeline.pictures.originals import original_path  # Pillow is slow to load

    if source.kind == SourceKind.FLICKR_EXPORT or source.location.endswith(LOOSE):
        return None
    return source.location if is_remote(source.location) else str(original_path(source.location.partition(PART)[0]))
