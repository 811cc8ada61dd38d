"""`{% jinja "tiles.html" tiles=tiles %}` draws a template of browse/jinja2/.

They are the parts of a selection's page that have many variables, which Jinja draws ten times as fast as Django does.
"""

from functools import cache, lru_cache
from typing import Any

from django import template
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import get_language, gettext
from jinja2 import Environment, PackageLoader, StrictUndefined

from browse.paths import path_of
from browse.templatetags.browsing import day, number, photo_count
from browse.templatetags.icons import icon

register = template.Library()
_REMEMBERED = 8192


@register.simple_tag
def jinja(name: str, **values: Any) -> SafeString:
    return mark_safe(_environment(get_language()).get_template(name).render(values))


@cache
def _environment(language: str) -> Environment:
    """One for each language, because it remembers how things are worded."""
    environment = Environment(
        loader=PackageLoader("browse", "jinja2"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.filters |= {each.__name__: lru_cache(_REMEMBERED)(each) for each in (day, number, photo_count, icon)}
    # Jinja works out a filter of a literal when it compiles the template.
    environment.filters |= {"path": path_of, "naming": lambda sentence, label: sentence.format(label=label)}
    environment.globals |= {"_": cache(gettext)}
    return environment
