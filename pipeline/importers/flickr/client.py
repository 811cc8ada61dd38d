"""Calling Flickr's API: within its rate, and again when it fails for a moment."""

import json
import os
import time
from http.client import HTTPException
from typing import Any
from urllib.error import HTTPError
from urllib.parse import urlencode
from urllib.request import Request, urlopen

from pipeline.core.cleaning import one_line
from pipeline.core.errors import ClassTagError

PAUSE = 1.0  # seconds between calls: a key is allowed 3,600 an hour
_ATTEMPTS = 5
_TIMEOUT = 30
_MAX_REPLY = 64 * 2**20
_BAD_KEY, _PASSING = "100", ("0", "105", "201")


class _Passing(Exception):
    """A failure that may not recur."""


class Client:
    def __init__(self) -> None:
        self._endpoint = os.environ.get("CLASSTAG_FLICKR_API") or "https://api.flickr.com/services/rest/"
        self._key = os.environ.get("CLASSTAG_FLICKR_KEY", "").strip()
        self._ready_at = 0.0
        if not self._key:
            raise ClassTagError(
                "Flickr's API needs a key in CLASSTAG_FLICKR_KEY. An account export can be imported without one."
            )

    def call(self, method: str, **arguments: object) -> dict[str, Any]:
        query = urlencode({"method": method, "api_key": self._key, "format": "json", "nojsoncallback": 1, **arguments})
        for attempt in range(_ATTEMPTS):
            time.sleep(max(0, self._ready_at - time.monotonic()))
            self._ready_at = time.monotonic() + PAUSE
            try:
                return self._ask(query)
            except _Passing as error:
                cause = str(error)
                self._ready_at = time.monotonic() + PAUSE * 2**attempt
        raise ClassTagError(f"Flickr failed {_ATTEMPTS} times ({cause}). What came before is kept; try again later.")

    def _ask(self, query: str) -> dict[str, Any]:
        try:
            with urlopen(Request(f"{self._endpoint}?{query}", headers={"User-Agent": "ClassTag"}), None, _TIMEOUT) as r:
                reply = json.loads(r.read(_MAX_REPLY))
        except HTTPError as error:
            if error.code == 429 or error.code >= 500:
                raise _Passing(f"HTTP {error.code}") from None
            raise ClassTagError(f"Flickr refused the request with HTTP {error.code}.") from None
        except (OSError, HTTPException, ValueError, RecursionError) as error:
            # These can quote the address, which holds the key.
            raise _Passing(str(error).replace(self._key, "…")) from None
        if not isinstance(reply, dict):
            raise _Passing("its reply is not a JSON object")
        if reply.get("stat") == "ok":
            return reply
        # Errors come with HTTP 200.
        code, message = str(reply.get("code")), one_line(str(reply.get("message")))
        if code in _PASSING:
            raise _Passing(message)
        if code == _BAD_KEY:
            raise ClassTagError("Flickr does not accept the key in CLASSTAG_FLICKR_KEY.")
        raise ClassTagError(f"Flickr says: {message}.")
