"""Writing statements, and with them the photos that they make. Each call is one transaction and one `Change`."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager

from django.db import transaction
from msgspec.structs import replace

from pipeline.core.statements import Basis, Outcome, Outcomes, Statement
from pipeline.library import photo_rows, statement_rows
from pipeline.library.changes import record_change
from pipeline.library.edits import Edit
from pipeline.library.grouping import grouped
from pipeline.library.hierarchies import note_paths
from pipeline.library.merging import MergedPhoto, merged
from pipeline.library.neighbours import Neighbours
from pipeline.models import Change, SiteSettings, User
from pipeline.pictures.thumbnails import forget


@contextmanager
def writers_turn() -> Iterator[None]:
    """A transaction in which no one else changes photos."""
    with transaction.atomic():
        SiteSettings.objects.select_for_update().get_or_create(pk=1)
        yield


def add_alone(statements: Sequence[Statement]) -> Outcomes:
    """The quick way for new records that name no picture, and that no other statement can speak of."""
    photos = [MergedPhoto(statement.source, statement.record, statement.digest) for statement in statements]
    with writers_turn():
        ids = photo_rows.insert(photos)
        note_paths([], photos)
        record_change(ids, Change.Kind.IMPORT)
    return {Outcome.ADDED: ids}


def write(
    statements: Sequence[Statement],
    retracted: Collection[Statement] = (),
    regrouped: Iterable[int] = (),
    by: User | None = None,
) -> Outcomes:
    """Store statements in place of those at their addresses, delete the `retracted`, and merge their photos anew.

    `regrouped` are further photos that the statements may speak of.
    """
    with writers_turn():
        near = Neighbours(statements, {one.photo for one in retracted}.union(regrouped))
        gone = {statement.address for statement in retracted}
        current = {one.address: one for group in near.statements.values() for one in group if one.address not in gone}
        groups = grouped((current | {one.address: one for one in statements}).values(), near.sources)
        kept, new = {}, []
        for group, inherited in zip(groups, _inheritances(groups, near.photos), strict=True):
            origins = inherited or {one.photo for one in group} & near.photos.keys()
            photo = merged(group, _edits([near.photos[pk] for pk in sorted(origins)]), near.sources)
            unasked = not photo.record.private and all(edit.private is None for edit in photo.edits)
            if unasked and any(_has_lost_its_ground(near.statements[pk], group) for pk in origins):
                photo = merged(group, [*photo.edits, Edit(private=True)], near.sources)
            if inherited:
                kept[min(inherited, key=lambda pk: (near.photos[pk].removed, pk))] = photo, group
            else:
                new.append((photo, group))
        outcomes = save(near.photos, near.statements, kept, new)
        record_change((pk for ids in outcomes.values() for pk in ids), Change.Kind.IMPORT, by)
    # Namesakes and other neighbours were only looked at.
    spoken_of = {one.address for one in statements}
    meant = {pk for pk, (_, group) in kept.items() if any(one.address in spoken_of for one in group)}
    return {**outcomes, Outcome.UNCHANGED: meant}


def save(
    before: Mapping[int, MergedPhoto],
    statements_before: Mapping[int, Sequence[Statement]],
    kept: Mapping[int, tuple[MergedPhoto, Sequence[Statement]]],
    new: Sequence[tuple[MergedPhoto, Sequence[Statement]]] = (),
) -> Outcomes:
    """Replace photos by those that are `kept` and `new`, each with its statements. The caller records the change."""
    deleted = before.keys() - kept.keys()
    changed = {pk: photo for pk, (photo, _) in kept.items() if photo != before[pk]}
    restated = {pk: now for pk, now in kept.items() if pk in changed or list(now[1]) != statements_before[pk]}
    photo_rows.delete(deleted)
    photo_rows.update(changed, before)
    added = photo_rows.insert([photo for photo, _ in new])
    written = restated | dict(zip(added, new, strict=True))
    rows = {pk: group for pk, (photo, group) in written.items() if statement_rows.needs_rows(group, photo)}
    statement_rows.store(rows, [*deleted, *restated])
    note_paths([before[pk] for pk in (*deleted, *changed)], [*changed.values(), *(photo for photo, _ in new)])
    unseen = [pk for pk, photo in changed.items() if photo.removed or photo.picture.stamp != before[pk].picture.stamp]
    forget((pk, before[pk].picture.stamp) for pk in (*deleted, *unseen) if before[pk].picture.path)
    outcomes: dict[Outcome, list[int]] = defaultdict(list, {Outcome.ADDED: [*added], Outcome.DELETED: [*deleted]})
    for pk, photo in changed.items():
        outcomes[_outcome(before[pk], photo)].append(pk)
    return outcomes


def _inheritances(groups: Sequence[Sequence[Statement]], before: Mapping[int, MergedPhoto]) -> list[set[int]]:
    """The photos that each group continues. A photo's number and edits go with its picture, or else its record."""
    heirs: dict[int, tuple[tuple[bool, ...], int]] = {}
    for number, group in enumerate(groups):
        for statement in group:
            if photo := before.get(statement.photo):
                pictured = statement.picture.fingerprint == photo.picture.fingerprint
                claim = statement.is_file, statement.stands, pictured, statement.record.id == photo.record.id
                heirs[statement.photo] = max((claim, number), heirs.get(statement.photo, ((), 0)))
    inherited: list[set[int]] = [set() for _ in groups]
    for pk, (_, number) in heirs.items():
        inherited[number].add(pk)
    return inherited


def _has_lost_its_ground(before: Sequence[Statement], after: Sequence[Statement]) -> bool:
    """Release 0.1.0 let a copy of a source make a photo private, and kept no trace of the copy.

    So that wish is withdrawn only by a record written since the upgrade, or by the one that a picture was awaiting.
    """
    return any(
        old.upgraded
        and old.record.private
        and not any(new.written > old.upgraded or new.basis == Basis.AWAITING for new in after)
        for old in before
    )


def _edits(photos: Sequence[MergedPhoto]) -> list[Edit]:
    """Of photos that turn out to be one. An admin who removed one of two copies wanted to keep the picture."""
    shown = {photo.picture.fingerprint for photo in photos if not photo.removed} - {""}
    edits: list[Edit] = []
    for photo in photos:
        spare = photo.removed and photo.picture.fingerprint in shown
        its_own = [replace(edit, removed=None) if spare else edit for edit in photo.edits]
        edits += [edit for edit in its_own if edit not in edits]
    return sorted(edits, key=lambda edit: edit.change)


def _outcome(before: MergedPhoto, after: MergedPhoto) -> Outcome:
    if after.withdrawn != before.withdrawn:
        return Outcome.DROPPED if after.withdrawn else Outcome.UPDATED
    if before.picture.path and after.picture.path not in ("", before.picture.path):
        return Outcome.MOVED
    same = replace(after.record, id=before.record.id) == before.record and after.picture == before.picture
    return Outcome.UNCHANGED if same and after.removed == before.removed else Outcome.UPDATED
