"""What the pages and the API accept. Both check it here, and pass on the same typed values."""

from enum import StrEnum
from typing import Any

from rest_framework import serializers
from rest_framework.exceptions import ValidationError

from moderation.answers import Answer
from moderation.deciding import Edit
from moderation.questions import ANSWERS, Question, Verdict
from moderation.queue import Scope
from pipeline.core.categories import Category, Facet
from pipeline.core.terms import tidy
from pipeline.index.doubts import QuestionKind
from pipeline.models import Report

LONGEST_TERM = 2000
LONGEST_LABEL = 100
MOST_AT_ONCE = 200
LARGEST_KEY = 2**53
NEEDS = {
    Verdict.MOVE: ("term", "other"),
    Verdict.DETACH: ("term", "facet"),
    Verdict.MERGE: ("term", "other"),
    Verdict.SPLIT: ("term", "other"),
    Verdict.RECATEGORISE: ("term", "category"),
    Verdict.RENAME: ("term", "label"),
    Verdict.HIDE: ("term",),
    Verdict.ADD: ("label",),
}


def checked(form: type[serializers.Serializer[Any]], data: Any) -> Any:
    """Raises DRF's `ValidationError`."""
    serializer = form(data=data)
    serializer.is_valid(raise_exception=True)
    return serializer.validated_data


def choice(members: Any, **options: Any) -> serializers.ChoiceField:
    """Its value is the `StrEnum`'s member, not its text."""
    listed: list[StrEnum] = list(members)
    return serializers.ChoiceField([(member, member.name) for member in listed], **options)


def term(help_text: str, **options: Any) -> serializers.CharField:
    return serializers.CharField(max_length=LONGEST_TERM, help_text=help_text, **options)


def optional_term(help_text: str) -> serializers.CharField:
    return term(help_text, required=False, allow_blank=True)


def key(**options: Any) -> serializers.IntegerField:
    return serializers.IntegerField(min_value=0, max_value=LARGEST_KEY, **options)


def _require(attrs: dict[str, Any], why: str, *names: str) -> None:
    if missing := [name for name in names if not attrs.get(name)]:
        raise ValidationError(dict.fromkeys(missing, f"This field is required {why}."))


class AskedSerializer(serializers.Serializer[Any]):
    kind = choice(QuestionKind)
    term = term("The child of a relation, or the concept to merge, categorise or look into.")
    other = optional_term("The parent, the concept to merge into, or the report's number.")
    facet = choice(Facet, required=False, allow_null=True, help_text="Of a relation.")

    def validate(self, attrs: dict[str, Any]) -> Any:
        kind = attrs["kind"]
        needs = {QuestionKind.RELATION: ("other", "facet"), QuestionKind.CATEGORY: ()}.get(kind, ("other",))
        _require(attrs, f"for a {kind}", *needs)
        if any("\t" in attrs.get(name, "") for name in ("term", "other")):
            raise ValidationError({"term": "No term holds a tab."})
        if kind == QuestionKind.REPORT and not (attrs["other"].isdecimal() and int(attrs["other"]) <= LARGEST_KEY):
            raise ValidationError({"other": "This must be the report's number."})
        return Question(kind, attrs["term"], **{name: attrs[name] for name in needs})


class AnswerSerializer(AskedSerializer):
    verdict = choice(Verdict)
    parent = optional_term("With `move`: the parent to take instead.")  # type: ignore[assignment]
    category = choice(Category, required=False, help_text="With `recategorise`.")

    def validate(self, attrs: dict[str, Any]) -> Any:
        question, verdict = super().validate(attrs), attrs["verdict"]
        if verdict not in ANSWERS[question.kind]:
            raise ValidationError({"verdict": f"A {question.kind} takes {', '.join(ANSWERS[question.kind])}."})
        needs = {Verdict.MOVE: ("parent",), Verdict.RECATEGORISE: ("category",)}.get(verdict, ())
        _require(attrs, f"to {verdict}", *needs)
        return Answer(question, verdict, **{name: attrs[name] for name in needs})


class ScopeSerializer(serializers.Serializer[Any]):
    kind = choice(QuestionKind, required=False)
    facet = choice(Facet, required=False)
    branch = optional_term("Only questions at or below this concept.")
    text = serializers.CharField(max_length=200, required=False, allow_blank=True, help_text="Part of a name.")

    def validate(self, attrs: dict[str, Any]) -> Any:
        return Scope(**attrs)


class FamilySerializer(serializers.Serializer[Any]):
    parent = term("The parent.")  # type: ignore[assignment]
    facet = choice(Facet)


class TicksSerializer(FamilySerializer):
    correct = serializers.ListField(child=term("A child to approve."), default=list, max_length=MOST_AT_ONCE)
    wrong = serializers.ListField(child=term("A child to reject."), default=list, max_length=MOST_AT_ONCE)


class EditSerializer(serializers.Serializer[Any]):
    action = choice(NEEDS)
    term = optional_term("The concept to change; with `add`, the parent of the new heading.")
    other = optional_term("The new parent, the concept to merge into, or the term to split off.")
    facet = choice(Facet, required=False)
    category = choice(Category, required=False)
    label = serializers.CharField(max_length=LONGEST_LABEL, required=False)  # type: ignore[assignment]
    seen = key(required=False, help_text="The concept's `seen`. The edit is refused if it has changed since.")

    def validate_label(self, label: str) -> str:
        return tidy(label)

    def validate(self, attrs: dict[str, Any]) -> Any:
        _require(attrs, f"to {attrs['action']}", *NEEDS[attrs["action"]])
        return Edit(**attrs)


class UndoSerializer(serializers.Serializer[Any]):
    decisions = serializers.ListField(child=key(), default=list, max_length=2 * MOST_AT_ONCE)
    person = serializers.CharField(max_length=150, default="", help_text="Instead of `decisions`: all of theirs.")
    cascade = serializers.BooleanField(default=False, help_text="Also undo what could not stand without them.")

    def validate(self, attrs: dict[str, Any]) -> Any:
        if bool(attrs["decisions"]) == bool(attrs["person"]):
            raise ValidationError({"decisions": "Give either this or `person`."})
        return attrs


class HistorySerializer(serializers.Serializer[Any]):
    person = serializers.CharField(max_length=150, required=False, allow_blank=True, help_text="Only theirs.")
    term = optional_term("Only those about this concept.")
    before = key(required=False, help_text="Only those older than this one.")


class FindSerializer(serializers.Serializer[Any]):
    find = serializers.CharField(max_length=200, default="", allow_blank=True, help_text="A name, or its start.")


class SearchSerializer(FindSerializer):
    term = optional_term("The concept in view.")


class ReportSerializer(serializers.Serializer[Any]):
    term = term("The concept.")
    text = serializers.CharField(max_length=Report.MAX_LENGTH, help_text="What is wrong with it.")
