"""Calling Flickr's API: within its rate, and again when it fails for a moment."""

import json
import os
import time
from functools import partial
from http.client import HTTPException
from typing import Any
from urllib.error import HTTPError
from urllib.parse import urlencode
from urllib.request import Request, urlopen

from pipeline.core.cleaning import one_line
from pipeline.core.errors import ClassTagError
from pipeline.core.reasons import Reason, because, cause_of
from pipeline.core.waiting import CheckCancelled, cancellable, is_temporary, pause, retry_after

PAUSE = 1.0  # seconds between calls: a key is allowed 3,600 an hour
_ATTEMPTS = 5
_LONGEST_WAIT = 60 * 60
_TIMEOUT = 30
_MAX_REPLY = 64 * 2**20
_BAD_KEY = "100"
# The search is down, the service is down, a write failed, and the server is busy.
_TEMPORARY = ("0", "10", "105", "106", "201")


class _Temporary(Exception):
    """A failure that may not recur."""

    def __init__(self, cause: Reason | str, wait: float = 0) -> None:
        super().__init__(cause)
        self.wait = wait  # the seconds that Flickr asks for


class Client:
    def __init__(self, check: CheckCancelled) -> None:
        self._endpoint = os.environ.get("CLASSTAG_FLICKR_API") or "https://api.flickr.com/services/rest/"
        self._key = os.environ.get("CLASSTAG_FLICKR_KEY", "").strip()
        self._ready_at, self._check = 0.0, check
        if not self._key:
            raise ClassTagError(
                because(
                    "Flickr's API needs a key in CLASSTAG_FLICKR_KEY. An account export can be imported without one."
                )
            )

    def call(self, method: str, **arguments: object) -> dict[str, Any]:
        query = urlencode({"method": method, "api_key": self._key, "format": "json", "nojsoncallback": 1, **arguments})
        for attempt in range(_ATTEMPTS):
            pause(self._ready_at - time.monotonic(), self._check)
            self._ready_at = time.monotonic() + PAUSE
            try:
                return cancellable(partial(self._ask, query), self._check)
            except _Temporary as error:
                cause = cause_of(error)
                if error.wait > _LONGEST_WAIT:
                    message = because(
                        "Flickr asks us to wait for {hours:.0f} hours ({cause}). Try again then.",
                        hours=error.wait / 3600,
                        cause=cause,
                    )
                    raise ClassTagError(message) from None
                self._ready_at = time.monotonic() + max(error.wait, PAUSE * 2**attempt)
        raise ClassTagError(
            because(
                "Flickr failed {attempts} times ({cause}). What came before is kept; try again later.",
                attempts=_ATTEMPTS,
                cause=cause,
            )
        )

    def _ask(self, query: str) -> dict[str, Any]:
        try:
            with urlopen(Request(f"{self._endpoint}?{query}", headers={"User-Agent": "ClassTag"}), None, _TIMEOUT) as r:
                reply = json.loads(r.read(_MAX_REPLY))
        except HTTPError as error:
            if is_temporary(error):
                raise _Temporary(f"HTTP {error.code}", retry_after(error)) from None
            raise ClassTagError(because("Flickr refused the request with HTTP {code}.", code=error.code)) from None
        except (OSError, HTTPException, ValueError, RecursionError) as error:
            # These can quote the address, which holds the key.
            raise _Temporary(str(error).replace(self._key, "…")) from None
        if not isinstance(reply, dict):
            raise _Temporary(because("its reply is not a JSON object"))
        if reply.get("stat") == "ok":
            return reply
        # Errors come with HTTP 200.
        code, message = str(reply.get("code")), one_line(str(reply.get("message")))
        if code in _TEMPORARY:
            raise _Temporary(message)
        if code == _BAD_KEY:
            raise ClassTagError(because("Flickr does not accept the key in CLASSTAG_FLICKR_KEY."))
        raise ClassTagError(because("Flickr says: {message}.", message=message))
