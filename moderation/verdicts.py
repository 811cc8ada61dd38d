"""What a moderator can decide."""

from enum import StrEnum

from pipeline.core.questions import QuestionKind


class Verdict(StrEnum):
    """What the moderator chose, which the history keeps. The decision's rulings say what that does to the trees."""

    # Schmitz's, section 4.1.
    CORRECT = "correct"
    INVERTED = "inverted"
    SYNONYM = "synonym"
    RELATED = "related"
    NOISE = "noise"
    # Edits of the tree, of which the first six also answer questions.
    MOVE = "move"
    MERGE = "merge"
    SPLIT = "split"
    RECATEGORISE = "recategorise"
    HIDE = "hide"
    UNFILE = "unfile"
    DETACH = "detach"
    RENAME = "rename"
    ADD = "add"
    # On a screenful of photos: those not marked as wrong belong.
    CHECKED = "checked"
    # The ends of a report.
    FIXED = "fixed"
    DISMISSED = "dismissed"


SCHMITZ = (Verdict.CORRECT, Verdict.INVERTED, Verdict.SYNONYM, Verdict.RELATED, Verdict.NOISE)
ANSWERS = {
    QuestionKind.RELATION: (*SCHMITZ, Verdict.MOVE, Verdict.HIDE),
    QuestionKind.MERGE: (Verdict.MERGE, Verdict.INVERTED, Verdict.SPLIT),  # inverted merges them the other way round
    QuestionKind.CATEGORY: (Verdict.RECATEGORISE,),
    QuestionKind.SENSE: (Verdict.CHECKED, Verdict.UNFILE),  # unfile takes out every doubtful photo, shown or not
    QuestionKind.REPORT: (Verdict.FIXED, Verdict.DISMISSED),
}
