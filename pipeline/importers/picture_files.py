"""Telling picture files apart without decoding them, and finding those that records name."""

import filecmp
import hashlib
import os
import zlib
from contextlib import suppress
from pathlib import Path
from urllib.parse import unquote

from pipeline.core.folders import data_folder
from pipeline.core.statements import NO_PICTURE, PictureFile, folded, stem_of
from pipeline.importers.file_kinds import PICTURES, is_picture
from pipeline.pictures.originals import NoPicture, original_path, stored_path
from pipeline.pictures.probing import Probe, probed, stamp
from pipeline.pictures.raw import is_raw

MAX_PATH = 1000
_SAMPLE = 4096
_MAX_HEADER = 2**20
# Any change to a compressed picture shifts all that follows it. These may differ in a few bytes anywhere.
_UNCOMPRESSED = ("TIFF", "BMP")


def picture_file(probe: Probe, stored: str) -> PictureFile:
    with probe.path.open("rb", buffering=0) as file:
        status = os.fstat(file.fileno())
        size = status.st_size - probe.start
        pixels = hashlib.blake2b(f"{probe.width} {probe.height} {size} {probe.fingerprint}".encode(), digest_size=12)
        header = zlib.crc32(file.read(min(probe.start, _MAX_HEADER)))
        if probe.image.format in _UNCOMPRESSED and not is_raw(probe.path.name):
            pixels.update(hashlib.file_digest(file, "sha256").digest())
        for place in (probe.start, probe.start + size // 2):
            file.seek(place)
            pixels.update(file.read(_SAMPLE))
    hashes = probe.fingerprint, pixels.hexdigest(), f"{header:x}"
    return PictureFile(stored, probe.width, probe.height, stamp(status), *hashes)


def read_picture_file(stored: str) -> PictureFile:
    """Raises `NoPicture`."""
    with probed(original_path(stored)) as probe:
        return picture_file(probe, stored)


def same_picture(one: Path, other: Path) -> bool:
    """Whether either file can stand for the other, whatever their metadata."""
    if filecmp.cmp(one, other, shallow=False):
        return True
    with suppress(NoPicture), probed(one) as first, probed(other) as second:
        if picture_file(first, "").pixels == picture_file(second, "").pixels:
            return True
        if is_raw(one.name) or getattr(first.image, "is_animated", False) or first.image.size != second.image.size:
            return False
        return first.image.tobytes() == second.image.tobytes()
    return False


class PictureFinder:
    """Finds pictures in one folder, which no path or link may leave."""

    def __init__(self, folder: Path) -> None:
        self._folder, self._data = str(folder.resolve()), str(data_folder())
        self._listings: dict[str, dict[str, str]] = {}

    def decoded(self, name: str) -> str:
        """Some programs write a path as an address."""
        if name.startswith("file://") or ("%" in name and not self.find(name).stamp):
            return unquote(name.removeprefix("file://"))
        return name

    def find(self, name: str) -> PictureFile:
        """Its path and stamp. A picture that is out of reach has its path, as its disk may come back."""
        try:
            path = os.path.realpath(self._spelled(name))
        except ValueError:  # a NUL, or half a character
            return NO_PICTURE
        if len(name) > MAX_PATH or not path.startswith(os.path.join(self._folder, "")):
            return NO_PICTURE
        try:
            return PictureFile(stored_path(path, self._data), stamp=stamp(os.stat(path)))
        except OSError:
            return PictureFile(stored_path(path, self._data))

    def _spelled(self, name: str) -> str:
        """Windows and macOS, where lists are written, ignore case.

        A raw file is shown by the picture beside it, and so is one that has been converted or has no extension.
        """
        path = os.path.join(self._folder, name)
        if not os.path.lexists(path):
            inside = name.replace("\\", "/").removeprefix(self._folder + os.sep)
            if inside.startswith("/") or ".." in inside.split("/"):
                return os.path.join(self._folder, inside)
            path = self._folder
            for step in inside.split("/"):
                path = f"{path}{os.sep}{self._names_in(path).get(folded(step), step)}"
        if (is_raw(path) or not os.path.lexists(path)) and path.startswith(self._folder):
            folder, _, file = path.rpartition(os.sep)
            stem = stem_of(file) if is_picture(file) else folded(file)
            beside = (self._names_in(folder).get(f"{stem}.{kind}") for kind in PICTURES)
            return f"{folder}{os.sep}{next(filter(None, beside), file)}"
        return path

    def _names_in(self, folder: str) -> dict[str, str]:
        if folder not in self._listings:
            self._listings[folder] = {}
            with suppress(OSError):
                self._listings[folder] = {folded(name): name for name in sorted(os.listdir(folder))}
        return self._listings[folder]
