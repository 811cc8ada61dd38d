"""What a moderator sends, as typed values. The pages' forms and the API's serializers both make them here."""

from collections.abc import Mapping
from typing import Any

import regex
from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _
from msgspec import Struct

from moderation.verdicts import ANSWERS, Verdict
from pipeline.core.categories import Category, Facet
from pipeline.core.questions import Question, QuestionKind
from pipeline.core.terms import tidy

LONGEST_TERM = 2000
LONGEST_LABEL = 100
LONGEST_SEARCH = 200
MOST_AT_ONCE = 200
MOST_PHOTOS = 5000
LARGEST_KEY = 2**53
EDITS = {
    Verdict.MOVE: ("term", "other"),
    Verdict.DETACH: ("term", "facet"),
    Verdict.MERGE: ("term", "other"),
    Verdict.SPLIT: ("term", "other"),
    Verdict.RECATEGORISE: ("term", "category"),
    Verdict.RENAME: ("term", "label"),
    Verdict.HIDE: ("term",),
    Verdict.ADD: ("label",),
    Verdict.UNFILE: ("term", "photos"),
}
_ANSWERS_NEED = {Verdict.MOVE: ("parent",), Verdict.RECATEGORISE: ("category",), Verdict.CHECKED: ("photos",)}
_QUESTIONS_NEED = {QuestionKind.RELATION: ("other", "facet"), QuestionKind.CATEGORY: (), QuestionKind.SENSE: ()}
_VISIBLE = regex.compile(r"[^\p{Z}\p{C}\p{M}\p{Default_Ignorable_Code_Point}\u2800]")

Fields = Mapping[str, Any]


class Answer(Struct, frozen=True):
    question: Question
    verdict: Verdict
    parent: str = ""  # with `move`
    category: Category | None = None  # with `recategorise`
    photos: list[int] = []  # with `checked`: those that the card showed
    wrong: list[int] = []  # and those of them that do not belong


class TreeEdit(Struct, frozen=True):
    action: Verdict
    term: str = ""  # the concept to change; with `add`, the new heading's parent
    other: str = ""  # the new parent, the concept to merge into, or the term to split off
    facet: Facet | None = None
    category: Category | None = None
    label: str = ""
    photos: list[int] = []  # with `unfile`
    seen: int | None = None  # the newest decision that the editor knew of


class Scope(Struct, frozen=True):
    """A moderator's filters on the queue."""

    kind: QuestionKind | None = None
    facet: Facet | None = None
    branch: str = ""
    parent: str = ""
    text: str = ""


def question_from(fields: Fields) -> Question:
    """Like the other functions here, it raises `ValidationError` with the fields at fault."""
    kind = fields["kind"]
    needed = _required(fields, *_QUESTIONS_NEED.get(kind, ("other",)))
    if "\t" in fields["term"] + needed.get("other", ""):
        raise ValidationError({"term": _("No term holds a tab.")})
    if kind == QuestionKind.REPORT and not (needed["other"].isdecimal() and int(needed["other"]) <= LARGEST_KEY):
        raise ValidationError({"other": _("This must be the report's number.")})
    return Question(kind, fields["term"], **needed)


def answer_from(fields: Fields) -> Answer:
    question, verdict = question_from(fields), fields["verdict"]
    if verdict not in ANSWERS[question.kind]:
        message = _("This question takes one of: {verdicts}.").format(verdicts=", ".join(ANSWERS[question.kind]))
        raise ValidationError({"verdict": message})
    return Answer(
        question, verdict, wrong=fields.get("wrong") or [], **_required(fields, *_ANSWERS_NEED.get(verdict, ()))
    )


def edit_from(fields: Fields) -> TreeEdit:
    given = {name: fields[name] for name in TreeEdit.__struct_fields__ if fields.get(name) not in (None, "")}
    if "label" in _required(given, *EDITS[given["action"]]) and not _VISIBLE.search(given["label"]):
        raise ValidationError({"label": _("A label needs something that can be read.")})
    given["label"] = tidy(given.get("label", ""))
    return TreeEdit(**given)


def check_undo(fields: Fields) -> None:
    if bool(fields["decisions"]) == bool(fields["person"]):
        raise ValidationError({"decisions": _("Give either decisions or a person.")})


def _required(fields: Fields, *names: str) -> dict[str, Any]:
    if missing := [name for name in names if not fields.get(name)]:
        raise ValidationError(dict.fromkeys(missing, _("This field is required.")))
    return {name: fields[name] for name in names}
