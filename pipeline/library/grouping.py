"""Which statements speak of the same photo."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from posixpath import dirname

from msgspec.structs import replace

from pipeline.core.records import PhotoRecord, description
from pipeline.core.source_kinds import SourceKind
from pipeline.core.statements import Basis, Statement, digest_of, stem_of, steps_of
from pipeline.library.merging import Sources, grounds_for_privacy, precedence
from pipeline.models import Source

_Mark = tuple[str, PhotoRecord | None]  # a name, and what is said under it


def grouped(statements: Iterable[Statement], sources: Sources) -> list[list[Statement]]:
    """Statements are joined by each sign in turn, the surest first. The groups keep the order of the statements."""
    given = [replace(one, shared_grounds=[]) if one.shared_grounds else one for one in statements]
    groups = _Groups(given, sources)
    groups.join_by(lambda one: one.basis == Basis.RECORD and (sources[one.source].family, one.record.id))
    groups.join_by(lambda one: not one.withdrawn and one.picture.path)
    _join_flickr_pictures(groups, sources)
    groups.join_by(lambda one: one.picture.pixels and (one.picture.pixels, one.picture.header))
    groups.join_by(lambda one: one.picture.pixels and (one.picture.pixels, steps_of(one.picture.path)[-1]))
    groups.join_by(lambda one: one.is_file and one.picture.pixels and (one.picture.pixels, _described(one)))
    # Copies stay together when one of them is renamed and retagged.
    groups.join_by(lambda one: one.photo and one.picture.fingerprint and (one.photo, one.picture.fingerprint))
    withheld = _join_sought_pictures(groups, sources)
    members = defaultdict(list)
    for number, statement in enumerate(given):
        flagged = statement.withheld != (number in withheld)
        members[groups.root(number)].append(replace(statement, withheld=number in withheld) if flagged else statement)
    photos = {root: _without_superseded(group) for root, group in members.items()}
    for roots in groups.of_one_picture():
        photos |= zip(roots, _sharing_grounds([photos[root] for root in roots], sources), strict=True)
    return list(photos.values())


class _DisjointSets:
    def __init__(self, size: int) -> None:
        self._parents = list(range(size))

    def root(self, number: int) -> int:
        while (parent := self._parents[number]) != number:
            self._parents[number] = self._parents[parent]
            number = parent
        return number

    def join(self, one: int, other: int) -> None:
        self._parents[self.root(other)] = self.root(one)


class _Groups:
    """Sets of the statements' numbers. What a user has told apart is never one photo, but may be one picture."""

    def __init__(self, statements: Sequence[Statement], sources: Sources) -> None:
        self.ordered = sorted(enumerate(statements), key=lambda pair: precedence(pair[1], sources))
        self._photos, self._pictures = _DisjointSets(len(statements)), _DisjointSets(len(statements))
        self._marks = [_marks(one, sources) for one in statements]

    def root(self, number: int) -> int:
        return self._photos.root(number)

    def join(self, one: int, other: int) -> None:
        self._pictures.join(one, other)
        one, other = self.root(one), self.root(other)
        ours, theirs = self._marks[one], self._marks[other]
        if one != other and all(_agree(ours[scope], theirs[scope]) for scope in ours.keys() & theirs.keys()):
            self._photos.join(one, other)
            self._marks[one] = theirs | ours

    def has_record(self, number: int, source: Source) -> bool:
        return source.family in self._marks[self.root(number)]

    def join_by(self, sign: Callable[[Statement], Hashable]) -> None:
        for one, other in self._alike(sign):
            self.join(one, other)

    def of_one_picture(self) -> list[list[int]]:
        """The roots of the groups, for each picture that has several."""
        for one, other in self._alike(lambda one: not one.withdrawn and one.picture.pixels):
            self._pictures.join(one, other)
        roots = defaultdict(list)
        for root in {self.root(number) for number, _ in self.ordered}:
            roots[self._pictures.root(root)].append(root)
        return [several for several in roots.values() if len(several) > 1]

    def _alike(self, sign: Callable[[Statement], Hashable]) -> Iterator[tuple[int, int]]:
        first: dict[Hashable, int] = {}
        for number, statement in self.ordered:
            if (value := sign(statement)) and first.setdefault(value, number) != number:
                yield first[value], number


def _sharing_grounds(photos: Sequence[list[Statement]], sources: Sources) -> Iterator[list[Statement]]:
    """Takes the photos of one picture. What makes one private makes them all so, or the others would show it."""
    grounds = grounds_for_privacy([statement for photo in photos for statement in photo], sources)
    for photo in photos:
        shared = sorted(grounds - grounds_for_privacy(photo, sources))
        yield [replace(statement, shared_grounds=shared) for statement in photo]


def _described(statement: Statement) -> int:
    return digest_of(description(statement.record))


def _marks(statement: Statement, sources: Sources) -> dict[int | str, _Mark]:
    """Within a source, ids tell photos apart. So does giving copies both their own names and their own descriptions."""
    record = statement.record
    if statement.withdrawn or statement.basis not in (Basis.RECORD, Basis.SIDECAR):
        return {}
    if statement.is_file:
        return {statement.picture.pixels: (stem_of(record.id), record)}
    named_by_picture = record.id == record.path
    return {sources[statement.source].family: (stem_of(record.id), record) if named_by_picture else (record.id, None)}


def _agree(one: _Mark, other: _Mark) -> bool:
    (name, record), (its_name, its_record) = one, other
    return name == its_name or bool(record and its_record and description(record) == description(its_record))


def _join_flickr_pictures(groups: _Groups, sources: Sources) -> None:
    exported = {one.record.id: n for n, one in groups.ordered if sources[one.source].kind == SourceKind.FLICKR_EXPORT}
    for number, statement in groups.ordered if exported else ():
        if key := next((key for key in statement.flickr_ids if key in exported), None):
            groups.join(exported[key], number)


def _join_sought_pictures(groups: _Groups, sources: Sources) -> set[int]:
    """A record whose picture is not where it says takes the library's picture of that name, if there is just one.

    Returns the pictures to withhold: those that a private record may mean.
    """
    seeking = [(number, one) for number, one in groups.ordered if one.seeks_picture]
    namesakes: dict[str, list[tuple[int, Statement]]] = defaultdict(list)
    by_photo: dict[int, int] = {}
    withheld: set[int] = set()
    for number, file in groups.ordered if seeking else ():
        if file.is_file:
            by_photo[file.photo] = number
            namesakes[stem_of(file.record.id)] += [] if file.withdrawn else [(number, file)]
    for number, seeker in seeking:
        source, files = sources[seeker.source], namesakes[stem_of(seeker.record.path)]
        near = [other for other, file in files if file.picture.path.startswith(dirname(source.location) + "/")]
        fits = {other: _fit(seeker, file, near=other in near) for other, file in files}
        closest = max(fits.values(), default=())
        best = [other for other, fit in fits.items() if fit and fit == closest]
        if len(set(map(groups.root, best))) == 1:
            groups.join(number, best[0])
        elif seeker.photo and seeker.photo in by_photo:
            groups.join(number, by_photo[seeker.photo])
        elif seeker.record.private and not seeker.withdrawn:
            # The pictures beside its list may have been sorted into other folders since.
            withheld.update(best or (other for other in near if not groups.has_record(other, source)))
    return withheld


def _fit(seeker: Statement, file: Statement, *, near: bool) -> tuple[int, ...]:
    """How well a file answers to the name in a record; empty if it does not."""
    (*folders, name), (*its_folders, its_name) = steps_of(seeker.record.path), steps_of(file.record.id)
    shared = list(zip(reversed(folders), reversed(its_folders), strict=False))
    if any(ours != theirs for ours, theirs in shared) or not (name == its_name or near or "." not in name):
        return ()
    beside = dirname(file.picture.path) == dirname(seeker.picture.path)
    return beside, near, name == its_name, len(shared)


def _without_superseded(group: list[Statement]) -> list[Statement]:
    """A withdrawn record goes once anything else speaks of its photo, and a withdrawn file once another file does."""
    stands, has_file = any(one.stands for one in group), any(one.stands and one.is_file for one in group)
    return [one for one in group if not (one.withdrawn and (has_file if one.is_file else stands))]
