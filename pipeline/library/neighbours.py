"""The part of the library that some statements can touch. Indexes find it, at the same cost in any library."""

from collections import Counter
from collections.abc import Collection, Sequence

from pipeline.core.source_kinds import SourceKind
from pipeline.core.statements import Statement
from pipeline.library import photo_rows, statement_rows
from pipeline.library.merging import MergedPhoto


class Neighbours:
    """The photos that `grouping` could join to the statements or to the given photos, directly or through others."""

    def __init__(self, statements: Sequence[Statement], photos: Collection[int]) -> None:
        self.sources = statement_rows.all_sources()
        self.photos: dict[int, MergedPhoto] = {}
        self.statements: dict[int, list[Statement]] = {}
        self._families = {pk: source.family for pk, source in self.sources.items()}
        self._sizes = Counter(self._families.values())
        waiting = {*photos, *(statement.photo for statement in statements)} - {0}
        waiting |= self._in_families(statements) | self._by_pictures(statements)
        while found := photo_rows.load(waiting - self.photos.keys()):
            self.photos |= found
            theirs = statement_rows.of_photos(found, self.sources)
            self.statements |= theirs
            met = [statement for group in theirs.values() for statement in group]
            related = [statement for statement in met if self._sizes[self._families[statement.source]] > 1]
            waiting = self._in_families(related) | self._by_pictures(met)

    def _in_families(self, statements: Sequence[Statement]) -> set[int]:
        wanted = {(self._families[statement.source], statement.record.id) for statement in statements}
        stubs = statement_rows.with_keys({key for _, key in wanted})
        return {stub.photo for stub in stubs if (self._families[stub.source], stub.key) in wanted}

    def _by_pictures(self, statements: Sequence[Statement]) -> set[int]:
        exported = statement_rows.with_keys({key for statement in statements for key in statement.flickr_ids})
        stubs = [
            *statement_rows.stubs_with("path", {statement.picture.path for statement in statements} - {""}),
            *statement_rows.stubs_with("fingerprint", {one.picture.fingerprint for one in statements} - {""}),
            *statement_rows.namesakes(statements),
            *(stub for stub in exported if self.sources[stub.source].kind == SourceKind.FLICKR_EXPORT),
        ]
        return {stub.photo for stub in stubs}
