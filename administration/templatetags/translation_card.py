"""The offer to translate a library's tags."""

from typing import Any

from django import template

from pipeline.knowledge.labse import LABSE
from pipeline.knowledge.siglip import SIGLIP
from pipeline.languages.foreign_tags import MAIN_SHARE
from pipeline.library import serving

register = template.Library()


@register.inclusion_tag("administration/translation_card.html", takes_context=True)
def translation_card(context: template.Context) -> dict[str, Any]:
    served = serving.current()
    return {
        "csrf_token": context.get("csrf_token"),
        "on": served.site.translate,
        "offered": sum(served.snapshot.languages.values()) >= MAIN_SHARE,
        "download": sum(model.size for model in (LABSE, SIGLIP) if not model.find()),
    }
