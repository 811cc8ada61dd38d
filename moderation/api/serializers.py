"""What the API accepts."""

from collections.abc import Iterable
from enum import StrEnum
from typing import Any

from rest_framework import serializers

from moderation import inputs
from moderation.verdicts import Verdict
from pipeline.core.categories import Category, Facet
from pipeline.core.questions import QuestionKind
from pipeline.models import Report


def validated(kind: type[serializers.Serializer[Any]], data: Any) -> Any:
    serializer = kind(data=data)
    serializer.is_valid(raise_exception=True)
    return serializer.validated_data


def _choice(members: Iterable[StrEnum], **options: Any) -> serializers.ChoiceField:
    """Its value is the `StrEnum`'s member, not its text."""
    return serializers.ChoiceField([(member, member.name) for member in members], **options)


def _term(help_text: str) -> serializers.CharField:
    return serializers.CharField(max_length=inputs.LONGEST_TERM, help_text=help_text)


def _optional(help_text: str, longest: int = inputs.LONGEST_TERM) -> serializers.CharField:
    return serializers.CharField(max_length=longest, help_text=help_text, default="", allow_blank=True)


def _key(**options: Any) -> serializers.IntegerField:
    return serializers.IntegerField(min_value=0, max_value=inputs.LARGEST_KEY, **options)


def _keys(help_text: str, most: int) -> serializers.ListField:
    return serializers.ListField(child=_key(), default=list, max_length=most, help_text=help_text)


class AskedSerializer(serializers.Serializer[Any]):
    kind = _choice(QuestionKind)
    term = _term("The child of a relation, or the concept to merge, categorise or look into.")
    other = _optional("The parent, the concept to merge into, or the report's number.")
    facet = _choice(Facet, required=False, allow_null=True, help_text="Of a relation.")

    def validate(self, attrs: dict[str, Any]) -> Any:
        return inputs.question_from(attrs)


class AnswerSerializer(AskedSerializer):
    verdict = _choice(Verdict)
    parent = _optional("With `move`: the parent to take instead.")  # type: ignore[assignment]
    category = _choice(Category, required=False, help_text="With `recategorise`.")
    photos = _keys("With `checked`: the photos that you looked at.", inputs.MOST_AT_ONCE)
    wrong = _keys("With `checked`: those of them that do not belong.", inputs.MOST_AT_ONCE)

    def validate(self, attrs: dict[str, Any]) -> Any:
        return inputs.answer_from(attrs)


class ScopeSerializer(serializers.Serializer[Any]):
    kind = _choice(QuestionKind, required=False)
    facet = _choice(Facet, required=False)
    branch = _optional("Only questions at or below this concept.")
    text = _optional("Part of a name.", inputs.LONGEST_SEARCH)

    def validate(self, attrs: dict[str, Any]) -> Any:
        return inputs.Scope(**attrs)


class SliceSerializer(serializers.Serializer[Any]):
    limit = serializers.IntegerField(default=10, min_value=1, max_value=100)
    offset = serializers.IntegerField(default=0, min_value=0, max_value=10_000)


class TicksSerializer(serializers.Serializer[Any]):
    parent = _term("The parent.")  # type: ignore[assignment]
    facet = _choice(Facet)
    correct = serializers.ListField(child=_term("A child to approve."), default=list, max_length=inputs.MOST_AT_ONCE)
    wrong = serializers.ListField(child=_term("A child to reject."), default=list, max_length=inputs.MOST_AT_ONCE)


class TreeEditSerializer(serializers.Serializer[Any]):
    action = _choice(inputs.EDITS)
    term = _optional("The concept to change; with `add`, the parent of the new heading.")
    other = _optional("The new parent, the concept to merge into, or the term to split off.")
    facet = _choice(Facet, required=False)
    category = _choice(Category, required=False)
    label = serializers.CharField(max_length=inputs.LONGEST_LABEL, required=False)  # type: ignore[assignment]
    photos = _keys("With `unfile`: the photos that do not belong under the concept.", inputs.MOST_PHOTOS)
    seen = _key(required=False, help_text="The concept's `seen`. The edit is refused if it has changed since.")

    def validate(self, attrs: dict[str, Any]) -> Any:
        return inputs.edit_from(attrs)


class UndoSerializer(serializers.Serializer[Any]):
    decisions = _keys("Their numbers.", 2 * inputs.MOST_AT_ONCE)
    person = _optional("Instead of `decisions`: all of theirs.", inputs.LONGEST_SEARCH)
    cascade = serializers.BooleanField(default=False, help_text="Also undo what could not stand without them.")

    def validate(self, attrs: dict[str, Any]) -> Any:
        inputs.check_undo(attrs)
        return attrs


class HistorySerializer(serializers.Serializer[Any]):
    person = _optional("Only theirs.", inputs.LONGEST_SEARCH)
    term = _optional("Only those about this concept.")
    text = _optional("Words of the summary, or of the report that was closed.", inputs.LONGEST_SEARCH)
    before = _key(required=False, help_text="Only those older than this one.")


class FindSerializer(serializers.Serializer[Any]):
    find = _optional("A name, or its start.", inputs.LONGEST_SEARCH)


class TermSerializer(serializers.Serializer[Any]):
    term = _term("Any term of the concept.")


class ReportSerializer(serializers.Serializer[Any]):
    term = _term("The concept.")
    text = serializers.CharField(max_length=Report.MAX_LENGTH, help_text="What is wrong with it.")
