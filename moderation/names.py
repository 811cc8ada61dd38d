"""What the pages call facets, categories and the other fixed values, and a decision's summary, in any language."""

import msgspec

from pipeline.core.categories import Category, Facet
from pipeline.core.questions import QuestionKind
from pipeline.core.reasons import Reason, because
from pipeline.index.results import Status
from pipeline.models import Decision
from pipeline.wording import worded

NAMES: dict[str, Reason] = {
    Facet.WHAT: because("What"),
    Facet.WHERE: because("Where"),
    Facet.WHEN: because("When"),
    Category.ACT: because("act"),
    Category.ANIMAL: because("animal"),
    Category.ARTIFACT: because("artifact"),
    Category.FOOD: because("food"),
    Category.GROUP: because("group"),
    Category.LOCATION: because("location"),
    Category.OBJECT: because("object"),
    Category.PERSON: because("person"),
    Category.PLANT: because("plant"),
    Category.SUBSTANCE: because("substance"),
    Category.TIME: because("time"),
    Category.PHENOMENON: because("phenomenon"),
    Category.OTHER: because("other"),
    Category.NOISE: because("noise"),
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
