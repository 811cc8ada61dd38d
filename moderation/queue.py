"""The open questions, the most valuable first."""

from collections.abc import Collection, Iterator
from datetime import timedelta
from functools import lru_cache
from itertools import chain, islice
from zlib import crc32

import numpy as np
import pyarrow as pa
from django.utils import timezone
from msgspec import Struct
from numpy.typing import NDArray

from moderation import checks
from moderation.answers import is_theirs
from moderation.context import Context
from moderation.decision_cache import DecisionCache
from moderation.proposals import Proposals, proposals_of
from moderation.questions import Proposal, Question
from pipeline.core.categories import Facet
from pipeline.core.rulings import Action
from pipeline.core.terms import normalise
from pipeline.index.doubts import QuestionKind
from pipeline.index.results import Node
from pipeline.models import Decision, Report

AT_WORK_FOR = timedelta(minutes=3)
BEST_FEW = 16
COUNTED_EXACTLY = 2000


class Scope(Struct, frozen=True):
    """A moderator's filters."""

    kind: QuestionKind | None = None
    facet: Facet | None = None
    branch: str = ""
    parent: str = ""
    text: str = ""


def questions(context: Context, scope: Scope) -> Iterator[Proposal]:
    """Visitors' reports come first: someone saw a mistake, and took the trouble to say so."""
    skipped = set(context.user.skips.values_list("question", flat=True))
    every = chain(_reports(context, scope), doubts(context, scope))
    return (proposal for proposal in every if proposal.question.key not in skipped)


def deal(
    context: Context, scope: Scope, count: int, held: Collection[str] = (), run: QuestionKind = QuestionKind.RELATION
) -> list[Proposal]:
    """The next questions for someone who has those on the `held` terms loaded already.

    No two are about one concept, since the answer to the first would put the second out of date. Among the best few,
    moderators who are at work together each start with their own share, so that they seldom meet on one; and a `run`
    of one kind goes on while it can, because changing keys at every card is slow.
    """
    recent = Decision.objects.filter(at__gte=timezone.now() - AT_WORK_FOR).values_list("by", flat=True).distinct()
    team = sorted({context.user.pk, *recent})

    def later(proposal: Proposal) -> tuple[bool, ...]:
        question = proposal.question
        anothers = team[crc32(question.term.encode()) % len(team)] != context.user.pk
        return question.kind != QuestionKind.REPORT, anothers, question.kind != run

    best = islice(_one_a_concept(questions(context, scope), set(held)), BEST_FEW * len(team))
    return sorted(best, key=later)[:count]


def skip(context: Context, question: Question) -> None:
    context.concept(question.term)
    if not context.user.skips.filter(question=question.key).exists():
        context.user.skips.create(question=question.key)


def doubts(context: Context, scope: Scope) -> Iterator[Proposal]:
    """The model's questions. The order is worked out once a snapshot, and only those at its head are looked into."""
    proposals = proposals_of(context.served)
    order = _order(context, proposals)
    closed = _closed(proposals, context.decisions)
    for number in order[(_within(context, proposals, scope) & ~closed)[order]]:
        proposal = proposals[number]
        if is_open(context, proposal.question):
            yield proposal
        elif (concepts := _concepts(context, proposal.question)) and checks.settled(
            context, proposal.question, concepts
        ):
            closed[number] = True


def is_open(context: Context, question: Question) -> bool:
    """Whether one of the model's questions is still there for this moderator to answer."""
    concepts = _concepts(context, question)
    if not concepts or checks.settled(context, question, concepts):
        return False
    return is_theirs(context, question) and _is_live(context, question, concepts)


def _concepts(context: Context, question: Question) -> list[Node]:
    """All of them, or none if any is unknown."""
    concepts = [concept for term in question.terms if (concept := context.catalogue.concept(term))]
    return concepts if len(concepts) == len(question.terms) else []


def _is_live(context: Context, question: Question, concepts: list[Node]) -> bool:
    """Other decisions can leave a question with nothing to decide, for as long as they stand."""
    # A concept that was merged away has taken another's place, and the case made for its own no longer applies.
    merged_away = concepts[0].id != question.term
    if merged_away or question.kind == QuestionKind.CATEGORY:
        return not merged_away
    concept, other = concepts
    if not (concept.offered and other.offered):
        return False
    if question.facet:
        left_facet = question.facet not in other.facets and context.said_of(other, Action.CATEGORISE)
        return not (left_facet or checks.against_approving(context, concept, other, question.facet))
    return not checks.against_merging(context, concept, other)


def _order(context: Context, proposals: Proposals) -> NDArray[np.intp]:
    """By worth: the photos that an answer affects, times the probability that they are wrongly placed."""
    orders, view = _orders(proposals), (context.user.is_admin, context.served.site.approved_only)
    if view not in orders:
        terms, doubt = proposals.table["term"], proposals.doubt(context.served.site.approved_only)
        photos = np.concatenate([[], *(context.catalogue.sizes(chunk.to_pylist()) for chunk in terms.chunks)])
        # Those sizes are upper bounds. Exact ones cost more, and matter only at the head of the queue.
        head = np.argsort(-photos * doubt)[:COUNTED_EXACTLY]
        photos[head] = [context.catalogue.size(term) for term in terms.take(head).to_pylist()]
        order = np.lexsort((-photos, -photos * doubt))
        orders[view] = order[photos[order] > 0]
    return orders[view]


@lru_cache(maxsize=1)
def _orders(proposals: Proposals) -> dict[tuple[bool, bool], NDArray[np.intp]]:
    return {}


@lru_cache(maxsize=1)
def _closed(proposals: Proposals, decisions: DecisionCache) -> NDArray[np.bool_]:
    """The rows found to be settled, which stay so until an undo starts a new cache."""
    return np.zeros(len(proposals), bool)


def _within(context: Context, proposals: Proposals, scope: Scope) -> NDArray[np.bool_]:
    wanted = np.ones(len(proposals), bool)
    for column, value in (("kind", scope.kind), ("facet", scope.facet)):
        if value:
            wanted &= proposals.having(column, [value])
    if scope.parent:
        wanted &= proposals.having("other", context.catalogue.terms(scope.parent))
    if scope.text:
        wanted &= proposals.mentioning(scope.text)
    for branches in filter(None, ([scope.branch] if scope.branch else [], context.branches)):
        terms = pa.concat_arrays([context.catalogue.branch_terms(branch) for branch in branches])
        alone = proposals.having("kind", [QuestionKind.CATEGORY])
        wanted &= proposals.having("other", terms) | (alone & proposals.having("term", terms))
    return wanted


def _reports(context: Context, scope: Scope) -> Iterator[Proposal]:
    if scope.kind not in (None, QuestionKind.REPORT):
        return
    for report in Report.objects.filter(decision=None).order_by("pk"):
        concept = context.catalogue.concept(report.term)
        if (
            concept
            and context.may_change(concept.id)
            and (not scope.facet or scope.facet in concept.facets)
            and (not scope.branch or context.catalogue.is_under(concept.id, scope.branch))
            and normalise(scope.text) in normalise(f"{concept.label} {report.text}")
        ):
            yield report_proposal(report)


def report_proposal(report: Report) -> Proposal:
    return Proposal(Question(QuestionKind.REPORT, report.term, str(report.pk)), reasons=(report.text,))


def _one_a_concept(proposals: Iterator[Proposal], taken: set[str]) -> Iterator[Proposal]:
    for proposal in proposals:
        if taken.isdisjoint(proposal.question.terms):
            taken.add(proposal.question.term)
            yield proposal
