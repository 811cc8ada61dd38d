"""How long work reports to whoever started it."""

from collections.abc import Callable

Progress = Callable[[float], None]
"""Takes the share done, from 0 to 1. It may raise `Cancelled`, so call it every few seconds."""


def silent(share: float) -> None:
    """Report to no one."""


def part(progress: Progress, start: float, end: float) -> Progress:
    """The progress of a step that fills `start` to `end` of the whole."""
    return lambda share: progress(start + (end - start) * share)
