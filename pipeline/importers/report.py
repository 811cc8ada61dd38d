"""What an import did, and what it could not read."""

from collections.abc import Callable
from enum import StrEnum
from functools import cached_property

from django.utils.translation import gettext as _
from msgspec import Struct
from pyroaring import BitMap64

from pipeline.core.cleaning import one_line
from pipeline.core.folders import without_holders
from pipeline.core.reasons import Reason, because, because_of_count, cause_of
from pipeline.core.statements import Outcome, Outcomes
from pipeline.wording import worded

MAX_LISTED = 1000
MAX_CAUSE = 300

Warn = Callable[[Reason], None]


class BadRecord(ValueError):
    """One record or file cannot be imported; the message is the cause."""


class LeftOut(StrEnum):
    """What an import meets and does not take, though nothing is wrong with it."""

    VIDEO = "video"
    PICTURE = "picture"  # in a format that cannot be shown
    ARCHIVE = "archive"
    PREVIEWS = "previews"  # another program's folder
    HIDDEN = "hidden"
    SIDECAR = "sidecar"  # with no picture
    OTHER = "other"

    def counted(self, count: int) -> str:
        phrases = {
            self.VIDEO: because_of_count("{count:,} video", "{count:,} videos", count),
            self.PICTURE: because_of_count(
                "{count:,} picture in another format", "{count:,} pictures in other formats", count
            ),
            self.ARCHIVE: because_of_count("{count:,} archive", "{count:,} archives", count),
            self.PREVIEWS: because_of_count(
                "{count:,} item of another program's", "{count:,} items of other programs'", count
            ),
            self.HIDDEN: because_of_count("{count:,} hidden item", "{count:,} hidden items", count),
            self.SIDECAR: because_of_count("{count:,} unused sidecar", "{count:,} unused sidecars", count),
            self.OTHER: because_of_count("{count:,} other file", "{count:,} other files", count),
        }
        return worded(phrases[self])


class Problem(Struct, frozen=True):
    file: str
    line: int | None
    cause: str
    skipped: bool  # or else the photo went in without the faulty part
    reason: Reason | None = None  # `cause` as data; older reports lack it

    def __str__(self) -> str:
        return str(self._said(self.cause))

    def worded(self) -> str:
        return worded(self._said(_cause_text(worded(self.reason)) if self.reason else self.cause))

    def _said(self, cause: str) -> Reason:
        if self.line:
            return because("{file}, line {line}: {cause}", file=self.file, line=self.line, cause=cause)
        return because("{file}: {cause}", file=self.file, cause=cause)


class ColumnUse(Struct, frozen=True):
    header: str
    field: str  # empty if the column was ignored
    example: str


class TableColumns(Struct, frozen=True):
    """How a table was read."""

    name: str
    columns: list[ColumnUse]

    def __str__(self) -> str:
        read = ", ".join(f"“{use.header}” as {use.field}" for use in self.columns if use.field)
        ignored = ", ".join(f"“{use.header}”" for use in self.columns if not use.field)
        return f"{self.name}: read {read}" + (f"; ignored {ignored}" if ignored else "")


class ImportReport(Struct, dict=True):
    location: str
    kind: str = ""
    added: int = 0
    updated: int = 0
    moved: int = 0
    unchanged: int = 0
    dropped: int = 0  # deleted from a folder that is still there
    joined: int = 0  # found to be other photos of the library
    missing: int = 0  # out of reach, as on an unmounted disk, and kept
    skipped: int = 0
    warnings: int = 0
    left_out: dict[str, int] = {}  # by `LeftOut`
    terms: int = 0  # in a vocabulary
    rulings_changed: bool = False
    tables: list[TableColumns] = []
    problems: list[Problem] = []  # the first `MAX_LISTED`

    @property
    def changed(self) -> bool:
        return bool(self.added or self.updated or self.moved or self.dropped or self.joined or self.rulings_changed)

    @property
    def summary(self) -> str:
        counts = [
            because_of_count("{count:,} added", "{count:,} added", self.added),
            because_of_count("{count:,} updated", "{count:,} updated", self.updated),
            because_of_count("{count:,} moved", "{count:,} moved", self.moved),
            because_of_count("{count:,} unchanged", "{count:,} unchanged", self.unchanged),
            because_of_count("{count:,} joined to its twin", "{count:,} joined to their twins", self.joined),
            because_of_count("{count:,} dropped", "{count:,} dropped", self.dropped),
            because("{count:,} out of reach and kept", count=self.missing),
            because_of_count("{count:,} term", "{count:,} terms", self.terms),
            because_of_count("{count:,} skipped", "{count:,} skipped", self.skipped),
            because_of_count("{count:,} warning", "{count:,} warnings", self.warnings),
        ]
        return ", ".join(worded(phrase) for phrase in counts if dict(phrase.values)["count"]) or _("no photos")

    @property
    def left_out_summary(self) -> str:
        kinds = ", ".join(kind.counted(self.left_out[kind]) for kind in LeftOut if kind in self.left_out)
        return _("Left out: {kinds}").format(kinds=kinds) if kinds else ""

    @cached_property
    def _photos(self) -> dict[Outcome, BitMap64]:
        return {outcome: BitMap64() for outcome in Outcome}

    def count(self, outcomes: Outcomes) -> None:
        """Each photo counts once, however many of its statements the import writes."""
        for outcome, ids in outcomes.items():
            self._photos[outcome].update(BitMap64(ids))
        counted, counts = BitMap64(), []
        for outcome in reversed(Outcome):
            counts.append(len(self._photos[outcome] - counted))
            counted |= self._photos[outcome]
        _deleted, self.added, self.dropped, self.updated, self.moved, self.unchanged = counts
        self.joined = len(self._photos[Outcome.DELETED] - self._photos[Outcome.ADDED])

    def leave_out(self, kind: LeftOut, count: int = 1) -> None:
        if count:
            self.left_out[kind] = self.left_out.get(kind, 0) + count

    def skip(self, file: object, cause: object, line: int | None = None) -> None:
        self.skipped += 1
        self._list(file, line, cause, skipped=True)

    def warn(self, file: object, cause: object, line: int | None = None) -> None:
        self.warnings += 1
        self._list(file, line, cause, skipped=False)

    def _list(self, file: object, line: int | None, cause: object, *, skipped: bool) -> None:
        if len(self.problems) < MAX_LISTED:
            name, reason = _tidy(str(file)), cause_of(cause).with_texts(lambda text: _tidy(text)[:MAX_CAUSE])
            self.problems.append(Problem(name, line, _cause_text(str(reason)), skipped, reason))


def _tidy(text: str) -> str:
    return one_line(without_holders(text))


def _cause_text(said: str) -> str:
    """A cause may begin with a gap for the file's name, which a problem leaves empty."""
    return said.lstrip(", ")[:MAX_CAUSE]
