"""Which column of the odds speaks for each of a library's tags."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from pipeline.core.categories import Facet
from pipeline.core.corpus import Corpus
from pipeline.core.sightings import Check
from pipeline.core.terms import tag_of, tag_term
from pipeline.core.vocabulary import Concept
from pipeline.sight.joining import Lineages, spellings
from pipeline.sight.things import Thing


def checks_of(lineages: Lineages, columns: Mapping[str, int]) -> dict[str, Check]:
    """`columns` has the `seen:` terms. Concepts with nothing above them that can be seen are left out."""
    own = {lineages.concepts[term].id: column for term, column in columns.items()}
    by_concept = {concept.id: concept for concept in lineages.concepts.values()}
    checks = {id: _check(lineages, concept, own) for id, concept in by_concept.items()}
    return {term: one for term, of in lineages.concepts.items() if (one := checks[of.id]) and tag_of(term)}


def _check(lineages: Lineages, concept: Concept, own: Mapping[str, int]) -> Check | None:
    for facet in (Facet.WHAT, Facet.WHEN):
        if above := next((one for one in lineages.upward(concept, facet) if one.id in own), None):
            # A photo may be taken at a wedding, or from the Eiffel Tower, and not show it.
            binding = facet == Facet.WHAT and not lineages.is_particular(concept)
            return Check(own[above.id], above is concept, binding)
    return None


def senses_of(checks: Mapping[str, Check]) -> dict[str, list[str]]:
    senses = defaultdict(list)
    for term in checks:
        senses[tag_of(term) or ""].append(term)
    return {tag: terms for tag, terms in senses.items() if terms != [tag_term(tag)]}


def columns_named(lineages: Lineages, corpus: Corpus, things: Sequence[Thing]) -> dict[str, list[int]]:
    """By tag, the positions of the things that it may mean."""
    by_name = defaultdict(list)
    for column, thing in enumerate(things):
        for form in {form for name in thing.names for form in spellings(name)}:
            by_name[form].append(column)
    return {tag: by_name[name] for tag in corpus.tags if (name := lineages.english(tag_term(tag))) in by_name}
