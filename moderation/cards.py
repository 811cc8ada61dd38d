"""A question with its evidence, counted live over the photos that this moderator may see."""

from msgspec import Struct

from moderation.answers import report_behind
from moderation.context import Context
from moderation.proposals import proposals_of
from moderation.questions import ANSWERS, Proposal, Question, Verdict
from moderation.queue import is_open, report_proposal
from moderation.trees import Place, place_of, places_of
from pipeline.core.categories import Category
from pipeline.index.doubts import QuestionKind
from pipeline.index.filters import Filter, Not, Only
from pipeline.index.results import Node, Order, Tally

SAMPLES = 6
SPELLINGS = 4
RIVALS = 3


class Evidence(Struct, frozen=True):
    photos: int
    owners: int
    samples: list[int]  # the keys of a few of the photos, from different owners


class Side(Struct, frozen=True):
    """One of the concepts that a question is about."""

    concept: Node
    spellings: list[Tally]
    places: list[Place]
    own: Evidence  # its own photos, without its descendants'
    share: float | None  # of those, the part that has the other concept as well


class Rival(Struct, frozen=True):
    """Another parent that the model proposes for the same child."""

    parent: Node
    confidence: float


class Card(Struct, frozen=True):
    question: Question
    verdicts: tuple[Verdict, ...]
    confidence: float | None
    reasons: tuple[str, ...]
    category: Category | None
    affected: int  # the subject's photos, with its descendants'
    subject: Side
    other: Side | None = None
    both: Evidence | None = None
    alone: Evidence | None = None  # the subject without the other
    proposed: Place | None = None  # where a relation puts the subject
    shown: bool = False  # the relation or the category is in force now
    rivals: list[Rival] = []


def card_of(context: Context, proposal: Proposal) -> Card:
    question = proposal.question
    concept, *others = (context.concept(term) for term in question.terms)
    case = (question, ANSWERS[question.kind], proposal.confidence, proposal.reasons, proposal.category)
    affected = context.catalogue.size(concept.id)
    if not others:
        shown = proposal.category is not None and proposal.category == concept.category
        return Card(*case, affected, _side(context, concept, None, SAMPLES), shown=shown)
    [other] = others
    both = evidence(context, Only(concept.id), Only(other.id))
    return Card(
        *case,
        affected,
        _side(context, concept, both, 0),
        _side(context, other, both, SAMPLES if question.kind == QuestionKind.MERGE and not both.photos else 0),
        both,
        evidence(context, Only(concept.id), Not(Only(other.id))),
        place_of(context, other, question.facet, including=True) if question.facet else None,
        bool(question.facet and context.catalogue.parent(concept.id, question.facet) == other),
        _rivals(context, question, other) if question.facet else [],
    )


def proposal_for(context: Context, question: Question) -> Proposal | None:
    """The proposal behind a question that comes back, if it is still open."""
    if not all(map(context.catalogue.concept, question.terms)):
        return None
    if question.kind == QuestionKind.REPORT:
        return report_proposal(report_behind(context, question))
    return proposals_of(context.served).find(question) if is_open(context, question) else None


def evidence(context: Context, *filters: Filter, samples: int = SAMPLES) -> Evidence:
    selection = context.catalogue.select(filters)
    shown = selection.page(Order.RELEVANCE, size=samples).ids if samples else []
    return Evidence(selection.count, selection.owner_count(), shown)


def _rivals(context: Context, question: Question, proposed: Node) -> list[Rival]:
    rivals = {
        context.concept(proposal.question.other): proposal.confidence or 0
        for proposal in proposals_of(context.served).about(question.term)
        if proposal.question.facet == question.facet and is_open(context, proposal.question)
    }
    rivals.pop(proposed, None)
    return [Rival(*rival) for rival in sorted(rivals.items(), key=lambda rival: -rival[1])[:RIVALS]]


def _side(context: Context, concept: Node, both: Evidence | None, samples: int) -> Side:
    own = evidence(context, Only(concept.id), samples=samples)
    share = both.photos / own.photos if both and own.photos else None
    return Side(concept, context.catalogue.spellings(concept.id)[:SPELLINGS], places_of(context, concept), own, share)
