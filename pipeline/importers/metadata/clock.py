"""The dates in a picture's own fields, where nonsense is common and means that the clock was not set."""

import re
from contextlib import suppress
from datetime import datetime

from pipeline.importers.dates import is_epoch, read_date
from pipeline.importers.spelled_dates import unambiguous_date

# Besides the epochs: their first hour, the zeros of other systems and of many cameras, `0000:00:00` as PHP reads it,
# and the date that Android phones have shipped with.
_UNSET = re.compile(
    r"19[78]0-01-01 00:..:..|(1601|1900|1904|2000|2001)-01-01 00:00:00|(1899-12|1999-11)-30 00:00:00"
    r"|2002-12-08 12:00:00"
)
# EXIF allows blanks for what is not known, and some writers pad with them.
_PARTS = re.compile(r"(\d{4}):([ \d]\d|  )?:?([ \d]\d|  )?(?:[ :]?([ \d]\d):([ \d]\d):([ \d]\d))?(.*)", re.ASCII)


def camera_date(text: str) -> str:
    """Empty if it is no date."""
    if not text:
        return ""
    for spelling in (str, _mended, unambiguous_date):
        with suppress(ValueError):
            date = read_date(spelling(text))
            return (
                "" if is_epoch(date) or _UNSET.fullmatch(date) or int(date[:4] or 0) > datetime.now().year + 1 else date
            )
    return ""


def _mended(text: str) -> str:
    """Phones have written the hour after midnight as 24, a 60th second, and `PM` in their owner's language."""
    if not (match := _PARTS.fullmatch(text)):
        return text
    year, month, day, hour, minute, second = (int(part) if part and part.strip() else 0 for part in match.groups()[:6])
    # A word after the time may change it, so only the day is sure.
    has_time = day and match[4] and not any(map(str.isalpha, match[7]))
    return f"{year}-{month}-{day}" + (f" {hour % 24}:{minute:02}:{min(second, 59):02}" if has_time else "")
