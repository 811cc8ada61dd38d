"""Unpacking an archive into the data folder, so that its pictures outlive it."""

import calendar
import errno
import os
import re
import shutil
import stat
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO, Any

from pipeline.core.errors import ClassTagError
from pipeline.core.folders import atomic
from pipeline.core.progress import Progress
from pipeline.importers.flickr.pictures import PICTURE_PART, ids_in
from pipeline.importers.folders.scanning import PICTURES, RAW, is_clutter
from pipeline.importers.report import ImportReport
from pipeline.importers.streams import DAMAGE, MAX_EXPANSION, is_bomb
from pipeline.library.stored_files import TAKEOUT, unpacked_folder

MAX_MEMBERS = 2_000_000
MAX_MEMBER = 4 * 2**30
_SPARE = 256 * 2**20
_WANTED = {*PICTURES, *RAW, "xmp", "json", "jsonl", "ndjson", "csv", "tsv", "txt", "xlsx", "gz", "bz2", "ttl", "rdf"}
_UNREADABLE = (*DAMAGE, zipfile.BadZipFile, tarfile.TarError, RuntimeError, ValueError)
_IN_A_BACKUP = "tables/pipeline_photo.jsonl"
_TAKEOUT = re.compile(r"(takeout-\d{8}T\d{6}Z)-", re.IGNORECASE)


@dataclass(frozen=True)
class _Member:
    name: str
    size: int
    version: int  # becomes the file's time in nanoseconds, by which it is known to be unpacked already
    open: Callable[[], Any]
    share: float  # of the archive, up to here


def is_archive(name: str) -> bool:
    return name.lower().endswith((".zip", ".tgz", ".tar.gz", ".tar"))


def unpack(archive: Path, report: ImportReport, progress: Progress) -> Path:
    """Only regular files of kinds that we read are written, and only inside the returned folder."""
    try:
        if archive.suffix.lower() == ".zip":
            with zipfile.ZipFile(archive) as zipped:
                check_zip(archive, zipped)
                if _IN_A_BACKUP in zipped.namelist():
                    raise ClassTagError(f"{archive} is a backup. Give it to `classtag restore`.")
                folder = _folder_for(archive, zipped.namelist())
                _write_all(archive, _zip_members(zipped), folder, report, progress)
        else:
            with archive.open("rb") as raw, tarfile.open(fileobj=raw, mode="r|*") as tarred:
                folder = _folder_for(archive, [])
                _write_all(archive, _tar_members(archive, raw, tarred), folder, report, progress)
    except _UNREADABLE as error:
        _raise_if_disk_full(error)
        raise ClassTagError(f"{archive} is damaged or incomplete: {error}.") from error
    return folder


def check_zip(archive: Path, zipped: zipfile.ZipFile) -> None:
    """Python unpacks no more of a member than its declared size, so the sizes can be trusted."""
    _check(archive, len(zipped.infolist()), sum(member.file_size for member in zipped.infolist()))


def _check(archive: Path, members: int, size: int) -> None:
    if members > MAX_MEMBERS:
        raise ClassTagError(f"{archive} holds more than {MAX_MEMBERS:,} files. Unpack it, and import the folder.")
    if is_bomb(archive.stat().st_size, size):
        raise ClassTagError(f"{archive} unpacks to more than {MAX_EXPANSION} times its size, so it is not opened.")


def _folder_for(archive: Path, names: list[str]) -> Path:
    """The parts of a Takeout share a folder, as a picture and its sidecar may be in different ones."""
    label, identity = archive.stem, str(archive)
    if match := _TAKEOUT.match(archive.name):
        label, identity = TAKEOUT, match[1]
    elif any(name.startswith("Takeout/") for name in names):
        label, identity = TAKEOUT, str(archive.parent / archive.stem.rstrip("0123456789"))
    elif (files := [name for name in names if _is_wanted(name)]) and all(map(_is_flickr_original, files)):
        label = PICTURE_PART
    label = re.sub(r"[^\w-]", "_", label, flags=re.ASCII)[:60]
    return unpacked_folder() / f"{label}-{zlib.crc32(os.fsencode(identity)):08x}"


def _is_flickr_original(name: str) -> bool:
    return PurePosixPath(name).stem.endswith("_o") and bool(ids_in(PurePosixPath(name).name))


def _is_wanted(name: str) -> bool:
    parts = (part for part in name.split("/") if part not in (".", ".."))
    return name.lower().rpartition(".")[2] in _WANTED and not any(map(is_clutter, parts))


def _zip_members(zipped: zipfile.ZipFile) -> Iterator[_Member]:
    members = zipped.infolist()
    for number, member in enumerate(members):
        if not member.is_dir() and not stat.S_ISLNK(member.external_attr >> 16):
            year = calendar.timegm((member.date_time[0], 1, 1, 0, 0, 0))
            version = year * 10**9 + member.CRC * 1000
            yield _Member(
                member.filename, member.file_size, version, partial(zipped.open, member), number / len(members)
            )


def _tar_members(archive: Path, raw: IO[bytes], tarred: tarfile.TarFile) -> Iterator[_Member]:
    size = 0
    for number, member in enumerate(tarred):
        size += member.size
        _check(archive, number, size)
        if member.isreg():
            version, share = int(member.mtime) % 2**32 * 10**9, raw.tell() / archive.stat().st_size
            yield _Member(member.name, member.size, version, partial(tarred.extractfile, member), share)


def _write_all(
    archive: Path, members: Iterator[_Member], folder: Path, report: ImportReport, progress: Progress
) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for member in members:
        progress(member.share)
        name = member.name.replace("\\", "/")
        if not _is_wanted(name):
            continue
        if name.startswith("/") or ".." in name.split("/") or re.match(r"[A-Za-z]:", name):
            report.skip(f"{archive}: {name}", "its path leaves the archive")
        elif member.size > MAX_MEMBER:
            report.skip(f"{archive}: {name}", f"it is larger than {MAX_MEMBER // 2**30} GB")
        else:
            try:
                _write(member, folder / name)
            except _UNREADABLE as error:
                _raise_if_disk_full(error)
                report.skip(f"{archive}: {name}", f"it cannot be unpacked: {error}")


def _write(member: _Member, target: Path) -> None:
    if target.is_file() and (target.stat().st_size, target.stat().st_mtime_ns) == (member.size, member.version):
        return
    if shutil.disk_usage(unpacked_folder()).free < member.size + _SPARE:
        raise ClassTagError("The data folder's disk is too full to unpack the archive. Free some space and try again.")
    with atomic(target) as path, member.open() as content:
        with path.open("wb") as file:
            shutil.copyfileobj(content, file)
        os.utime(path, ns=(member.version, member.version))


def _raise_if_disk_full(error: Exception) -> None:
    if getattr(error, "errno", None) == errno.ENOSPC:
        raise error
