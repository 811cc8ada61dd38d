"""A question with its evidence, counted live over the photos that this moderator may see."""

from msgspec import Struct, structs

from moderation import photos, rights
from moderation.answers import report_behind
from moderation.context import Context
from moderation.queue import is_open, question_of
from moderation.trees import Ancestry, place_of, places_of
from moderation.verdicts import ANSWERS, Verdict
from pipeline.core.categories import Category
from pipeline.core.questions import SCREENFUL, Question, QuestionKind, ScoredQuestion
from pipeline.core.terms import tag_of
from pipeline.index.filters import Filter, Not, Only
from pipeline.index.results import Node, Order, Tally
from pipeline.index.selection import Selection
from pipeline.wording import worded

SAMPLES = 6
SPELLINGS = 4
RIVALS = 3


class PhotoSample(Struct, frozen=True):
    photos: int
    owners: int
    samples: list[int]  # the keys of a few of the photos, from different owners


class Side(Struct, frozen=True):
    """One of the concepts that a question is about."""

    concept: Node
    spellings: list[Tally]
    places: list[Ancestry]
    own: PhotoSample  # its own photos, without its descendants'
    share: float | None  # of those, the part that has the other concept as well
    photos: int  # with its descendants'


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
    affected: int  # the subject's photos, with its descendants'; or all its doubtful ones
    subject: Side
    other: Side | None = None
    both: PhotoSample | None = None
    alone: PhotoSample | None = None  # the subject without the other
    proposed: Ancestry | None = None  # where a relation puts the subject
    shown: bool = False  # the relation or the category is in force now
    rivals: list[Rival] = []
    photos: list[int] = []  # the keys of a screenful of doubtful ones, the least sure first


def card_of(context: Context, scored: ScoredQuestion) -> Card:
    question = scored.question
    concept, *others = (context.concept(term) for term in question.terms)
    reasons = tuple(map(worded, scored.reasons))
    case = (question, _verdicts(context, question, concept, others), scored.confidence, reasons, scored.category)
    affected = context.catalogue.size(concept.id)
    if question.kind == QuestionKind.SENSE:
        doubtful = list(photos.unchecked(context, concept))
        return Card(*case, len(doubtful), _side(context, concept, None, 0), shown=True, photos=doubtful[:SCREENFUL])
    if not others:
        shown = scored.category is not None and scored.category == concept.category
        return Card(*case, affected, _side(context, concept, None, SAMPLES), shown=shown)
    [other] = others
    if other == concept:
        return Card(*case, *_spelling_sides(context, question.term, concept), shown=True)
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
        _rivals(context, question, other) if question.facet and Verdict.MOVE in case[1] else [],
    )


def still_open(context: Context, question: Question) -> ScoredQuestion | None:
    """A question that comes back, with its case."""
    if not all(map(context.catalogue.concept, question.terms)):
        return None
    if question.kind == QuestionKind.REPORT:
        return question_of(report_behind(context, question))
    scored = context.questions.find(question)
    return scored if scored and is_open(context, scored) else None


def evidence(context: Context, *filters: Filter, samples: int = SAMPLES) -> PhotoSample:
    return _evidence_of(context.catalogue.select(filters), samples)


def _evidence_of(selection: Selection, samples: int) -> PhotoSample:
    shown = selection.page(Order.RELEVANCE, size=samples).ids if samples else []
    return PhotoSample(selection.count, selection.owner_count(), shown)


def _verdicts(context: Context, question: Question, concept: Node, others: list[Node]) -> tuple[Verdict, ...]:
    """Only those that are within the moderator's rights."""
    barred: set[Verdict] = set()
    if others and not rights.may_move(context, concept, question.facet):
        barred |= {Verdict.INVERTED, Verdict.SYNONYM, Verdict.MOVE, Verdict.HIDE}
    if others and (others == [concept] or not rights.may_move(context, others[0], question.facet)):
        barred.add(Verdict.INVERTED)
    return tuple(verdict for verdict in ANSWERS[question.kind] if verdict not in barred)


def _spelling_sides(context: Context, term: str, concept: Node) -> tuple[int, Side, Side]:
    """The model has merged them already, so the subject is one spelling of the other."""
    spelling = structs.replace(concept, id=term, label=tag_of(term) or term)
    own = _evidence_of(context.catalogue.filed_as(term), SAMPLES)
    return (
        own.photos,
        Side(spelling, [], places_of(context, concept), own, None, own.photos),
        _side(context, concept, None, SAMPLES),
    )


def _rivals(context: Context, question: Question, proposed: Node) -> list[Rival]:
    rivals = {
        context.concept(scored.question.other): scored.confidence or 0
        for scored in context.questions.about(question.term)
        if scored.question.facet == question.facet and is_open(context, scored)
    }
    rivals.pop(proposed, None)
    return [Rival(*rival) for rival in sorted(rivals.items(), key=lambda rival: -rival[1])[:RIVALS]]


def _side(context: Context, concept: Node, both: PhotoSample | None, samples: int) -> Side:
    own = evidence(context, Only(concept.id), samples=samples)
    share = both.photos / own.photos if both and own.photos else None
    spellings = context.catalogue.spellings(concept.id)[:SPELLINGS]
    return Side(concept, spellings, places_of(context, concept), own, share, context.catalogue.size(concept.id))
