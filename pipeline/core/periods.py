"""Periods: a year, a month or a day as the number yyyymmdd, with 00 for "the whole of it"."""


def date_parts(period: int) -> tuple[int, int, int]:
    return period // 10_000, period // 100 % 100, period % 100


def write_date(period: int) -> str:
    """`2015`, `2015-07` or `2015-07-04`; empty for 0."""
    year, *rest = date_parts(period)
    return "-".join([f"{year:04}", *(f"{part:02}" for part in rest if part)]) if period else ""


def date_term(period: int) -> str:
    return f"date:{write_date(period)}"
