"""Checking and storing decisions, one moderator at a time."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

import msgspec
from msgspec import Struct

from moderation import edits
from moderation.answers import Answer, draft_answer
from moderation.checks import Objection
from moderation.context import Context
from moderation.edits import Draft
from moderation.proposals import proposals_of
from moderation.questions import Question, Verdict
from moderation.refusals import AlreadyDecided, NotAllowed, Refused
from pipeline.core.categories import Category, Facet
from pipeline.core.rulings import Action
from pipeline.index.doubts import QuestionKind
from pipeline.index.results import Node
from pipeline.library import serving
from pipeline.models import Decision, Report, SiteSettings, Skip, User


class Edit(Struct, frozen=True):
    action: Verdict
    term: str = ""  # the concept to change; with `add`, the new heading's parent
    other: str = ""  # the new parent, the concept to merge into, or the term to split off
    facet: Facet | None = None
    category: Category | None = None
    label: str = ""
    seen: int | None = None  # the newest decision that the editor knew of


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
        context.require_own(context.concept(parent))
        for child, verdict in verdicts.items():
            question = Question(QuestionKind.RELATION, child, parent, facet)
            try:
                draft = draft_answer(context, Answer(question, verdict))
                if all(draft.term != decision.term for decision in ticked.decisions):
                    ticked.decisions.append(_store(context, draft, question))
            except Refused as refusal:
                ticked.refusals.append(refusal)
    return ticked


def edit(user: User, wanted: Edit) -> Decision:
    with turn(user) as context:
        if wanted.action == Verdict.ADD:
            return _store(context, _draft_heading(context, wanted))
        concept = context.concept(wanted.term)
        _require_unchanged(context, concept, wanted.seen)
        context.require_own(concept)
        return _store(context, _draft_edit(context, concept, wanted))


def _draft_heading(context: Context, wanted: Edit) -> Draft:
    parent = context.concept(wanted.term) if wanted.term else None
    if parent:
        context.require_own(parent)
    elif context.branches:
        raise NotAllowed("You can add headings only inside the branches that you moderate.")
    return edits.add(context, wanted.label, parent, wanted.facet, wanted.category)


def _draft_edit(context: Context, concept: Node, wanted: Edit) -> Draft:
    match wanted:
        case Edit(Verdict.MOVE | Verdict.MERGE):
            other = context.concept(wanted.other)
            context.require_own(other)
            if wanted.action == Verdict.MOVE:
                return edits.move(context, concept, other, wanted.facet)
            return edits.merge(context, concept, other)
        case Edit(Verdict.DETACH, facet=Facet() as facet):
            return edits.detach(context, concept, facet)
        case Edit(Verdict.SPLIT):
            return edits.split(context, concept, wanted.other)
        case Edit(Verdict.RECATEGORISE, category=Category() as category):
            return edits.recategorise(context, concept, category)
        case Edit(Verdict.RENAME):
            return edits.rename(concept, wanted.label)
        case Edit(Verdict.HIDE):
            return edits.hide(context, concept)
    raise ValueError(f"not an edit: {wanted}")


def _require_unchanged(context: Context, concept: Node, seen: int | None) -> None:
    """Of two people who edit a concept from the same page, the second is told."""
    newest = next(reversed(context.said_of(concept, *Action)), None)
    if seen is not None and newest and newest.decision > seen:
        raise Objection(f"{concept.label} has changed since you looked.", newest).refusal(context, AlreadyDecided)


def _store(context: Context, draft: Draft, question: Question | None = None) -> Decision:
    proposal = proposals_of(context.served).find(question) if question else None
    return Decision.objects.create(
        by=context.user,
        verdict=draft.verdict,
        term=draft.term,
        summary=draft.summary,
        rulings=msgspec.to_builtins(draft.rulings),
        question=question.key if question else "",
        confidence=proposal.confidence if proposal else None,
    )
