"""Taking turns at decoding, which bounds its memory and lets the pictures that someone waits for go first."""

import os
import threading
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from pathlib import Path

from filelock import FileLock

from pipeline.core.folders import data_folder

_HUGE = 50_000_000  # pixels
_QUIET_SECONDS = 0.5
_LONGEST_YIELD = 5
_at_once = threading.BoundedSemaphore(min(os.cpu_count() or 1, 4))


@contextmanager
def visitors_turn() -> Iterator[None]:
    with _at_once:
        with suppress(OSError):
            _wanted().touch()
        yield


def let_visitors_go_first() -> None:
    """For the background, between pictures. On a busy site it slows down, but does not stop."""
    end = time.monotonic() + _LONGEST_YIELD
    with suppress(FileNotFoundError):
        while abs(time.time() - _wanted().stat().st_mtime) < _QUIET_SECONDS and time.monotonic() < end:
            time.sleep(_QUIET_SECONDS / 5)


def room_for(pixels: int) -> AbstractContextManager[object]:
    """Huge pictures are decoded one at a time, among all processes."""
    return FileLock(data_folder() / "huge-picture.lock") if pixels > _HUGE else nullcontext()


def _wanted() -> Path:
    return data_folder() / "thumbnails.wanted"
