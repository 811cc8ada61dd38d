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
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from itertools import count
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory
from typing import IO, Any

from pipeline.core.errors import ClassTagError
from pipeline.core.folders import atomic
from pipeline.core.progress import Progress
from pipeline.core.reasons import Reason, because, cause_of
from pipeline.importers.file_kinds import PICTURES, clutter, extension_of, is_picture, left_out_as
from pipeline.importers.flickr.pictures import PICTURE_PART, ids_in
from pipeline.importers.picture_files import same_picture
from pipeline.importers.report import ImportReport, LeftOut
from pipeline.importers.streams import DAMAGE, MAX_EXPANSION, is_bomb
from pipeline.library.stored_files import TAKEOUT, unpacked_folder
from pipeline.pictures.raw import RAW

MAX_MEMBERS = 2_000_000
MAX_MEMBER = 4 * 2**30
_SPARE = 256 * 2**20
_LISTS = ("jsonl", "ndjson", "csv", "tsv", "tab", "txt", "xlsx", "xlsm", "xls", "ods", "gz", "bz2", "xz", "ttl", "rdf")
_WANTED = {*PICTURES, *RAW, "xmp", "json", *_LISTS}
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


def unpack(archive: Path, report: ImportReport, progress: Progress) -> Path:
    """Only regular files of kinds that we read are written, and only inside the returned folder."""
    try:
        first = _folder_for(archive)
        # Every download is called Photos.zip, so a name alone does not say where it belongs.
        folders = (first if number == 1 else first.with_name(f"{first.name}-{number}") for number in count(1))
        folder = next(folder for folder in folders if _continues(archive, folder, progress))
        with _members(archive) as members:
            _write_all(archive, members, folder, report, progress)
    except _UNREADABLE as error:
        _raise_if_disk_full(error)
        raise ClassTagError(
            because("{archive} is damaged or incomplete: {error}.", archive=str(archive), error=cause_of(error))
        ) from error
    return folder


def check_zip(archive: Path, zipped: zipfile.ZipFile) -> None:
    """Python unpacks no more of a member than its declared size, so the sizes can be trusted."""
    _check(archive, len(zipped.infolist()), sum(member.file_size for member in zipped.infolist()))


def _check(archive: Path, members: int, size: int) -> None:
    if members > MAX_MEMBERS:
        raise ClassTagError(
            because(
                "{archive} holds more than {most:,} files. Unpack it, and import the folder.",
                archive=str(archive),
                most=MAX_MEMBERS,
            )
        )
    if is_bomb(archive.stat().st_size, size):
        raise ClassTagError(
            because(
                "{archive} unpacks to more than {most} times its size, so it is not opened.",
                archive=str(archive),
                most=MAX_EXPANSION,
            )
        )


def _folder_for(archive: Path) -> Path:
    """The parts of a Takeout share a folder, as a picture and its sidecar may be in different ones."""
    label, identity, names = archive.stem, str(archive), []
    if _is_zip(archive):
        with zipfile.ZipFile(archive) as zipped:
            names = zipped.namelist()
    if _IN_A_BACKUP in names:
        raise ClassTagError(because("{archive} is a backup. Give it to `classtag restore`.", archive=str(archive)))
    if match := _TAKEOUT.match(archive.name):
        label, identity = TAKEOUT, match[1]
    elif any(name.startswith("Takeout/") for name in names):
        label, identity = TAKEOUT, str(archive.parent / archive.stem.rstrip("0123456789"))
    elif (files := [name for name in names if not _left_out(name)]) and all(map(_is_flickr_original, files)):
        label = PICTURE_PART
    label = re.sub(r"[^\w-]", "_", label, flags=re.ASCII)[:60]
    return unpacked_folder() / f"{label}-{zlib.crc32(os.fsencode(identity)):08x}"


def _is_flickr_original(name: str) -> bool:
    return PurePosixPath(name).stem.endswith("_o") and bool(ids_in(PurePosixPath(name).name))


def _continues(archive: Path, folder: Path, progress: Progress) -> bool:
    """Whether the archive is another edition of what the folder holds, and replaces no picture there with another."""
    if not folder.exists() or _TAKEOUT.match(archive.name):  # its date tells it from any other
        return True
    known = []
    with _members(archive) as members, TemporaryDirectory(prefix=".partial-", dir=folder) as scratch:
        for member in members:
            progress(0)
            if not is_picture(member.name) or _left_out(member.name) or _fault(member):
                continue
            target = folder / member.name
            known.append(target.is_file())
            if known[-1] and not _is_there(member, target):
                try:
                    _write(member, new := Path(scratch) / target.name)
                except _UNREADABLE:
                    continue  # it will be reported, and replaces nothing
                if not same_picture(new, target):
                    return False
                new.unlink()
    return any(known) or not known or folder.name.startswith(TAKEOUT)


def _left_out(name: str) -> LeftOut | None:
    hidden = next(filter(None, (clutter(part) for part in name.split("/") if part not in (".", ".."))), None)
    return hidden or (None if extension_of(name) in _WANTED else left_out_as(name))


def _fault(member: _Member) -> Reason | None:
    if member.name.startswith("/") or ".." in member.name.split("/") or re.match(r"[A-Za-z]:", member.name):
        return because("its path leaves the archive")
    return because("it is larger than {size} GB", size=MAX_MEMBER // 2**30) if member.size > MAX_MEMBER else None


def _is_zip(archive: Path) -> bool:
    return archive.suffix.lower() == ".zip"


@contextmanager
def _members(archive: Path) -> Iterator[Iterator[_Member]]:
    if _is_zip(archive):
        with zipfile.ZipFile(archive) as zipped:
            check_zip(archive, zipped)
            yield _zip_members(zipped)
    else:
        with archive.open("rb") as raw, tarfile.open(fileobj=raw, mode="r|*") as tarred:
            yield _tar_members(archive, raw, tarred)


def _zip_members(zipped: zipfile.ZipFile) -> Iterator[_Member]:
    members, seen = zipped.infolist(), Counter[str]()
    for number, member in enumerate(members):
        if not member.is_dir() and not stat.S_ISLNK(member.external_attr >> 16):
            year, month, *rest = member.date_time
            # Some programs give all members one time, so the checksum stands in for the fraction of a second.
            version = calendar.timegm((year, min(max(month, 1), 12), *rest)) * 10**9 + member.CRC % 10**6 * 1000
            name = member.filename.replace("\\", "/")
            seen[name] += 1
            if seen[name] > 1 and is_picture(name):  # a zip that was made without its folders
                name = f" ({seen[name]}).".join(name.rsplit(".", 1))
            yield _Member(name, member.file_size, version, partial(zipped.open, member), number / len(members))


def _tar_members(archive: Path, raw: IO[bytes], tarred: tarfile.TarFile) -> Iterator[_Member]:
    size = 0
    for number, member in enumerate(tarred):
        size += member.size
        _check(archive, number, size)
        if member.isreg():
            version, share = int(member.mtime) % 2**32 * 10**9, raw.tell() / archive.stat().st_size
            name = member.name.replace("\\", "/")
            yield _Member(name, member.size, version, partial(tarred.extractfile, member), share)


def _write_all(
    archive: Path, members: Iterator[_Member], folder: Path, report: ImportReport, progress: Progress
) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for member in members:
        progress(member.share)
        if kind := _left_out(member.name):
            report.leave_out(kind)
        elif fault := _fault(member):
            report.skip(f"{archive}: {member.name}", fault)
        elif not _is_there(member, folder / member.name):
            try:
                _write(member, folder / member.name)
            except _UNREADABLE as error:
                _raise_if_disk_full(error)
                report.skip(
                    f"{archive}: {member.name}", because("it cannot be unpacked: {error}", error=cause_of(error))
                )


def _is_there(member: _Member, target: Path) -> bool:
    with suppress(OSError, ValueError):
        return (target.stat().st_size, target.stat().st_mtime_ns) == (member.size, member.version)
    return False


def _write(member: _Member, target: Path) -> None:
    if shutil.disk_usage(unpacked_folder()).free < member.size + _SPARE:
        raise ClassTagError(
            because("The data folder's disk is too full to unpack the archive. Free some space and try again.")
        )
    with atomic(target) as path, member.open() as content:
        with path.open("wb") as file:
            shutil.copyfileobj(content, file)
        os.utime(path, ns=(member.version, member.version))


def _raise_if_disk_full(error: Exception) -> None:
    if getattr(error, "errno", None) == errno.ENOSPC:
        raise error
