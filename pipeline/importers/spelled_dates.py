"""Dates as people write them. Whether the day or the month comes first is settled for a table as a whole."""

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import datetime, timedelta

from dateutil import parser

from pipeline.core.errors import ClassTagError
from pipeline.core.reasons import because
from pipeline.importers.dates import from_parts, read_date
from pipeline.importers.options import DateOrder

_NUMERIC = re.compile(r"(\d\d?)([-/.]) ?(\d\d?)\2 ?(\d{4}|\d\d)(?![\d:])(.*)", re.ASCII)
_MONTH_AND_YEAR = re.compile(r"(\d\d?)[-/.](\d{4})", re.ASCII)
_EXCEL_SERIAL = re.compile(r"\d{5}(?:[.,]\d+)?", re.ASCII)
_EXCEL_EPOCH = datetime(1899, 12, 30)
_MAX_LENGTH = 60
# A part that differs when the text is parsed with each of these as its default was not in the text.
_DEFAULTS = (datetime(2000, 1, 1, 0), datetime(2004, 3, 2, 1))
# How archives mark a date as a guess.
_ABOUT = re.compile(r"^\[? ?(?:circa|approx\.?|about|around|ca?\.?|um|vers|~)? ?(?=\d)|[?\]~]+$", re.IGNORECASE)
_YEAR = re.compile(r"(?<![\d:+])(?<!:\d\d-)(?<!:\d\d -)(?<!\d\d\.)(?:1[6-9]|20)\d\d(?!\d)", re.ASCII)
# A decade, or a year that only bounds the date.
_SPAN = re.compile(
    r"\d0'?(?:s|er)\b|\b(?:before|after|pre|post|since|until|vor|nach|avant|après|antes|después|later|earlier)\b"
    r"|\d{4} ?[-–/] ?\d\d$|\d{4} ?[-–]$",
    re.IGNORECASE,
)
_DAYS = re.compile(r"(?<![\d:-])\d\d?\.? ?[-–] ?\d\d?\.?(?=,? )")  # `June 4-6, 1905`
# Parts that are unknown, as in `1905-06-XX`, and the marks in Chinese, Japanese and Korean dates.
_UNKNOWN_PARTS, _UNIT = re.compile(r"(?<=\d)(?:-[Xxu?]{2})+$"), re.compile(r"[年년月월] ?(?=\d)")
_OTHER_MONTHS = (
    "januar jänner janvier janv enero ene gennaio januari janeiro",
    "februar février févr febrero febbraio februari fevereiro",
    "märz mär mrz mars marzo maart março",
    "avril avr abril abr aprile",
    "mai mayo maggio mei maio",
    "juni juin junio giugno junho",
    "juli juillet juil julio luglio julho",
    "août agosto ago augustus",
    "septembre septiembre settembre setembro",
    "oktober okt octobre octubre ottobre outubro",
    "novembre noviembre novembro",
    "dezember dez décembre déc diciembre dic dicembre dezembro",
)


class _Words(parser.parserinfo):
    MONTHS = [
        (*english, *others.split()) for english, others in zip(parser.parserinfo.MONTHS, _OTHER_MONTHS, strict=True)
    ]
    JUMP = [*parser.parserinfo.JUMP, "de", "er"]


_PARSER = parser.parser(_Words())


def settle_order(dates: Iterable[tuple[int, str]], file: object) -> DateOrder:
    """Takes the dates with their line numbers, and refuses to guess."""
    orders: set[DateOrder] = set()
    doubtful = None
    for line, text in dates:
        if match := _NUMERIC.fullmatch(text):
            first, second = int(match[1]), int(match[3])
            if second <= 12 and (first > 12 or match[2] == "."):
                orders.add("dmy")
            elif first <= 12 < second:
                orders.add("mdy")
            if first != second and min(first, second) > 0 and max(first, second) <= 12:
                doubtful = doubtful or (line, text)
    if doubtful and len(orders) != 1:
        raise ClassTagError(
            because(
                "{file}, line {line}: {date} is ambiguous, as its day or its month may come first. Say which, "
                "with --date-order dmy or --date-order mdy, or under Options on the import page.",
                file=str(file),
                line=doubtful[0],
                date=f"{doubtful[1]:.40}",
            )
        )
    return orders.pop() if len(orders) == 1 else "dmy"


def spelled_date(text: str, order: DateOrder) -> str:
    """The date in the form of `PhotoRecord`, or the text as it is if it is not one."""
    try:
        return _read(text, order) if 0 < len(text) <= _MAX_LENGTH else text
    except ValueError, ArithmeticError:
        return text


def unambiguous_date(text: str) -> str:
    """For a record that is read alone: `01/02/2024` stays as it is, to be reported."""
    day_first = spelled_date(text, "dmy")
    return day_first if "." in text[:3] or day_first == spelled_date(text, "mdy") else text


def _read(text: str, order: DateOrder) -> str:
    text = _UNIT.sub("-", _ABOUT.sub("", _UNKNOWN_PARTS.sub("", text))).rstrip("年년月월日일")
    if _EXCEL_SERIAL.fullmatch(text):
        moment = _EXCEL_EPOCH + timedelta(seconds=round(float(text.replace(",", ".")) * 86_400))
        return moment.isoformat(" ")[: 10 if text.isdigit() else 19]
    if match := _MONTH_AND_YEAR.fullmatch(text):
        return from_parts(int(match[2]), int(match[1]))
    if match := _NUMERIC.fullmatch(text):
        day, month = (int(match[1]), int(match[3]))[:: 1 if order == "dmy" else -1]
        day, month = (month, day) if month > 12 else (day, month)
        year = int(match[4])
        text = f"{_not_future(2000 + year) if len(match[4]) == 2 else year}-{month:02}-{day:02}{match[5]}"
    with suppress(ValueError):
        return read_date(text)
    years = _YEAR.findall(text)
    if len(set(years)) > 1 or _SPAN.search(text) or text.isdigit():
        raise ValueError(text)
    with suppress(ValueError):
        if len(years) < 2 and (date := _parsed(_DAYS.sub("", text))).startswith(years[0] if years else ""):
            return date
    # `Summer 1905`, or a month in a language that we lack. With no word, it is a date that does not exist.
    if years and (years[1:] or re.search(r"[^\W\d]{3}", text)):
        return from_parts(int(years[0]))
    raise ValueError(text)


def _parsed(text: str) -> str:
    one, other = (_PARSER.parse(text, default=default, ignoretz=True) for default in _DEFAULTS)
    if one.year != other.year:
        raise ValueError(text)
    year = one.year if str(one.year) in text else _not_future(one.year)
    month, day = (one.month * (one.month == other.month), one.day * (one.day == other.day))
    return from_parts(year, month, day, *((one.hour, one.minute, one.second) if one.hour == other.hour else ()))


def _not_future(year: int) -> int:
    """For years written with two digits."""
    return year - 100 if year > datetime.now().year else year
