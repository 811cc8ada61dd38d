"""What an import did, and what it could not read."""

from enum import StrEnum

from msgspec import Struct

from pipeline.core.cleaning import one_line

MAX_LISTED = 1000
MAX_CAUSE = 300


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


class Problem(Struct, frozen=True):
    file: str
    line: int | None
    cause: str
    skipped: bool  # or else the photo went in without the faulty part

    def __str__(self) -> str:
        return f"{self.file}, line {self.line}: {self.cause}" if self.line else f"{self.file}: {self.cause}"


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


class ImportReport(Struct):
    location: str
    kind: str = ""
    added: int = 0
    updated: int = 0
    moved: int = 0
    unchanged: int = 0
    dropped: int = 0  # deleted from a folder that is still there
    missing: int = 0  # out of reach, as on an unmounted disk, and kept
    skipped: int = 0
    warnings: int = 0
    pictures: int = 0  # joined to the records of a Flickr export
    joined_before: int = 0
    videos: int = 0  # left out
    left_out: dict[str, int] = {}  # by `LeftOut`
    terms: int = 0  # in a vocabulary
    rulings_changed: bool = False
    tables: list[TableColumns] = []
    problems: list[Problem] = []  # the first `MAX_LISTED`

    @property
    def changed(self) -> bool:
        return bool(self.added or self.updated or self.moved or self.dropped or self.pictures or self.rulings_changed)

    @property
    def summary(self) -> str:
        counts = {
            "added": self.added,
            "updated": self.updated,
            "moved": self.moved,
            "unchanged": self.unchanged,
            "dropped": self.dropped,
            "out of reach and kept": self.missing,
            "pictures joined": self.pictures,
            "pictures joined before": self.joined_before,
            "videos left out": self.videos,
            "terms": self.terms,
            "skipped": self.skipped,
            "warning" if self.warnings == 1 else "warnings": self.warnings,
        }
        return ", ".join(f"{count:,} {name}" for name, count in counts.items() if count) or "no photos"

    def leave_out(self, kind: LeftOut, count: int = 1) -> None:
        self.left_out[kind] = self.left_out.get(kind, 0) + count

    def skip(self, file: object, cause: object, line: int | None = None) -> None:
        self.skipped += 1
        self._list(file, line, cause, skipped=True)

    def warn(self, file: object, cause: object, line: int | None = None) -> None:
        self.warnings += 1
        self._list(file, line, cause, skipped=False)

    def _list(self, file: object, line: int | None, cause: object, *, skipped: bool) -> None:
        if len(self.problems) < MAX_LISTED:
            self.problems.append(Problem(one_line(str(file)), line, one_line(str(cause)[:MAX_CAUSE]), skipped))
