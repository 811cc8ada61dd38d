"""What the admin's forms share."""

from typing import Any

from django import forms
from django.core.validators import ProhibitNullCharactersValidator
from django.forms.renderers import TemplatesSetting
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

MOST_LINES = 1000
LONGEST_LINE = 4096


class _Renderer(TemplatesSetting):
    field_template_name = "administration/field.html"


class AdminForm(forms.Form):
    def __init__(self, data: Any = None, files: Any = None, **options: Any) -> None:
        super().__init__(data, files, auto_id="%s", label_suffix="", renderer=_Renderer(), **options)


class LinesField(forms.Field):
    """A list of texts, one a line."""

    def __init__(self, *, most: int = MOST_LINES, rows: int = 2, **options: Any) -> None:
        attributes = {"rows": rows, "spellcheck": "false", "placeholder": gettext_lazy("One a line")}
        super().__init__(required=False, widget=forms.Textarea(attributes), **options)
        self.most = most
        self.validators.append(lambda lines: ProhibitNullCharactersValidator()("".join(lines)))

    def prepare_value(self, value: list[str] | str | None) -> str | None:
        return "\n".join(value) if isinstance(value, list) else value

    def to_python(self, value: str | None) -> list[str]:
        lines = [line.strip() for line in (value or "").splitlines() if line.strip()]
        if len(lines) > self.most or any(len(line) > LONGEST_LINE for line in lines):
            message = _("Give at most %(lines)s lines, of at most %(characters)s characters each.")
            raise forms.ValidationError(message % {"lines": self.most, "characters": LONGEST_LINE})
        return lines


class FilesInput(forms.FileInput):
    allow_multiple_selected = True


class FilesField(forms.Field):
    """Any number of uploads. The import, not the form, says which of them it cannot read."""

    widget = FilesInput
