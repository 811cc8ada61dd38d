"""Where a tag that the training did not meet stands until the next one, going by its words alone."""

from collections.abc import Container

from msgspec.structs import replace

from pipeline.core.categories import Category, Facet, facet_of
from pipeline.core.reasons import because
from pipeline.core.terms import tag_term
from pipeline.core.text import squash
from pipeline.core.vocabulary import Concept, Reading, Relation
from pipeline.knowledge.places import Level
from pipeline.ontology.draft import VocabularyBuilder
from pipeline.ontology.headings import headings, is_catch_all
from pipeline.ontology.name_similarity import singulars
from pipeline.ontology.nodes import TermGroup, tag_node
from pipeline.ontology.place_names import places_called
from pipeline.ontology.toponyms import is_famous
from pipeline.ontology.word_senses import sense_choices

LIKELY = 0.5  # a less likely sense waits for a training, which hears the tag's company
_TOLD_BY_THE_LAST_WORD = (Category.ANIMAL, Category.PLANT)  # a grey heron is a heron


def plain_concept(reading: Reading) -> Concept:
    """It stands on its category's shelf."""
    return Concept(term := tag_term(reading.tag), reading.label, (term,), reading.category)


def add_new_tag(reading: Reading, added: VocabularyBuilder) -> None:
    """A kind of thing goes under its heading. A famous place's name puts there the photos that have no other place."""
    concept, node = plain_concept(reading), tag_node(reading)
    if node.category == Category.LOCATION and (place := _famous_place(node)):
        concept = replace(concept, category=None, mentions=place)
    elif relation := _under_heading(node, added):
        added.relations.append(relation)
    added.add(concept)


def heading_called(reading: Reading, known: Container[str]) -> str:
    """The term of the known heading that the tag is the label of, as `bird` is of Birds. Empty if there is none."""
    forms = singulars(squash(reading.tag))
    paths = (headings().by_name[form][0] for form in forms if form in headings().by_name)
    seeds = (path.seeds[0] for path in paths if path.facet == facet_of(reading.category))
    return next((seed.term for seed in seeds if seed.term in known and forms & singulars(squash(seed.label))), "")


def _famous_place(node: TermGroup) -> str:
    """Only a country is trusted under another name than its own: Kiva is one of Kyiv's."""
    match = next(iter(places_called(node.english or node.name)), None)
    if not match or not is_famous(match, node) or match.place.level == Level.COUNTY:
        return ""
    return match.place.term if match.primary or match.place.level <= Level.COUNTRY else ""


def _under_heading(node: TermGroup, added: VocabularyBuilder) -> Relation | None:
    """The nearest that the vocabulary has: one planted now would lack the older tags that belong under it."""
    if node.category is None or (node.named and node.category == Category.LOCATION):
        return None
    sense = next(iter(sense_choices(node)), None)
    if not sense or sense.weight < LIKELY or sense.heading < 0:
        return None
    if sense.head and not sense.stated and node.category not in _TOLD_BY_THE_LAST_WORD:
        return None
    path = headings().paths[sense.heading]
    heading = next((seed for seed in path.seeds if seed.term in added.concept_of), None)
    if not heading or path.facet == Facet.WHERE or is_catch_all(path):
        return None
    reason = because("WordNet has {b} under {a}", a=heading.label, b=node.label)
    parent, confidence = added.concept_of[heading.term], round(sense.weight * node.confidence, 3)
    return Relation(parent, node.terms[0], path.facet, "induced", confidence, True, (reason,))
