"""Locations as people type them."""

from pathlib import Path


def absolute(location: str) -> str:
    """The location as a worker, which has another working folder, must be given it."""
    return location if is_remote(location) else str(Path(location).expanduser().absolute())


def is_remote(location: str) -> bool:
    return location.lower().startswith(("flickr:", "http://", "https://"))
