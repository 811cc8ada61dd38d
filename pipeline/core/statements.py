"""Statements: what one source says of one photo. A photo is the merge of its statements."""

import unicodedata
from collections.abc import Collection, Mapping
from enum import IntEnum
from hashlib import blake2b

from msgspec import Struct, msgpack

from pipeline.core.records import PhotoRecord

_encode = msgpack.Encoder().encode


class PictureFile(Struct, frozen=True, omit_defaults=True, gc=False):
    """All but the path are empty for a file that has never been read."""

    path: str = ""  # as `stored_path` gives it
    width: int = 0  # upright
    height: int = 0
    stamp: str = ""  # its size and time
    # Three hashes: of the file's end, by which copies are looked up; of its pixels; and of what precedes them.
    fingerprint: str = ""
    pixels: str = ""
    header: str = ""


NO_PICTURE = PictureFile()


class Basis(IntEnum):
    """What a statement was read from, in the order in which they are believed."""

    RECORD = 0  # a table's row, a line of JSON Lines, or Flickr's record
    TAKEOUT = 1  # a picture with its Takeout record
    SIDECAR = 2  # a picture with an XMP sidecar
    PICTURE = 3
    AWAITING = 4  # a picture from a Takeout or a Flickr export, without the record that says who may see it
    UNREAD = 5  # a record that names a picture and cannot be read


class Statement(Struct, omit_defaults=True, gc=False):
    source: int
    record: PhotoRecord  # its id is the statement's key, which is unique in the source
    picture: PictureFile = NO_PICTURE
    basis: Basis = Basis.RECORD
    digest: int = 0  # of what was read, so that the next import can pass over it
    written: int = 0  # the time of a record's file or of a Takeout's, in nanoseconds
    flickr_ids: list[str] = []  # that a picture's name may hold, likeliest first
    withdrawn: bool = False  # it is kept, so that the photo's edits hold if it comes back
    withheld: bool = False  # a private record names either this picture or a namesake
    shared_grounds: list[str] = []  # for privacy, that other photos of the same picture have
    strayed: bool = False  # it was moved away from the sidecar that had made it private
    upgraded: int = 0  # when it was made of a row from release 0.1.0, in nanoseconds
    photo: int = 0  # that it has belonged to so far

    @property
    def address(self) -> tuple[int, str]:
        return self.source, self.record.id

    @property
    def is_file(self) -> bool:
        return Basis.RECORD < self.basis < Basis.UNREAD

    @property
    def stands(self) -> bool:
        """Whether it keeps its photo in the library."""
        return not self.withdrawn and self.basis != Basis.UNREAD

    @property
    def seeks_picture(self) -> bool:
        """Whether it names a picture that is not where it says."""
        return bool(self.record.path) and not self.picture.fingerprint


class Outcome(IntEnum):
    """What has become of a photo. Of several in one import, the greatest counts."""

    UNCHANGED = 0
    MOVED = 1
    UPDATED = 2
    DROPPED = 3
    ADDED = 4
    DELETED = 5  # also when it has turned out to be another photo


Outcomes = Mapping[Outcome, Collection[int]]


def digest_of(content: object) -> int:
    return int.from_bytes(blake2b(_encode(content), digest_size=8).digest(), signed=True)


def folded(name: str) -> str:
    """A file's name as Windows and macOS compare it."""
    return unicodedata.normalize("NFC", name.lower())


def steps_of(path: str) -> list[str]:
    """The folded names in a path that was written on any system."""
    return [step for step in folded(path).replace("\\", "/").split("/") if step not in ("", ".", "..")] or [""]


def stem_of(path: str) -> str:
    name = steps_of(path)[-1]
    return name.rpartition(".")[0] or name
