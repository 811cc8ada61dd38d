"""The menu in which a visitor chooses a language."""

from django import template

from browse.language import label_language, language_choices
from browse.templatetags.jinja import jinja

register = template.Library()


@register.simple_tag(takes_context=True)
def language_switch(context: template.Context) -> str:
    """Only pages that show the library offer its languages, so no other page waits for it or tells of it."""
    if not (request := context.get("request")):
        return ""
    of_library = context["visit"].catalogue.outline.snapshot.languages if context.get("visit") else ()
    back = request.get_full_path() if request.method == "GET" else ""
    current = label_language(request, of_library)
    choices = language_choices(tuple(of_library), current)
    return jinja("language_switch.html", choices=choices, current=current, back=back)
