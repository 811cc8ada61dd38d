"""Taking decisions back, without leaving the others in contradiction."""

from collections.abc import Collection, Iterator

from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from moderation import rights
from moderation.context import Context, named_by
from moderation.deciding import turn
from moderation.names import summary_of
from moderation.refusals import AlreadyDecided, Entangled, NotAllowed, Refused, Unknown
from pipeline.core.rulings import Action, Ruling
from pipeline.index.catalogue import Catalogue
from pipeline.models import Decision, Report, User

NAMED_IN_REFUSAL = 3


def undo(user: User, decisions: Collection[int] = (), *, person: str = "", cascade: bool = False) -> list[Decision]:
    """Undo these decisions, or all of one person's.

    With `cascade`, those that could not stand without them go too; otherwise they are the reason for a refusal.
    """
    with turn(user) as context:
        undone = _made_by(context, person) if person else _numbered(context, decisions)
        while resting := _resting_on(context, {decision.pk for decision in undone}):
            if not all(context.may_read(decision) and may_undo(context, decision) for decision in resting):
                raise Refused(_("Decisions outside your reach rest on this. Ask an admin to undo it."))
            if not cascade:
                raise _entangled(resting)
            undone += resting
        _mark(user, undone)
        return undone


def may_undo(context: Context, decision: Decision) -> bool:
    """A rejection takes its subject out of the branch, so there it is the parent that counts."""
    if decision.by_id == context.user.pk or not context.branches:
        return True
    facet = next((ruling.facet for ruling in decision.ruling_list if ruling.other and ruling.facet), None)
    parents = {ruling.other for ruling in decision.ruling_list if ruling.other and ruling.facet}
    return any(rights.may_change(context, term, facet) for term in parents or named_by(decision))


def may_undo_all(user: User, person: str) -> bool:
    return user.is_admin or user.get_username() == person


def _numbered(context: Context, numbers: Collection[int]) -> list[Decision]:
    decisions = list(filter(context.may_read, Decision.objects.filter(pk__in=numbers).order_by("pk")))
    if len(decisions) < len(set(numbers)):
        raise Unknown(_("There is no such decision."))
    standing = [decision for decision in decisions if not decision.undone_at]
    if not standing:
        raise AlreadyDecided(_("That has been undone already."))
    if not all(may_undo(context, decision) for decision in standing):
        raise NotAllowed(_("That decision is outside the branches that you moderate."))
    return standing


def _made_by(context: Context, person: str) -> list[Decision]:
    if not may_undo_all(context.user, person):
        raise NotAllowed(_("Only an admin can undo all of another person's decisions."))
    decisions = list(filter(context.may_read, Decision.objects.standing().filter(by__username=person)))
    if not decisions:
        raise Unknown(_("That person has no standing decisions."))
    return decisions


def _resting_on(context: Context, gone: set[int]) -> list[Decision]:
    """The standing decisions that would be overruled without these, or would come to speak of another concept."""
    before, after = context.catalogue, context.supposing(context.decisions.rulings(without=gone))
    others = {number: rulings for number, rulings in context.decisions.by_number.items() if number not in gone}
    # An undo changes nothing but the branches that the undone decisions name, so only rulings on those can be upset.
    named = {term for n in gone for ruling in context.decisions.by_number[n] for term in (ruling.term, ruling.other)}
    touched = {term for one in named for view in (before, after) for term in view.branch_terms(one).to_pylist()} | named
    broken = {
        number
        for number, ruling in context.decisions.naming(touched)
        if number in others and _holds(ruling, before) and not _holds(ruling, after)
    }
    return list(Decision.objects.filter(pk__in=broken.union(_on_split_off(context, gone)) - gone).order_by("pk"))


def _on_split_off(context: Context, gone: set[int]) -> Iterator[int]:
    """What was decided of a spelling while it stood alone would be taken for the whole concept once it is back."""
    for number in gone:
        for ruling in context.decisions.by_number[number]:
            if ruling.action == Action.SPLIT and not Decision.objects.get(pk=number).question:
                yield from (later for later, _ruling in context.decisions.naming([ruling.term]) if later > number)


def _mark(user: User, decisions: list[Decision]) -> None:
    now = timezone.now()
    for decision in decisions:
        decision.undone_at, decision.undone_by = now, user
    Decision.objects.bulk_update(decisions, ["undone_at", "undone_by"], batch_size=500)
    Report.objects.filter(decision__undone_at__isnull=False).update(decision=None)


def _holds(ruling: Ruling, catalogue: Catalogue) -> bool:
    """Whether the trees are as the ruling says. Only rulings that join two concepts can be upset by others."""
    concept, other = catalogue.concept(ruling.term), catalogue.concept(ruling.other)
    match ruling.action:
        case Action.APPROVE:
            return bool(concept and other) and catalogue.is_under(ruling.term, ruling.other, ruling.facet)
        case Action.REJECT:
            return concept == other or not catalogue.is_under(ruling.term, ruling.other)
        case Action.MERGE:
            return concept is not None and concept == other
        case _:
            return True


def _entangled(broken: list[Decision]) -> Entangled:
    message = ngettext(
        "{count} other decision could not stand without this: {decisions}.",
        "{count} other decisions could not stand without this: {decisions}.",
        len(broken),
    )
    named = [f"{summary_of(decision)} ({decision.by})" for decision in broken[:NAMED_IN_REFUSAL]]
    listed = "; ".join(named + ["…"] * (len(broken) > NAMED_IN_REFUSAL))
    return Entangled(message.format(count=len(broken), decisions=listed), [decision.pk for decision in broken])
