"""The built-in headings, the things that can be seen, dates, countries and regions, as other languages call them."""

import gettext
import lzma
from functools import cache

import msgspec

from pipeline.core.locales import SITE_LANGUAGES, compiled_catalogues
from pipeline.core.reasons import HEADING, Reason, because
from pipeline.languages.grammar import DATA, language

PLACE_LABELS = DATA / "place-labels.json.xz"


def seed_label(term: str, label: str, code: str) -> str:
    """Empty where that language has none. `label` is the English one."""
    kind, _, key = term.partition(":")
    if kind == "geo" and term in _place_labels():
        return _place_labels()[term].get(code, label if code in _place_labels()["geo:DE"] else "")
    if code not in SITE_LANGUAGES or kind not in ("geo", "date", "wn", "shelf", "seen"):
        return ""
    if kind == "date" and (date := _date(key, label, code)):
        return _catalogue(code).gettext(date.sentence).format_map(dict(date.values))
    translated = _catalogue(code).pgettext(HEADING, label)
    return "" if kind == "geo" and translated == label else translated


def _date(key: str, label: str, code: str) -> Reason | None:
    match key.split("-"), label.split():
        case [_, _, _], [day, month, year]:
            return because("{day} {month} {year}", day=day, month=language(code).month_name(month), year=year)
        case [_, _], [month, year]:
            return because("{month} {year}", month=language(code).month_name(month), year=year)
        case ["earlier"], [_, year]:
            return because("Before {year}", year=year)
        case [decade], _ if decade[0].isdigit() and decade.endswith("s"):
            return because("{decade}s", decade=decade[:-1])
    return None


@cache
def _catalogue(code: str) -> gettext.NullTranslations:
    return gettext.translation("django", compiled_catalogues(), [code], fallback=True)


@cache
def _place_labels() -> dict[str, dict[str, str]]:
    """From Natural Earth, by term; only the names that differ from the English."""
    return msgspec.json.decode(lzma.decompress(PLACE_LABELS.read_bytes()))
