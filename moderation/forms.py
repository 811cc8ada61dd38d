"""What the moderators' pages accept."""

from collections.abc import Iterable
from enum import StrEnum
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.http import QueryDict
from django.utils.translation import gettext as _

from moderation import inputs
from moderation.verdicts import Verdict
from pipeline.core.categories import Category, Facet
from pipeline.core.questions import QuestionKind
from pipeline.models import Report

HAND = 4  # cards that the queue's page holds


def cleaned(kind: type[forms.Form], data: QueryDict) -> dict[str, Any]:
    """Raises `ValidationError`. These forms are mostly hidden fields, so a fault has no field to be shown beside."""
    form = kind(data)
    if not form.is_valid():
        raise ValidationError(form.errors.as_data())
    return form.cleaned_data


def _choice(members: Iterable[StrEnum], required: bool = False) -> forms.Field:
    by_value = {member.value: member for member in members}
    choices = [(value, value) for value in by_value]
    return forms.TypedChoiceField(choices=choices, coerce=by_value.get, empty_value=None, required=required)


def _term(required: bool = False) -> forms.Field:
    return forms.CharField(max_length=inputs.LONGEST_TERM, required=required)


def _text() -> forms.Field:
    return forms.CharField(max_length=inputs.LONGEST_SEARCH, required=False)


def _key(required: bool = False) -> forms.Field:
    return forms.IntegerField(min_value=0, max_value=inputs.LARGEST_KEY, required=required)


class RepeatedField(forms.Field):
    """One name that is sent any number of times."""

    widget = forms.MultipleHiddenInput

    def __init__(self, each: forms.Field, most: int = inputs.MOST_AT_ONCE) -> None:
        super().__init__(required=False)
        self.each, self.most = each, most

    def to_python(self, value: list[str] | None) -> list[Any]:
        if len(value or ()) > self.most:
            raise ValidationError(_("Send at most {count} at a time.").format(count=self.most))
        return [self.each.clean(one) for one in value or ()]


class QuestionForm(forms.Form):
    kind = _choice(QuestionKind, required=True)
    term = _term(required=True)
    other = _term()
    facet = _choice(Facet)


class AnswerForm(QuestionForm):
    verdict = _choice(Verdict, required=True)
    parent = _term()
    category = _choice(Category)
    photos = RepeatedField(_key(required=True))
    wrong = RepeatedField(_key(required=True))


class ScopeForm(forms.Form):
    kind = _choice(QuestionKind)
    facet = _choice(Facet)
    branch = _term()
    text = _text()


class HandForm(forms.Form):
    """What the page's script has loaded, how many more cards it wants, and the kind of its last one."""

    held = RepeatedField(_term(required=True))
    wanted = forms.IntegerField(min_value=0, max_value=HAND, required=False)
    run = _choice(QuestionKind)


class FamilyForm(forms.Form):
    parent = _term(required=True)
    facet = _choice(Facet, required=True)


class TicksForm(FamilyForm):
    correct = RepeatedField(_term(required=True))
    wrong = RepeatedField(_term(required=True))


class EditForm(forms.Form):
    action = _choice(inputs.EDITS, required=True)
    term = _term()
    other = _term()
    facet = _choice(Facet)
    category = _choice(Category)
    label = forms.CharField(max_length=inputs.LONGEST_LABEL, required=False)
    photos = RepeatedField(_key(required=True), inputs.MOST_PHOTOS)
    seen = _key()
    confirmed = forms.BooleanField(required=False)


class PhotosForm(forms.Form):
    term = _term(required=True)
    photos = RepeatedField(_key(required=True), inputs.MOST_PHOTOS)


class UndoForm(forms.Form):
    decisions = RepeatedField(_key(required=True), 2 * inputs.MOST_AT_ONCE)
    person = _text()
    cascade = forms.BooleanField(required=False)


class HistoryForm(forms.Form):
    person = _text()
    term = _term()
    text = _text()
    before = _key()


class FindForm(forms.Form):
    find = _text()
    term = _term()
    seen = _key()


class ReportTextField(forms.CharField):
    def to_python(self, value: str | None) -> str | None:
        """A browser counts a line break as one character, and sends it as two."""
        return super().to_python(value and value.replace("\r\n", "\n"))


class ReportForm(forms.Form):
    term = _term(required=True)
    text = ReportTextField(max_length=Report.MAX_LENGTH)
