"""Keeping uploaded files where a second upload of the same name finds the same source."""

import filecmp
import hashlib
import shutil
from collections.abc import Sequence
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

from django.core.files.uploadedfile import UploadedFile

from pipeline.core.errors import ClassTagError
from pipeline.importers.folders.scanning import PICTURES, RAW
from pipeline.pictures.originals import NoPicture, kept_folder
from pipeline.pictures.probing import probed


def store(files: Sequence[UploadedFile]) -> list[Path]:
    """The locations to import. Nothing is replaced until every file has arrived whole."""
    if not files:
        return []
    if len({file.name for file in files}) < len(files):
        raise ClassTagError("Two of the files have the same name. Upload them one after the other.")
    uploads = kept_folder() / "uploads"
    try:
        uploads.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(prefix=".partial-", dir=uploads) as scratch:
            return _file_away([_receive(file, Path(scratch)) for file in files], uploads)
    except OSError as error:
        raise ClassTagError(f"The upload cannot be stored: {error.strerror}.") from error


def _receive(file: UploadedFile, folder: Path) -> Path:
    path = folder / str(file.name)  # Django has cut the name down to its last part
    with path.open("wb") as target:
        shutil.copyfileobj(file, target)
    return path


def _file_away(arrived: list[Path], uploads: Path) -> list[Path]:
    """Pictures and their sidecars share a folder, which is their source. Any other file is a source by itself."""
    pictures = [path for path in arrived if _extension(path) in (*PICTURES, *RAW)]
    sidecars = [path for path in arrived if _extension(path) in (("xmp", "json") if pictures else ("xmp",))]
    album = _album_for(pictures, uploads)
    locations = []
    for path in arrived:
        in_album = path in pictures or path in sidecars
        folder = album if in_album else uploads / hashlib.sha256(path.name.encode()).hexdigest()[:12]
        folder.mkdir(exist_ok=True)
        if not _same_bytes(path, folder / path.name):  # or its new time would make it look changed
            path.replace(folder / path.name)
        locations.append(folder if in_album else folder / path.name)
    return list(dict.fromkeys(locations))


def _album_for(pictures: list[Path], uploads: Path) -> Path:
    """Two cameras both have an IMG_0001.jpg, so a picture replaces only an earlier copy of itself."""
    albums = (uploads / f"uploaded-pictures-{number}" for number in count(1))
    return next(album for album in albums if all(_may_replace(path, album / path.name) for path in pictures))


def _may_replace(new: Path, old: Path) -> bool:
    if not old.exists():
        return True
    try:
        with probed(new) as ours, probed(old) as theirs:
            return ours.fingerprint == theirs.fingerprint
    except NoPicture:
        return _same_bytes(new, old)


def _same_bytes(new: Path, old: Path) -> bool:
    return old.exists() and filecmp.cmp(new, old, shallow=False)


def _extension(path: Path) -> str:
    return path.suffix.lower().removeprefix(".")
