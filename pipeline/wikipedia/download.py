"""Fetching a wiki's latest dump from Wikimedia, going on where an earlier attempt stopped."""

import os
import re
from http import HTTPStatus
from http.client import HTTPException
from pathlib import Path
from urllib.error import HTTPError
from urllib.request import Request, urlopen

from pipeline.core.errors import ClassTagError
from pipeline.core.progress import Progress, part

WIKI_NAME = re.compile(r"[a-z][a-z_]{1,20}wiki")
_MIRROR = "https://dumps.wikimedia.org"
_USER_AGENT = "ClassTag/0.1 (self-hosted photo browser; fetches one dump to learn categories of tags) Python-urllib"
_CHUNK = 1 << 20
_TIMEOUT_SECONDS = 60


def download_wiki(name: str, folder: Path, progress: Progress) -> list[Path]:
    """The pages and, for any wiki but the English one, the table of interlanguage links."""
    mirror = (os.environ.get("CLASSTAG_WIKIPEDIA_MIRROR") or _MIRROR).rstrip("/")
    kinds = ["pages-articles.xml.bz2"] + ["langlinks.sql.gz"] * (name != "enwiki")
    paths = [folder / f"{name}-latest-{kind}" for kind in kinds]
    for path, step in zip(paths, (part(progress, 0, 0.9), part(progress, 0.9, 1)), strict=False):
        if not path.exists():
            download(f"{mirror}/{name}/latest/{path.name}", path, step)
    return paths


def download(url: str, target: Path, progress: Progress) -> None:
    """An attempt that breaks off is followed by another for as long as each gets further."""
    partial = target.with_name(f"{target.name}.part")
    target.parent.mkdir(parents=True, exist_ok=True)
    partial.touch()
    while True:
        before = partial.stat().st_size
        try:
            _continue(url, partial, progress)
            break
        except HTTPError as error:
            if error.code != HTTPStatus.REQUESTED_RANGE_NOT_SATISFIABLE or not before:
                raise ClassTagError(f"{url} answered {error.code} {error.reason}. Check the wiki's name.") from error
            if error.headers.get("Content-Range") == f"bytes */{before}":
                break
            partial.write_bytes(b"")
        except (OSError, HTTPException) as error:
            if partial.stat().st_size <= before:
                raise ClassTagError(f"{url} could not be fetched ({error}). Run this again to go on.") from error
    partial.replace(target)
    _version_file(partial).unlink(missing_ok=True)


def _continue(url: str, partial: Path, progress: Progress) -> None:
    headers, version = {"User-Agent": _USER_AGENT}, _version_file(partial)
    if partial.stat().st_size and version.exists() and version.read_text():
        # `latest` changes twice a month; the server then sends the whole of the new file.
        headers |= {"Range": f"bytes={partial.stat().st_size}-", "If-Range": version.read_text()}
    with (
        urlopen(Request(url, headers=headers), timeout=_TIMEOUT_SECONDS) as reply,
        partial.open("ab" if reply.status == HTTPStatus.PARTIAL_CONTENT else "wb") as file,
    ):
        version.write_text(reply.headers.get("Last-Modified", ""))
        total = file.tell() + int(reply.headers.get("Content-Length", 0))
        while chunk := reply.read1(_CHUNK):
            file.write(chunk)
            progress(file.tell() / max(total, file.tell()))
        if file.tell() < total:
            raise ConnectionError("the connection closed early")


def _version_file(partial: Path) -> Path:
    return partial.with_suffix(".version")
