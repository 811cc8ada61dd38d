"""The language that a visitor reads labels in. The library's own count too, though the site's text is in four."""

from collections.abc import Iterable
from functools import lru_cache

from django.conf import settings
from django.http import HttpRequest
from django.utils.translation import get_language_info
from django.utils.translation.trans_real import parse_accept_lang_header

from pipeline.core.locales import SITE_LANGUAGES
from pipeline.index.catalogue import Catalogue
from pipeline.index.local_catalogue import in_language
from pipeline.languages.grammar import ENGLISH

# Django's codes, and browsers', where they are not those of the word lists.
_CODES = {"no": "nb", "nn": "nb", "hr": "sh", "sr": "sh", "bs": "sh"}
_DJANGO_CODES = {"zh": "zh-hans", "sh": "hr"}


def local_catalogue(request: HttpRequest, catalogue: Catalogue) -> Catalogue:
    return in_language(catalogue, label_language(request, catalogue.outline.snapshot.languages))


def label_language(request: HttpRequest, of_library: Iterable[str]) -> str:
    """The one chosen with the switch, or else the first of the browser's that there are labels in."""
    accepted = (code for code, _ in parse_accept_lang_header(request.headers.get("Accept-Language", "")))
    wanted = (
        code.lower().partition("-")[0] for code in (request.COOKIES.get(settings.LANGUAGE_COOKIE_NAME, ""), *accepted)
    )
    offered = {*SITE_LANGUAGES, *of_library}
    return next((code for code in (_CODES.get(code, code) for code in wanted) if code in offered), ENGLISH)


@lru_cache(maxsize=64)
def language_choices(of_library: tuple[str, ...], current: str) -> list[tuple[str, str, bool]]:
    """For the switch: Django's code, the language's own name, and whether it is the visitor's."""
    choices = []
    for code in dict.fromkeys([*SITE_LANGUAGES, *of_library]):
        try:
            info = get_language_info(_DJANGO_CODES.get(code, code))
        except KeyError:
            continue  # Django could not remember the choice
        choices.append((info["code"], info["name_local"].title(), code == current))
    return choices
