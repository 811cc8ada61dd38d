"""Checking and storing decisions, one moderator at a time."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from msgspec import Struct

from moderation import edits, photos, rights
from moderation.answers import draft_answer
from moderation.checks import Objection
from moderation.context import Context
from moderation.inputs import Answer, TreeEdit
from moderation.refusals import AlreadyDecided, Refused
from moderation.verdicts import Verdict
from pipeline.core.categories import Category, Facet
from pipeline.core.questions import Question, QuestionKind
from pipeline.core.reasons import because
from pipeline.core.rulings import Action
from pipeline.library import serving
from pipeline.models import Decision, Report, SiteSettings, Skip, User

_CHANGES_TO_A_CONCEPT = [action for action in Action if action not in (Action.UNFILE, Action.CONFIRM)]


class Ticked(Struct, frozen=True):
    decisions: list[Decision]
    refusals: list[Refused]


@contextmanager
def turn(user: User) -> Iterator[Context]:
    """The tree with every earlier decision in it, which no one else can change until the block ends."""
    # Loading a changed tree takes a moment, and must not keep the others waiting.
    serving.current().tree.catalogue(user.is_admin)
    with SiteSettings.changing_decisions():
        yield Context(user)


def answer(user: User, given: Answer) -> Decision:
    with turn(user) as context:
        decision = _store(context, draft_answer(context, given), given.question)
        Skip.objects.filter(question=given.question.key).delete()
        if given.question.kind == QuestionKind.REPORT:
            Report.objects.filter(pk=int(given.question.other)).update(decision=decision)
        return decision


def tick_off(user: User, parent: str, facet: Facet, correct: Sequence[str], wrong: Sequence[str]) -> Ticked:
    """Answer for many children of one parent; one that is refused does not hold up the rest.

    Links to a single parent cannot make a cycle together that none makes alone, so one tree serves every check.
    """
    verdicts = dict.fromkeys(wrong, Verdict.RELATED) | dict.fromkeys(correct, Verdict.CORRECT)
    ticked = Ticked([], [])
    with turn(user) as context:
        rights.require_own(context, context.concept(parent), facet)
        for child, verdict in verdicts.items():
            question = Question(QuestionKind.RELATION, child, parent, facet)
            try:
                decision = draft_answer(context, Answer(question, verdict))
                if all(decision.term != earlier.term for earlier in ticked.decisions):
                    ticked.decisions.append(_store(context, decision, question))
            except Refused as refusal:
                ticked.refusals.append(refusal)
    return ticked


def edit(user: User, wanted: TreeEdit) -> Decision:
    with turn(user) as context:
        return _store(context, draft_edit(context, wanted))


def unfile(user: User, term: str, photo_ids: Sequence[int]) -> Decision:
    """Say that these photos do not belong under this concept."""
    return edit(user, TreeEdit(Verdict.UNFILE, term, photos=list(photo_ids)))


def draft_edit(context: Context, wanted: TreeEdit) -> Decision:
    if wanted.action == Verdict.ADD:
        parent = context.concept(wanted.term) if wanted.term else None
        return edits.add(context, wanted.label, parent, wanted.facet, wanted.category)
    concept = context.concept(wanted.term)
    _require_unchanged(context, wanted)
    match wanted:
        case TreeEdit(Verdict.MOVE):
            return edits.move(context, concept, context.concept(wanted.other), wanted.facet)
        case TreeEdit(Verdict.MERGE):
            return edits.merge(context, concept, context.concept(wanted.other))
        case TreeEdit(Verdict.DETACH, facet=Facet() as facet):
            return edits.detach(context, concept, facet)
        case TreeEdit(Verdict.SPLIT):
            return edits.split(context, concept, wanted.other)
        case TreeEdit(Verdict.RECATEGORISE, category=Category() as category):
            return edits.recategorise(context, concept, category)
        case TreeEdit(Verdict.RENAME):
            return edits.rename(context, concept, wanted.label)
        case TreeEdit(Verdict.HIDE):
            return edits.hide(context, concept)
        case TreeEdit(Verdict.UNFILE):
            return photos.unfile(context, concept, wanted.photos)
    raise ValueError(f"not an edit: {wanted}")


def _require_unchanged(context: Context, wanted: TreeEdit) -> None:
    """Of two people who edit a concept from the same page, the second is told. So is one whose target is no more."""
    if wanted.seen is None:
        return
    concept = context.concept(wanted.term)
    changes = [(concept, max(context.said_of(concept, *_CHANGES_TO_A_CONCEPT), default=0))]
    if wanted.action in (Verdict.MOVE, Verdict.MERGE):
        changes.append((context.concept(wanted.other), context.merged_by(wanted.other) or 0))
    for changed, newest in changes:
        if newest > wanted.seen:
            reason = because("{concept} has changed since you looked.", concept=changed.label)
            raise Objection(reason, newest).refusal(context, AlreadyDecided)


def _store(context: Context, decision: Decision, question: Question | None = None) -> Decision:
    decision.by = context.user
    if question:
        scored = context.questions.find(question)
        decision.question, decision.confidence = question.key, scored.confidence if scored else None
    decision.save()
    for ruling in decision.ruling_list:
        if ruling.action == Action.SPLIT and ruling.other in context.catalogue.terms(ruling.term):
            rights.hand_over(ruling.term, ruling.other)
    return decision
