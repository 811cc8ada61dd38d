"""What an edit would do to the photos, worked out before it is made."""

from msgspec import Struct

from moderation.context import Context
from moderation.deciding import draft_edit
from moderation.inputs import TreeEdit
from moderation.names import summary_of
from moderation.verdicts import Verdict
from pipeline.core.categories import Facet

MANY_PHOTOS = 100  # the editor asks before it moves so many


class Resized(Struct, frozen=True):
    label: str
    before: int
    after: int


class Effect(Struct, frozen=True):
    summary: str
    photos: int  # that it moves
    branches: list[Resized]  # those whose number of photos changes, the largest change first


def effect_of(context: Context, wanted: TreeEdit) -> Effect:
    """Raises `Refused` as the edit itself would."""
    decision = draft_edit(context, wanted)
    if wanted.action in (Verdict.ADD, Verdict.RENAME, Verdict.HIDE):
        return Effect(summary_of(decision), 0, [])
    before, after = context.catalogue, context.supposing(context.decisions.rulings() + decision.ruling_list)
    # What moves is the concept, but for a split, where it is the spelling.
    moving, view = (
        (wanted.other, after) if wanted.action == Verdict.SPLIT else (context.concept(wanted.term).id, before)
    )
    lines = [[node for facet in Facet for node in catalogue.lineage(moving, facet)] for catalogue in (before, after)]
    sizes = {node.id: Resized(node.label, before.size(node.id), after.size(node.id)) for line in lines for node in line}
    if wanted.action != Verdict.UNFILE:
        sizes.pop(moving, None)
    if wanted.action == Verdict.SPLIT:
        whole, stays = context.concept(wanted.term), decision.ruling_list[0].other
        sizes[whole.id] = Resized(whole.label, before.size(stays), after.size(stays))
    resized = sorted(
        (one for one in sizes.values() if one.before != one.after), key=lambda one: -abs(one.after - one.before)
    )
    if wanted.action == Verdict.UNFILE:
        return Effect(summary_of(decision), len(before.among(moving, wanted.photos)), resized)
    unmoved = [(node.id, node.facets) for node in lines[0]] == [(node.id, node.facets) for node in lines[1]]
    return Effect(summary_of(decision), 0 if unmoved and not resized else view.size(moving), resized)
