"""Why a moderator's request is not carried out."""

from collections.abc import Sequence
from http import HTTPStatus

from pipeline.core.errors import ClassTagError


class Refused(ClassTagError):
    """It would make a cycle or a contradiction, or change nothing. `decisions` are the ones that stand in its way."""

    status = HTTPStatus.CONFLICT
    code = "refused"

    def __init__(self, reason: str, decisions: Sequence[int] = ()) -> None:
        super().__init__(reason)
        self.decisions = list(decisions)


class AlreadyDecided(Refused):
    code = "already_decided"


class Entangled(Refused):
    """An undo would break other decisions, unless they are undone with it."""

    code = "entangled"


class NotAllowed(Refused):
    status = HTTPStatus.FORBIDDEN
    code = "not_allowed"


class Unknown(Refused):
    """What only private photos carry is unknown in the same words as what does not exist."""

    status = HTTPStatus.NOT_FOUND
    code = "unknown"
