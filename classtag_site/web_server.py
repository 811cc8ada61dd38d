"""Gunicorn, set up to face slow and stalled clients with no proxy in front.

Such a client holds a thread, which costs little, until it has been silent for too long.
"""

import gc
import logging
import resource
import socket
import sys
from contextlib import suppress
from typing import Any

from django.core.wsgi import get_wsgi_application
from django.db import connection
from django.urls import get_resolver
from gunicorn.app.base import BaseApplication
from gunicorn.util import close_graceful
from gunicorn.workers.gthread import ThreadWorker

# Of each web process. Threads are started only when all others are busy.
MOST_REQUESTS = 1000
MOST_CONNECTIONS = 2000
POSTGRES_CONNECTIONS = 8


class LingeringWorker(ThreadWorker):
    def handle(self, conn: Any) -> Any:
        """Closing waits up to 2 s for the client, which Gunicorn would do in the thread that accepts all others."""
        stays_open = super().handle(conn)
        if not stays_open:
            with suppress(OSError):
                close_graceful(conn.sock.dup())
                conn.sock.shutdown(socket.SHUT_RD)
        return stays_open


class WebServer(BaseApplication):
    def __init__(self, listener: socket.socket, workers: int, stop_seconds: int) -> None:
        self._options = {
            "bind": f"fd://{listener.detach()}",
            "workers": workers,
            "worker_class": f"{__name__}.{LingeringWorker.__name__}",
            "threads": MOST_REQUESTS,
            "worker_connections": MOST_CONNECTIONS,
            "sendfile": False,  # it would ignore the time-out
            "preload_app": True,
            "graceful_timeout": stop_seconds,
            "limit_request_line": 8190,
            "loglevel": "warning",
            "control_socket_disable": True,
        }
        super().__init__()

    def load_config(self) -> None:
        for name, value in self._options.items():
            self.cfg.set(name, value)

    def load(self) -> Any:
        _allow_many_files()
        if connection.vendor == "postgresql":
            # A connection for each thread would be more than the server takes.
            connection.settings_dict["OPTIONS"]["pool"] = {
                "min_size": 1,
                "max_size": POSTGRES_CONNECTIONS,
                "timeout": 10,
            }
            connection.settings_dict["CONN_MAX_AGE"] = 0
        get_resolver().check()  # imports every view now, so that the workers share them
        application = get_wsgi_application()
        logging.getLogger("gunicorn.error").addFilter(_is_no_time_out)
        # A page lets go of the interpreter dozens of times, and beside a busy thread waits this long for it each time.
        sys.setswitchinterval(0.001)
        gc.freeze()  # a collection would otherwise go through every module, in the middle of a request
        return application


def _allow_many_files() -> None:
    """A request has a socket and SQLite's files open, and the usual limit is 1,024 or less."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = 5 * MOST_CONNECTIONS if hard == resource.RLIM_INFINITY else min(hard, 5 * MOST_CONNECTIONS)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))


def _is_no_time_out(record: logging.LogRecord) -> bool:
    return not (record.exc_info and isinstance(record.exc_info[1], BlockingIOError))
