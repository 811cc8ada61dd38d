"""Answering one visitor at a time in each process, in the order of their coming.

An answer is nearly all Python's work, which threads cannot share. Side by side they only keep interrupting each other,
which makes each of them slower.
"""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

LONGEST_TURN = 0.1  # seconds; a slow answer goes on beside the next


class _Turn:
    def __init__(self) -> None:
        self.begun, self.over = threading.Event(), threading.Event()


class VisitorQueue:
    def __init__(self) -> None:
        self._joining = threading.Lock()
        self._last: _Turn | None = None

    @contextmanager
    def turn(self) -> Iterator[None]:
        own = _Turn()
        with self._joining:
            ahead, self._last = self._last, own
        try:
            if ahead and not ahead.over.is_set():
                ahead.begun.wait()
                ahead.over.wait(LONGEST_TURN)
            own.begun.set()
            yield
        finally:
            own.over.set()


visitors = VisitorQueue()
