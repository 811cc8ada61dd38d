"""The menu in which a visitor chooses a language."""

from typing import Any

from django import template

from browse.language import label_language, language_choices

register = template.Library()


@register.inclusion_tag("browse/language_switch.html", takes_context=True)
def language_switch(context: template.Context) -> dict[str, Any]:
    """Only pages that show the library offer its languages, so no other page waits for it or tells of it."""
    if not (request := context.get("request")):
        return {}
    of_library = context["visit"].catalogue.outline.snapshot.languages if context.get("visit") else ()
    back = request.get_full_path() if request.method == "GET" else ""
    choices, current = language_choices(request, of_library), label_language(request, of_library)
    return {"choices": choices, "current": current, "back": back, "csrf_token": context.get("csrf_token")}
