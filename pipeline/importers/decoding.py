"""JSON from other programs, with each fault turned into a cause that can be reported."""

import json
from collections.abc import Callable
from typing import Any

import msgspec

from pipeline.importers.report import BadRecord


def loads(data: bytes) -> Any:
    """Python's own parser is slower, but takes what many programs write: NaN, a byte order mark, half an emoji."""
    try:
        return json.loads(data)
    except UnicodeError as error:
        raise BadRecord("not UTF-8, which JSON must be") from error
    except json.JSONDecodeError as error:
        raise BadRecord(f"not JSON: {error.msg.removesuffix(' at')} at character {error.pos + 1}") from error
    except (ValueError, RecursionError) as error:
        raise BadRecord("nested too deeply, or holds an endless number") from error


def converted[T](item: Any, kind: type[T], name: str = "a photo") -> T:
    """Numbers may come as strings."""
    try:
        return msgspec.convert(item, kind, strict=False)
    except (msgspec.ValidationError, ValueError, RecursionError) as error:
        raise BadRecord(f"not {name}: {error}") from error


def coordinates(lat: Any, lon: Any, warn: Callable[[str], None]) -> tuple[float | None, float | None]:
    """Takes numbers or texts. Whether they lie on the globe is checked later."""
    try:
        north, east = (None if value in (None, "") else float(value) for value in (lat, lon))
    except TypeError, ValueError, OverflowError:
        warn(f"latitude {lat!r:.30} and longitude {lon!r:.30} are not a position, and were left out")
        return None, None
    return north, east
