"""JSON from other programs, with each fault turned into a cause that can be reported."""

import json
from typing import Any

import msgspec

from pipeline.core.reasons import Reason, because
from pipeline.importers.report import BadRecord, Warn

_PHOTO = because("a photo")


def loads(data: bytes) -> Any:
    """Python's own parser is slower, but takes what many programs write: NaN, a byte order mark, half an emoji."""
    try:
        return json.loads(data)
    except UnicodeError as error:
        raise BadRecord(because("not UTF-8, which JSON must be")) from error
    except json.JSONDecodeError as error:
        raise BadRecord(
            because("not JSON: {error} at character {at}", error=error.msg.removesuffix(" at"), at=error.pos + 1)
        ) from error
    except (ValueError, RecursionError) as error:
        raise BadRecord(because("nested too deeply, or holds an endless number")) from error


def converted[T](item: Any, kind: type[T], name: Reason = _PHOTO) -> T:
    """Numbers may come as strings."""
    try:
        return msgspec.convert(item, kind, strict=False)
    except (msgspec.ValidationError, ValueError, RecursionError) as error:
        raise BadRecord(because("not {name}: {error}", name=name, error=str(error))) from error


def coordinates(lat: Any, lon: Any, warn: Warn) -> tuple[float | None, float | None]:
    """Takes numbers or texts. Whether they lie on the globe is checked later."""
    try:
        north, east = (None if value in (None, "") else float(value) for value in (lat, lon))
    except TypeError, ValueError, OverflowError:
        warn(
            because(
                "latitude {lat} and longitude {lon} are not a position, and were left out",
                lat=f"{lat!r:.30}",
                lon=f"{lon!r:.30}",
            )
        )
        return None, None
    return north, east
