"""Taking decisions back, without leaving the others in contradiction."""

from collections.abc import Collection

from django.utils import timezone

from moderation.context import Context, named_by
from moderation.deciding import turn
from moderation.refusals import AlreadyDecided, Entangled, NotAllowed, Refused, Unknown
from pipeline.core.rulings import Action, Ruling
from pipeline.index.catalogue import Catalogue
from pipeline.index.tree import Tree
from pipeline.library.serving import current_rulings
from pipeline.models import Decision, Report, User

NAMED_IN_REFUSAL = 3


def undo(user: User, decisions: Collection[int] = (), *, person: str = "", cascade: bool = False) -> list[Decision]:
    """Undo these decisions, or all of one person's.

    With `cascade`, those that could not stand without them go too; otherwise they are the reason for a refusal.
    """
    with turn(user) as context:
        return _undo(context, _made_by(context, person) if person else _numbered(context, decisions), cascade)


def may_undo(context: Context, decision: Decision) -> bool:
    """A rejection takes its subject out of the branch, so there it is the parent that counts."""
    if decision.by_id == context.user.pk or not context.branches:
        return True
    return any(map(context.may_change, named_by(decision)))


def may_undo_all(user: User, person: str) -> bool:
    return user.is_admin or user.get_username() == person


def _numbered(context: Context, numbers: Collection[int]) -> list[Decision]:
    decisions = list(filter(context.may_read, Decision.objects.filter(pk__in=numbers).order_by("pk")))
    if len(decisions) < len(set(numbers)):
        raise Unknown("There is no such decision.")
    standing = [decision for decision in decisions if not decision.undone_at]
    if not standing:
        raise AlreadyDecided("That has been undone already.")
    if not all(may_undo(context, decision) for decision in standing):
        raise NotAllowed("That decision is outside the branches that you moderate.")
    return standing


def _made_by(context: Context, person: str) -> list[Decision]:
    if not may_undo_all(context.user, person):
        raise NotAllowed("Only an admin can undo all of another person's decisions.")
    decisions = list(filter(context.may_read, Decision.objects.standing().filter(by__username=person)))
    if not decisions:
        raise Unknown("That person has no standing decisions.")
    return decisions


def _undo(context: Context, decisions: list[Decision], cascade: bool) -> list[Decision]:
    holding = [entry for entry in context.decisions.entries if _holds(entry.ruling, context.catalogue)]
    undone: list[Decision] = []
    while decisions:
        _mark(context.user, decisions)
        undone += decisions
        gone = {decision.pk for decision in undone}
        after = Tree(context.served.snapshot, current_rulings(), context.served.site.approved_only).catalogue(
            context.user.is_admin
        )
        broken = {entry.decision for entry in holding if entry.decision not in gone and not _holds(entry.ruling, after)}
        decisions = list(Decision.objects.standing().filter(pk__in=broken))
        if not all(context.may_read(decision) and may_undo(context, decision) for decision in decisions):
            raise Refused("Decisions outside your reach rest on this. Ask an admin to undo it.")
        if decisions and not cascade:
            raise _entangled(decisions)
    return undone


def _mark(user: User, decisions: list[Decision]) -> None:
    now = timezone.now()
    for decision in decisions:
        decision.undone_at, decision.undone_by = now, user
    Decision.objects.filter(pk__in=[decision.pk for decision in decisions]).update(undone_at=now, undone_by=user)
    Report.objects.filter(decision__undone_at__isnull=False).update(decision=None)


def _holds(ruling: Ruling, catalogue: Catalogue) -> bool:
    """Whether the trees are as the ruling says. Only rulings that join two concepts can be upset by others."""
    concept, other = catalogue.concept(ruling.term), catalogue.concept(ruling.other)
    match ruling.action:
        case Action.APPROVE:
            return bool(concept and other) and catalogue.is_under(ruling.term, ruling.other, ruling.facet)
        case Action.REJECT:
            return concept == other or not catalogue.is_under(ruling.term, ruling.other, ruling.facet)
        case Action.MERGE:
            return concept is not None and concept == other
        case _:
            return True


def _entangled(broken: list[Decision]) -> Entangled:
    named = "; ".join(f"{decision.summary} ({decision.by})" for decision in broken[:NAMED_IN_REFUSAL])
    more = f"; and {len(broken) - NAMED_IN_REFUSAL} more" if len(broken) > NAMED_IN_REFUSAL else ""
    return Entangled(f"Other decisions could not stand without this: {named}{more}.", [found.pk for found in broken])
