"""Sharing a training's work among the cores, in forked processes that start with all that it holds in memory.

A task that is forked must only compute: it may not use the database or report progress, and nothing that it changes
in memory is kept but its result.
"""

import gc
import logging
import mmap
import multiprocessing
import os
import pickle
import sys
import warnings
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager
from contextvars import ContextVar
from functools import partial
from itertools import batched

from threadpoolctl import threadpool_limits

from pipeline.core.processes import follow_parent
from pipeline.core.progress import Progress, silent

logger = logging.getLogger(__name__)
LEAST_TAGS = 10_000  # for each process; with fewer, forking costs more than it saves
MOST_PROCESSES = 4  # each copies the memory that it touches
_LARGEST_RESULT = 1 << 28  # bytes; only those that are written take up memory
_BATCH = 2000
_processes = ContextVar("processes", default=1)


@contextmanager
def forking(tags: int) -> Iterator[None]:
    """Let the work within fork, if it has enough tags. Only for a process that does nothing else, as a run's does."""
    cores = (os.process_cpu_count() or 1) if sys.platform == "linux" else 1  # macOS's libraries do not survive a fork
    with _processes.set(max(min(cores, MOST_PROCESSES, tags // LEAST_TAGS), 1)):
        yield


def one_blas_thread() -> AbstractContextManager[object]:
    """For work with many small matrix products, between which NumPy's other threads would only spin."""
    return threadpool_limits(1, "blas")


@contextmanager
def meanwhile[T](task: Callable[[], T]) -> Iterator[Callable[[], T]]:
    """Start the task, and yield a function that waits for its result.

    Where there is no other process, or that one fails, the function does the task itself, and raises its errors.
    """
    if _processes.get() == 1:
        yield task
        return
    with mmap.mmap(-1, _LARGEST_RESULT) as answer:
        child = multiprocessing.get_context("fork").Process(target=_answer, args=(task, answer))
        # The warning is about other threads' locks. A run's only draw its progress bar and wait.
        with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
            child.start()

        def result() -> T:
            child.join()
            if not child.exitcode:
                return pickle.load(answer)
            logger.warning("A forked process ended with %s, so its task is done again.", child.exitcode)
            return task()

        try:
            yield result
        finally:
            child.kill()
            child.join()


def in_parts[T](each: Callable[[int], T], size: int, progress: Progress = silent) -> list[T]:
    """`each` of the numbers below `size`. Processes take batches in turn, as some stretches are slower than others."""
    count = _processes.get()
    batches = list(batched(range(size), min(_BATCH, size // count + 1), strict=False))

    def share(first: int, progress: Progress = silent) -> list[list[T]]:
        found = []
        for batch in batches[first::count]:
            found.append(list(map(each, batch)))
            progress(batch[-1] / size)
        return found

    with ExitStack() as stack:
        others = [stack.enter_context(meanwhile(partial(share, first))) for first in range(1, count)]
        shares = [share(0, progress), *(result() for result in others)]
    return [item for number in range(len(batches)) for item in shares[number % count][number // count]]


def _answer(task: Callable[[], object], answer: mmap.mmap) -> None:
    follow_parent()
    gc.disable()  # a collection would touch every object, and so copy all the memory
    _processes.set(1)
    try:
        pickle.dump(task(), answer)
    except Exception:
        sys.exit(1)
