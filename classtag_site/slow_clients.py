"""Middleware by which a slow client holds only its thread: no pooled database connection, and little processor time."""

import threading
from collections.abc import Iterable, Iterator
from typing import cast

from django.conf import settings
from django.db import connection
from django.http import (
    FileResponse,
    HttpRequest,
    HttpResponse,
    HttpResponseBase,
    StreamingHttpResponse,
    UnreadablePostError,
)

from accounts.middleware import Handler, body_size

# Downloads take turns at making their next piece, so that many of them slow a page no more than one does.
_making_a_piece = threading.Lock()


def middleware(get_response: Handler) -> Handler:
    def handle(request: HttpRequest) -> HttpResponseBase:
        # A larger body is read only from an admin.
        if 0 < body_size(request) <= settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
            try:
                request.body  # noqa: B018
            except UnreadablePostError:
                return HttpResponse(status=408)
        response = get_response(request)
        if isinstance(response, StreamingHttpResponse) and not isinstance(response, FileResponse):
            response.streaming_content = _in_turns(cast(Iterable[bytes], response.streaming_content))
        _return_connection()
        return response

    return handle


def _in_turns(content: Iterable[bytes]) -> Iterator[bytes]:
    pieces = iter(content)
    while True:
        with _making_a_piece:
            piece = next(pieces, None)
            _return_connection()
        if piece is None:
            return
        yield piece


def _return_connection() -> None:
    if connection.settings_dict["OPTIONS"].get("pool"):
        connection.close()
