"""Words a stored reason, or an error, in the language of the request."""

from string import Formatter
from typing import Any

from django.utils.formats import number_format
from django.utils.translation import gettext, ngettext, pgettext

from pipeline.core.reasons import Reason, cause_of


class _LocalFormatter(Formatter):
    def format_field(self, value: Any, format_spec: str) -> str:
        if isinstance(value, Reason):
            return worded(value)
        if not format_spec:
            return str(value)
        if format_spec.endswith("%"):
            return gettext("{number}%").format(number=round(100 * value))
        decimals = int(format_spec.removesuffix("f").partition(".")[2] or 0)
        return number_format(round(value, decimals), decimals, force_grouping=True)


def worded(reason: Reason | Exception | str) -> str:
    if isinstance(reason, str):
        return reason
    reason = cause_of(reason)
    if reason.context:
        return pgettext(reason.context, reason.sentence)
    values: dict[str, Any] = dict(reason.values)
    sentence = ngettext(reason.sentence, reason.plural, values["count"]) if reason.plural else gettext(reason.sentence)
    return _LocalFormatter().vformat(sentence, (), values)
