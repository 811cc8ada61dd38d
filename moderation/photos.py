"""Deciding which photos belong under a concept."""

from collections.abc import Collection

from moderation import rights
from moderation.checks import Objection
from moderation.context import Context
from moderation.drafting import draft, spellings
from moderation.inputs import MOST_PHOTOS
from moderation.refusals import AlreadyDecided
from moderation.verdicts import Verdict
from pipeline.core.questions import DOUBTFUL
from pipeline.core.reasons import because, because_of_count
from pipeline.core.rulings import Action, Ruling
from pipeline.index.results import Node
from pipeline.models import Decision


def unchecked(context: Context, concept: Node, below: float = DOUBTFUL) -> dict[int, float]:
    """The scores of its photos that no moderator has confirmed there, by key, the least sure first."""
    confirmed = _confirmed(context, concept)
    scores = context.catalogue.least_sure(concept.id, below, MOST_PHOTOS + len(confirmed))
    found = [(key, score) for key, score in scores.items() if key not in confirmed]
    return dict(found[:MOST_PHOTOS])


def check(context: Context, concept: Node, photos: Collection[int], wrong: Collection[int]) -> Decision:
    """Of a screenful, take out the wrong ones and confirm the rest. The first to judge a photo wins."""
    rights.require_own(context, concept)
    confirmed = _confirmed(context, concept)
    still_open = [key for key in context.catalogue.among(concept.id, [*photos, *wrong]) if key not in confirmed]
    if not still_open:
        raise _nothing_left(context, concept)
    out, kept = ([key for key in still_open if (key in wrong) == is_wrong] for is_wrong in (True, False))
    rulings = _unfilings(context, concept, out)
    if kept:
        rulings.append(Ruling(Action.CONFIRM, concept.id, photos=tuple(kept)))
    summary = because_of_count(
        "Checked {count:,} photo under {concept}, and took out {wrong:,}",
        "Checked {count:,} photos under {concept}, and took out {wrong:,}",
        count=len(still_open),
        concept=concept.label,
        wrong=len(out),
    )
    return draft(Verdict.CHECKED, concept.id, summary, rulings)


def unfile(context: Context, concept: Node, photos: Collection[int]) -> Decision:
    rights.require_own(context, concept)
    if not (out := context.catalogue.among(concept.id, photos)):
        raise _nothing_left(context, concept)
    summary = because_of_count(
        "Took {count:,} photo out of {concept}",
        "Took {count:,} photos out of {concept}",
        count=len(out),
        concept=concept.label,
    )
    return draft(Verdict.UNFILE, concept.id, summary, _unfilings(context, concept, out))


def _unfilings(context: Context, concept: Node, photos: list[int]) -> list[Ruling]:
    return [Ruling(Action.UNFILE, term, photos=tuple(photos)) for term in spellings(context, concept) if photos]


def _confirmed(context: Context, concept: Node) -> set[int]:
    rulings = context.decisions.naming(context.catalogue.terms(concept.id))
    return {photo for _number, ruling in rulings if ruling.action == Action.CONFIRM for photo in ruling.photos}


def _nothing_left(context: Context, concept: Node) -> Exception:
    newest = next(reversed(context.said_of(concept, Action.UNFILE, Action.CONFIRM)), None)
    reason = because("None of these photos is waiting under {concept}.", concept=concept.label)
    return Objection(reason, newest).refusal(context, AlreadyDecided)
