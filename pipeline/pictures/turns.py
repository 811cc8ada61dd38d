"""Taking turns at decoding, which bounds its memory and lets the pictures that someone waits for go first."""

import os
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from filelock import FileLock

from pipeline.core.folders import data_folder

_QUIET_SECONDS = 0.5
_LONGEST_YIELD = 5
_at_once = threading.BoundedSemaphore(min(os.cpu_count() or 1, 4))
_next_huge = threading.Lock()  # so that only one thread of a process polls the file


def in_turn[T](decode: Callable[[bool], T | None]) -> T:
    """`decode` is told whether it may decode a huge picture, and gives None if it would have to.

    Huge pictures are decoded one at a time among all processes, and hold up no other while they wait.
    """
    with _at_once:
        result = decode(False)
    if result is None:
        with _next_huge, FileLock(data_folder() / "huge-picture.lock"):
            result = decode(True)
    assert result is not None
    return result


def note_visitor() -> None:
    with suppress(OSError):
        _wanted().touch()


def let_visitors_go_first() -> None:
    """For the background, between pictures. On a busy site it slows down, but does not stop."""
    end = time.monotonic() + _LONGEST_YIELD
    with suppress(FileNotFoundError):
        while abs(time.time() - _wanted().stat().st_mtime) < _QUIET_SECONDS and time.monotonic() < end:
            time.sleep(_QUIET_SECONDS / 5)


def _wanted() -> Path:
    return data_folder() / "thumbnails.wanted"
