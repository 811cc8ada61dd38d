"""The web server and the Celery worker, and the parent that keeps both running."""

import os
import signal
import socket
import struct
import threading
import time
import warnings
from collections.abc import Callable
from multiprocessing.connection import wait
from typing import Any

from pipeline.core import processes
from pipeline.core.errors import ClassTagError

STOP_SECONDS = 5
SILENT_SECONDS = 60
BACKLOG = 2048


def listen(host: str, port: int) -> socket.socket:
    """Claim the port before any long work, so that a port in use is known at once."""
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = socket.create_server((host, port), family=family, backlog=BACKLOG)
    except (OSError, OverflowError) as error:
        # Python's own message repeats the address.
        cause = str(getattr(error, "strerror", error)).partition(" (while")[0].rstrip(".")
        raise ClassTagError(
            f"Cannot listen on {host} port {port}: {cause}. Choose another --port or --host."
        ) from error
    # Connections inherit these, and some come before the server has started.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    for direction in (socket.SO_RCVTIMEO, socket.SO_SNDTIMEO):
        listener.setsockopt(socket.SOL_SOCKET, direction, struct.pack("ll", SILENT_SECONDS, 0))
    return listener


def web(listener: socket.socket, workers: int) -> None:
    from classtag_site.web_server import WebServer

    WebServer(listener, workers, STOP_SECONDS - 2).run()


def worker() -> None:
    from celery.exceptions import SecurityWarning

    from classtag_site.celery import app
    from pipeline.runs.scheduler import keep_up
    from pipeline.runs.watching import keep_watching

    # Its warning about root points to an option that we do not have.
    warnings.simplefilter("ignore", SecurityWarning)
    for duty in (keep_up, keep_watching):
        threading.Thread(target=duty, daemon=True).start()
    # Threads, because a prefork child may not start processes: one each for a run, the thumbnails and a shard.
    app.Worker(
        pool="threads",
        concurrency=3,
        quiet=True,
        loglevel="ERROR",
        without_gossip=True,
        without_mingle=True,
        without_heartbeat=True,
    ).start()


def supervise(calls: dict[str, tuple[Any, ...]], say: Callable[[str], None]) -> None:
    """Run each function of this module in a process, and again if it dies, until Ctrl-C or SIGTERM."""
    # Python frees the semaphores of a killed child, and need not say so.
    os.environ.setdefault("PYTHONWARNINGS", "ignore:resource_tracker")
    # With a heap for each thread, as glibc has by default, a web worker holds twice the memory.
    os.environ.setdefault("MALLOC_ARENA_MAX", "1")
    # SIGINT too, as a shell's background job starts with it ignored.
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, signal.default_int_handler)
    children = {name: processes.start(f"{__name__}:{name}", *args) for name, args in calls.items()}
    try:
        while True:
            wait([child.sentinel for child in children.values()], timeout=1)
            for name, child in children.items():
                if not child.is_alive():
                    say(f"The {name} process stopped with status {child.exitcode}; starting it again.")
                    time.sleep(1)
                    children[name] = processes.start(f"{__name__}:{name}", *calls[name])
    except KeyboardInterrupt:
        say("Stopped.")
    finally:
        # A worker would wait for its run to end. Killing it is safe: a run changes nothing until it is done.
        for name, child in children.items():
            child.kill() if name == "worker" else child.terminate()
        for child in children.values():
            child.join(STOP_SECONDS)
            child.kill()
