"""What the pages call facets and categories."""

from pipeline.core.categories import Category, Facet
from pipeline.core.reasons import Reason, because

UNCLASSIFIED = "unclassified"
NO_PARENT = {facet: f"none in {facet.title()}" for facet in Facet}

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
    UNCLASSIFIED: because("unclassified"),
    NO_PARENT[Facet.WHAT]: because("none in What"),
    NO_PARENT[Facet.WHERE]: because("none in Where"),
    NO_PARENT[Facet.WHEN]: because("none in When"),
}
