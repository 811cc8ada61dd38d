"""Recognising a picture that has been moved or renamed."""

from collections import defaultdict, deque
from collections.abc import Iterable
from pathlib import PurePath

from pipeline.importers.entries import Entry
from pipeline.library.bulk_rows import Stored
from pipeline.library.stored_files import holder_of, is_in_takeout
from pipeline.pictures.originals import NoPicture, original_path
from pipeline.pictures.probing import probed


class Moves:
    """A moved picture has left its place, and has kept its pixels and either its name or its description."""

    def __init__(self, photos: Iterable[Stored]) -> None:
        self._unchecked: dict[str, list[Stored]] = defaultdict(list)
        for photo in photos:
            self._unchecked[photo.fingerprint].append(photo)
        self._left: dict[tuple[object, ...], deque[Stored]] = defaultdict(deque)

    def origin(self, entry: Entry, taken: set[int]) -> Stored | None:
        """The photo that the entry's picture was, leaving aside those already `taken`."""
        for photo in self._unchecked.pop(entry.fingerprint, []):
            if _has_left(photo) or _is_superseded(photo, entry):
                for mark in _marks(photo):
                    self._left[mark].append(photo)
        for mark in _marks(entry):
            while candidates := self._left.get(mark):
                if (photo := candidates.popleft()).id not in taken:
                    return photo
        return None


def _marks(photo: Stored | Entry) -> list[tuple[object, ...]]:
    name = PurePath(photo.path).name
    return [(photo.fingerprint, name, photo.digest), (photo.fingerprint, photo.digest), (photo.fingerprint, name)]


def _is_superseded(photo: Stored, entry: Entry) -> bool:
    """A newer Takeout takes over the older one's photos, so that the older copy can go."""
    old, new = original_path(photo.path), original_path(entry.path)
    return is_in_takeout(old) and is_in_takeout(new) and holder_of(old) != holder_of(new)


def _has_left(photo: Stored) -> bool:
    """Its place may have been taken, as when a series is renumbered."""
    path = original_path(photo.path)
    try:
        with probed(path) as probe:
            return probe.fingerprint != photo.fingerprint or path.resolve() != path
    except NoPicture:
        return not path.exists()
