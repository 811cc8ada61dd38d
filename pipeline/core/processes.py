"""Child processes that never outlive their parent, however it ends."""

import multiprocessing
import os
import signal
import threading
from importlib import import_module
from multiprocessing.process import BaseProcess
from typing import Any

# Forking would copy the locks and database connections that a server's threads hold. Only `forks` does it.
CONTEXT = multiprocessing.get_context("spawn")


def follow_parent() -> None:
    """Leave Ctrl-C to the parent, and end when it does."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_exit_after_parent, daemon=True).start()


def _exit_after_parent() -> None:
    parent = multiprocessing.parent_process()
    assert parent is not None
    parent.join()
    os._exit(1)


def start(function: str, *args: Any) -> BaseProcess:
    """Call `module:function` in a new process, with Django set up before the module is imported."""
    process = CONTEXT.Process(target=_call, args=(function, *args), name=function)
    process.start()
    return process


def _call(function: str, *args: Any) -> None:
    follow_parent()
    import_module("django").setup()
    module, _, name = function.partition(":")
    getattr(import_module(module), name)(*args)
