"""What the pages call facets, categories and the other fixed values, and a decision's summary, in any language."""

import msgspec

from pipeline.core import names
from pipeline.core.questions import QuestionKind
from pipeline.core.reasons import Reason, because
from pipeline.index.results import Status
from pipeline.models import Decision
from pipeline.wording import worded

NAMES: dict[str, Reason] = names.NAMES | {
    QuestionKind.RELATION: because("Relation"),
    QuestionKind.MERGE: because("Same or different"),
    QuestionKind.CATEGORY: because("Category"),
    QuestionKind.SENSE: because("Doubtful photos"),
    QuestionKind.REPORT: because("Visitor's report"),
    Status.APPROVED: because("approved"),
    Status.REJECTED: because("rejected"),
    Status.SEEDED: because("seeded"),
    Status.PROPOSED: because("proposed"),
}


def summary_of(decision: Decision) -> str:
    return worded(msgspec.convert(decision.sentence, Reason)) if decision.sentence else decision.summary
