"""What a training stores so that any photo's tags can be scored later, one photo at a time."""

from typing import Any

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

DIMENSIONS = 48
_STEP = 1 / 50  # of a stored number, which is one byte


class Subject(Struct, frozen=True, array_like=True, omit_defaults=True, gc=False):
    """A term that stands in a branch of What, or among When's activities and times of day."""

    direction: int  # a row of `Scoring.directions`: the company that its branch keeps
    odds: float  # the log odds that a photo with this term and no other tag belongs in the branch
    topic: int = -1  # these two number headings: the one just below its root, and the root
    root: int = -1
    kinship: float = 0  # the log odds that a companion under the same topic adds
    doubtful: bool = False  # it may mean something else, so a photo needs company that speaks for it
    ambiguous: bool = False  # its word has several senses, so a photo whose company speaks against it is left out
    others: tuple[str, ...] = ()  # the terms of its tag's other senses, which are subjects too
    also_said_of: int = -1  # the root, as a heading's number, whose things borrow its word: a kitten is a `baby`


PLAIN = Subject(-1, 1.0)  # for a term whose company has not been learned


class Corrections(Struct, frozen=True):
    """What the photos that moderators have judged say of the scores, by term."""

    shifts: dict[str, float] = {}  # in log odds
    verdicts: dict[str, dict[int, bool]] = {}  # whether each of those photos belongs there, by its key


class Scoring(Struct, frozen=True):
    tags: list[str] = []  # those that are used widely enough to have a vector
    vectors: bytes = b""  # a row for each of `tags`; tags that keep the same company point the same way
    directions: bytes = b""
    subjects: dict[str, Subject] = {}
    corrections: Corrections = Corrections()
    scenes: dict[str, dict[str, Subject]] = {}  # for a scene's term, the terms of the headings that it holds
    against: float = 1  # companions that point away from a subject count this many times


def packed(rows: NDArray[Any]) -> bytes:
    return np.rint(rows / _STEP).clip(-127, 127).astype(np.int8).tobytes()


def unpacked(data: bytes) -> NDArray[np.float32]:
    return np.frombuffer(data, np.int8).reshape(-1, DIMENSIONS) * np.float32(_STEP)
