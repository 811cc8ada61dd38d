"""The open questions, the most valuable first."""

from collections.abc import Collection, Iterator
from datetime import timedelta
from functools import lru_cache
from itertools import chain, islice
from zlib import crc32

import numpy as np
import pyarrow as pa
from django.utils import timezone

from moderation import checks, photos, rights
from moderation.context import Context
from moderation.inputs import Scope
from moderation.worth import queue_order
from pipeline.core.questions import Question, QuestionKind, ScoredQuestion
from pipeline.core.rulings import Action
from pipeline.core.terms import normalise
from pipeline.index.questions import QuestionTable
from pipeline.index.results import Node
from pipeline.index.storage import Array
from pipeline.models import Decision, Report

AT_WORK_FOR = timedelta(minutes=3)
BEST_FEW = 16


def questions(context: Context, scope: Scope) -> Iterator[ScoredQuestion]:
    """Visitors' reports come first: someone saw a mistake, and took the trouble to say so."""
    skipped = set(context.user.skips.values_list("question", flat=True))
    every = chain(_reports(context, scope), models_questions(context, scope))
    return (scored for scored in every if scored.question.key not in skipped)


def deal(
    context: Context, scope: Scope, count: int, held: Collection[str] = (), run: QuestionKind | None = None
) -> list[ScoredQuestion]:
    """The next questions for someone who has those on the `held` terms loaded already.

    No two are about one concept, since the answer to the first would put the second out of date. Among the best few,
    moderators who are at work together each start with their own share, so that they seldom meet on one; and a `run`
    of one kind goes on while it can, because changing keys at every card is slow.
    """
    recent = Decision.objects.filter(at__gte=timezone.now() - AT_WORK_FOR).values_list("by", flat=True).distinct()
    team = sorted({context.user.pk, *recent})

    def later(scored: ScoredQuestion) -> tuple[bool, ...]:
        question = scored.question
        anothers = team[crc32(question.term.encode()) % len(team)] != context.user.pk
        return question.kind != QuestionKind.REPORT, anothers, question.kind != (run or QuestionKind.RELATION)

    best = islice(_one_a_concept(questions(context, scope), set(held)), BEST_FEW * len(team))
    return sorted(best, key=later)[:count]


def skip(context: Context, question: Question) -> None:
    context.concept(question.term)
    if not context.user.skips.filter(question=question.key).exists():
        context.user.skips.create(question=question.key)


def models_questions(context: Context, scope: Scope) -> Iterator[ScoredQuestion]:
    """Only those at the head of the order are looked into."""
    table, order = context.questions, queue_order(context)
    # An undo may open any of them again. Until one comes, a settled question stays settled.
    closed = _closed(table, context.decisions.undos)
    for number in order.best_first(context, _within(context, table, scope) & ~closed):
        scored = table[number]
        if scored.question.kind == QuestionKind.SENSE:
            order.recount(number)  # its answer leaves it open for the next screenful, which is worth less
        if is_open(context, scored):
            yield scored
        elif (concepts := _concepts(context, scored.question)) and checks.settled(context, scored.question, concepts):
            closed[number] = True


def is_open(context: Context, scored: ScoredQuestion) -> bool:
    """Whether one of the model's questions is still there for this moderator to answer."""
    concepts = _concepts(context, scored.question)
    if not concepts or checks.settled(context, scored.question, concepts):
        return False
    return rights.may_answer(context, scored.question, concepts) and _is_live(context, scored, concepts)


def open_reports(context: Context, concept: Node) -> list[Report]:
    return list(Report.objects.filter(decision=None, term__in=context.catalogue.terms(concept.id)).order_by("pk"))


def question_of(report: Report) -> ScoredQuestion:
    return ScoredQuestion(Question(QuestionKind.REPORT, report.term, str(report.pk)), reasons=(report.text,))


def _concepts(context: Context, question: Question) -> list[Node]:
    """All of them, or none if any is unknown."""
    concepts = [concept for term in question.terms if (concept := context.catalogue.concept(term))]
    return concepts if len(concepts) == len(question.terms) else []


def _is_live(context: Context, scored: ScoredQuestion, concepts: list[Node]) -> bool:
    """Other decisions can leave a question with nothing to decide, for as long as they stand."""
    question, concept, other = scored.question, concepts[0], concepts[-1]
    if question.kind == QuestionKind.MERGE and scored.in_force:
        return concept == other and concept.offered
    if concept.id != question.term:
        return False  # an imported synonym has taken its place
    if question.kind == QuestionKind.CATEGORY:
        return True
    if not (concept.offered and other.offered):
        return False
    if question.kind == QuestionKind.SENSE:
        return bool(photos.unchecked(context, concept))
    if question.facet:
        left = any(question.facet not in end.facets and context.said_of(end, Action.CATEGORISE) for end in concepts)
        return not (left or checks.against_approving(context, concept, other, question.facet))
    return not checks.against_merging(context, concept, other)


@lru_cache(maxsize=1)
def _closed(table: QuestionTable, undos: int) -> Array:
    return np.zeros(len(table), bool)


def _within(context: Context, table: QuestionTable, scope: Scope) -> Array:
    wanted = np.ones(len(table), bool)
    for column, value in (("kind", scope.kind), ("facet", scope.facet)):
        if value:
            wanted &= table.having(column, [value])
    if scope.parent:
        wanted &= table.having("other", context.catalogue.terms(scope.parent))
    if scope.text:
        wanted &= table.mentioning(scope.text)
    for branches in filter(None, ([scope.branch] if scope.branch else [], context.branches)):
        terms = pa.concat_arrays([context.catalogue.branch_terms(branch) for branch in branches])
        wanted &= table.having("other", terms) | (table.having("other", [""]) & table.having("term", terms))
    return wanted


def _reports(context: Context, scope: Scope) -> Iterator[ScoredQuestion]:
    if scope.kind not in (None, QuestionKind.REPORT):
        return
    for report in Report.objects.filter(decision=None).order_by("pk"):
        concept = context.catalogue.concept(report.term)
        if (
            concept
            and rights.may_change(context, concept.id)
            and (not scope.facet or scope.facet in concept.facets)
            and (not scope.branch or context.catalogue.is_under(concept.id, scope.branch))
            and normalise(scope.text) in normalise(f"{concept.label} {report.text}")
        ):
            yield question_of(report)


def _one_a_concept(found: Iterator[ScoredQuestion], taken: set[str]) -> Iterator[ScoredQuestion]:
    for scored in found:
        if taken.isdisjoint(scored.question.terms):
            taken.add(scored.question.term)
            yield scored
