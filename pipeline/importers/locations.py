"""Where sources are: as people type it, as it is stored, and as it is shown."""

from pathlib import Path

from django.conf import settings
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from pipeline.core.folders import without_holders
from pipeline.core.source_kinds import SourceKind
from pipeline.library.stored_files import ALBUM, holder_of, unpacked_folder
from pipeline.models import Source
from pipeline.pictures.originals import kept_folder, original_path, stored_location

# Follows a file's location, for each of several sources that the file holds.
PART = "#source-"
# Follows a folder's location, for files in it that were named one by one.
LOOSE = "#some-files"
# Follows the location of a file that a list of other photos has since overwritten.
REPLACED = "#replaced-"


def absolute(location: str) -> str:
    """The location as a worker, which has another working folder, must be given it."""
    return location if is_remote(location) else str(Path(location).expanduser().absolute())


def is_remote(location: str) -> bool:
    return location.lower().startswith(("flickr:", "http://", "https://"))


def location_of(source: Source) -> str | None:
    """What to import to read the source again; None where it is the sum of several imports, or has been replaced."""
    if source.kind == SourceKind.FLICKR_EXPORT or source.location.endswith(LOOSE) or REPLACED in source.location:
        return None
    return source.location if is_remote(source.location) else str(original_path(source.location.partition(PART)[0]))


def watched_sources() -> QuerySet[Source]:
    """The user's own folders, where they were imported whole."""
    folders = Source.objects.filter(kind=SourceKind.FOLDER).exclude(location__endswith=LOOSE)
    return folders.exclude(location__startswith=stored_location(kept_folder())) if settings.WATCH else folders.none()


def shown_name(source: Source) -> str:
    return shown_location(source.location) if source.name.startswith(f"{ALBUM}-") else source.name


def shown_location(location: str) -> str:
    """What the user calls it: our own copies go by the names that they came with."""
    path = original_path(location.partition(PART)[0].partition(REPLACED)[0].removesuffix(LOOSE))
    if is_remote(location) or location.startswith(f"{SourceKind.FLICKR_EXPORT}:"):
        return location
    if holder_of(path) != path:
        return without_holders(str(path))
    if path.parent != unpacked_folder():
        return _("Uploaded files")
    return Source.objects.filter(location=stored_location(path)).values_list("name", flat=True).first() or path.name
