"""Small helpers for the visitor's templates."""

from django import template
from django.utils.formats import get_format
from django.utils.translation import gettext, ngettext

from browse.paths import path_of
from browse.query.notation import name_date, read_date

register = template.Library()


@register.simple_tag(takes_context=True)
def suggestions_url(context: template.Context) -> str:
    """On a page with a trail, suggestions may narrow it. The search box is on other pages too."""
    path = path_of("browse:suggestions")
    return path + context["visit"].query.string() if context.get("steps") else path


@register.simple_tag(takes_context=True)
def searched_words(context: template.Context) -> str:
    """They stay in the box, also when the search was refused."""
    request = context.get("request")
    return request.GET.get("q", "") if request and request.path == path_of("browse:photos") else ""


@register.filter
def number(count: int) -> str:
    """Django's `intcomma` takes ten times as long, and a page has a hundred counts."""
    return f"{count:,}".replace(",", get_format("THOUSAND_SEPARATOR"))


@register.filter
def photo_count(count: int) -> str:
    return ngettext("{count} photo", "{count} photos", count).format(count=number(count))


@register.filter
def percent(share: float | None) -> str:
    """Only none is 0%, and only all is 100%."""
    if share is None:
        return "–"
    number = "<1" if 0 < share < 0.01 else ">99" if 0.99 < share < 1 else round(100 * share)
    return gettext("{number}%").format(number=number)


@register.filter
def day(moment: str) -> str:
    """`2015-07-04 10:11:12` is 4 Jul 2015, and `2015-07` is Jul 2015."""
    return name_date(read_date(moment[:10])) if moment else ""
