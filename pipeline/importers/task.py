"""What the parts of an import share."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from pipeline.core.reasons import Reason
from pipeline.importers.options import ImportOptions
from pipeline.importers.report import ImportReport


class FaultyList(NamedTuple):
    """A list of photos that could not be read in full."""

    path: Path
    words: set[str]  # all that it holds, folded
    named: set[str]  # the stems of the pictures whose records were read
    bare: bool  # it gives no extensions, so it may name pictures by their stems


class UnfoundPicture(NamedTuple):
    """A picture that is not where its record says."""

    report: ImportReport
    path: Path  # of the list
    line: int
    source: int
    key: str
    cause: Reason


@dataclass
class ImportTask:
    """The report is that of one location. The lists are those of the whole run, as later locations may bear on them."""

    options: ImportOptions
    report: ImportReport
    faulty: list[FaultyList] = field(default_factory=list)
    unfound: list[UnfoundPicture] = field(default_factory=list)
