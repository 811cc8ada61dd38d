"""Fetching a wiki's latest dump from Wikimedia, going on where an earlier attempt stopped."""

import os
import re
from collections.abc import Callable
from functools import partial
from http import HTTPStatus
from http.client import HTTPException
from importlib.metadata import version
from pathlib import Path
from urllib.error import HTTPError
from urllib.parse import quote
from urllib.request import Request, urlopen

from pipeline.core.errors import ClassTagError
from pipeline.core.progress import Progress, part
from pipeline.core.reasons import because
from pipeline.core.waiting import cancellable, is_temporary, pause, retry_after
from pipeline.wikipedia.dumps import read_site
from pipeline.wikipedia.langlinks import check_langlinks, is_langlinks

WIKI_NAME = re.compile(r"[a-z][a-z_]{1,20}wiki")
FIRST_WAIT = 2.0  # seconds; it doubles with each failure in a row
_WIKIMEDIA = "https://dumps.wikimedia.org"
_ATTEMPTS = 5
_LONGEST_WAIT = 15 * 60
_CHUNK = 1 << 20
_TIMEOUT_SECONDS = 60


def download_wiki(name: str, folder: Path, progress: Progress) -> list[Path]:
    """The pages and, for any wiki but the English one, the table of interlanguage links."""
    mirror = (os.environ.get("CLASSTAG_WIKIPEDIA_MIRROR") or _WIKIMEDIA).rstrip("/")
    kinds = ["pages-articles.xml.bz2"] + ["langlinks.sql.gz"] * (name != "enwiki")
    paths = [folder / f"{name}-latest-{kind}" for kind in kinds]
    for path, step in zip(paths, (part(progress, 0, 0.9), part(progress, 0.9, 1)), strict=False):
        check: Callable[[Path], object] = check_langlinks if is_langlinks(path) else read_site
        if not (path.exists() and _passes(check, path)):
            url = f"{mirror}/{name}/latest/{path.name}"
            _Download(url, path, user_agent(mirror), step).run()
            if not _passes(check, path):
                path.unlink()
                raise ClassTagError(
                    because("{url} is not a Wikipedia dump. A proxy or a sign-in page may have answered.", url=url)
                )
    return paths


def user_agent(mirror: str) -> str:
    """Wikimedia refuses programs that give no way to reach whoever runs them."""
    contact = (os.environ.get("CLASSTAG_CONTACT") or os.environ.get("CLASSTAG_URL", "")).strip()
    if not contact and mirror == _WIKIMEDIA:
        raise ClassTagError(
            because(
                "Wikimedia asks who is downloading. Set CLASSTAG_CONTACT to your email or web address, or name a "
                "dump that you have fetched yourself."
            )
        )
    about = quote(contact, safe=":/@+~") or "self-hosted photo browser"
    return f"ClassTag/{version('classtag')} ({about}) Python-urllib"


def _passes(check: Callable[[Path], object], path: Path) -> bool:
    try:
        check(path)
    except ClassTagError:
        return False
    return True


class _Download:
    def __init__(self, url: str, target: Path, agent: str, progress: Progress) -> None:
        self._url, self._target, self._agent, self._progress = url, target, agent, progress
        self._part = target.with_name(f"{target.name}.part")
        self._version = target.with_name(f"{target.name}.version")
        self._share = 0.0

    def run(self) -> None:
        self._target.parent.mkdir(parents=True, exist_ok=True)
        self._part.touch()
        failures, furthest = 0, self._size()
        while failure := self._attempt():
            # Only attempts that get no further count against the download.
            failures, furthest = (0, self._size()) if self._size() > furthest else (failures + 1, furthest)
            cause, asked = failure
            if failures == _ATTEMPTS or asked > _LONGEST_WAIT:
                raise ClassTagError(
                    because(
                        "{url} could not be fetched ({cause}). Run this again to go on.", url=self._url, cause=cause
                    )
                )
            pause(max(asked, FIRST_WAIT * 2 ** (failures - 1) if failures else 0), self._report)
        self._part.replace(self._target)
        self._version.unlink(missing_ok=True)

    def _attempt(self) -> tuple[str, float] | None:
        """After a failure that may pass: its cause, and the seconds that the server wants us to wait."""
        try:
            self._fetch_rest()
        except HTTPError as error:
            answer = f"{error.code} {error.reason}"
            if error.code == HTTPStatus.REQUESTED_RANGE_NOT_SATISFIABLE and self._size():
                if error.headers.get("Content-Range") == f"bytes */{self._size()}":
                    return None
                self._part.write_bytes(b"")
            elif not is_temporary(error):
                advice = because("the wiki's name") if error.code == HTTPStatus.NOT_FOUND else "CLASSTAG_CONTACT"
                raise ClassTagError(
                    because("{url} answered {answer}. Check {advice}.", url=self._url, answer=answer, advice=advice)
                ) from error
            return answer, retry_after(error)
        except (OSError, HTTPException) as error:
            return str(error), 0
        return None

    def _fetch_rest(self) -> None:
        headers = {"User-Agent": self._agent}
        if self._size() and self._version.exists() and (modified := self._version.read_text()):
            # `latest` changes twice a month; the server then sends the whole of the new file.
            headers |= {"Range": f"bytes={self._size()}-", "If-Range": modified}
        # It is not closed on cancelling, as that would wait for the read that was left behind.
        reply = cancellable(partial(urlopen, Request(self._url, headers=headers), None, _TIMEOUT_SECONDS), self._report)
        with self._part.open("ab" if reply.status == HTTPStatus.PARTIAL_CONTENT else "wb") as file:
            self._version.write_text(reply.headers.get("Last-Modified", ""))
            total = file.tell() + (reply.length or 0)
            while chunk := cancellable(partial(reply.read1, _CHUNK), self._report):
                file.write(chunk)
                self._share = file.tell() / max(total, file.tell())
                self._report()
            reply.close()
            if file.tell() < total:
                raise ConnectionError(because("the connection closed early"))

    def _size(self) -> int:
        return self._part.stat().st_size

    def _report(self) -> None:
        self._progress(self._share)
