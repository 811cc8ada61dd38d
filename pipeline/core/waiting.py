"""Waiting for a server in such a way that a run can still be cancelled."""

import time
from collections.abc import Callable
from concurrent.futures import Future, wait
from email.utils import mktime_tz, parsedate_tz
from threading import Thread
from urllib.error import HTTPError

_CHECK_EVERY = 0.25

CheckCancelled = Callable[[], None]
"""Raises `Cancelled` if the user has asked to stop."""


def pause(seconds: float, check: CheckCancelled) -> None:
    end = time.monotonic() + seconds
    while (left := end - time.monotonic()) > 0:
        check()
        time.sleep(min(left, _CHECK_EVERY))


def cancellable[T](call: Callable[[], T], check: CheckCancelled) -> T:
    """The result of a blocking call. On cancelling, the call is left behind to time out by itself."""
    result: Future[T] = Future()

    def run() -> None:
        try:
            result.set_result(call())
        except BaseException as error:
            result.set_exception(error)

    # An executor's threads would hold up the exit.
    Thread(target=run, daemon=True).start()
    while not wait([result], _CHECK_EVERY).done:
        check()
    return result.result()


def is_temporary(error: HTTPError) -> bool:
    return error.code in (408, 429) or error.code >= 500


def retry_after(error: HTTPError) -> float:
    """The seconds that the server asks us to wait, which it may give as a number or as a date."""
    value = error.headers.get("Retry-After", "").strip()[:40]
    if value.isdecimal():
        return int(value)
    date = parsedate_tz(value)
    return max(0, mktime_tz(date) - time.time()) if date else 0
