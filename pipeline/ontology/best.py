"""The vocabulary by the model that Schmitz's section 5 proposes: merged concepts in seeded, probable trees."""

from collections import Counter
from collections.abc import Iterator, Sequence

import numpy as np
from msgspec.structs import replace

from pipeline.core.categories import Category, Facet, Method
from pipeline.core.progress import Progress, part, silent
from pipeline.core.rulings import Ruling
from pipeline.core.shards import FanOut, in_turn
from pipeline.core.vocabulary import Concept, Merge, Relation, Vocabulary
from pipeline.ontology.compounds import compound_terms
from pipeline.ontology.concept_features import CandidatePairs, Column, ConceptFeatures
from pipeline.ontology.concepts import group_terms
from pipeline.ontology.containment import propose_containment
from pipeline.ontology.headings import ascent, headings, is_catch_all
from pipeline.ontology.kinds import propose_kinds
from pipeline.ontology.lessons import synonym_lessons
from pipeline.ontology.library_features import LibraryFeatures
from pipeline.ontology.model import RelationModel
from pipeline.ontology.nodes import TermGroup
from pipeline.ontology.placehood import placehood, propose_places
from pipeline.ontology.reasons import Explainer
from pipeline.ontology.relating import Relater
from pipeline.ontology.shelving import off_the_shelves
from pipeline.ontology.synonyms import propose_synonyms
from pipeline.ontology.thresholds import CandidateLimits, Thresholds
from pipeline.ontology.trees import WORTH_ASKING
from pipeline.ontology.whereabouts import extents, mentions, mistaken_places


def best_vocabulary(
    library_features: LibraryFeatures,
    model: RelationModel,
    thresholds: Thresholds,
    rulings: Sequence[Ruling] = (),
    previous: Vocabulary | None = None,
    fan_out: FanOut = in_turn,
    progress: Progress = silent,
    only_headings: frozenset[str] | None = None,
) -> Vocabulary:
    """All but its readings."""
    synonyms = propose_synonyms(library_features.terms)
    lessons = synonym_lessons(rulings, library_features.terms.number, synonyms)
    sameness = model.same.probabilities(synonyms.evidence, synonyms.first, synonyms.second, lessons)
    progress(0.2)
    groups = group_terms(library_features.terms, synonyms, sameness)
    features, homes = library_features.concepts(groups, fan_out, part(progress, 0.2, 0.5))
    scope = CandidateLimits.of(thresholds, len(library_features.corpus), library_features.community, only_headings)
    places = placehood(features, propose_places(features, homes), model.place)
    progress(0.6)

    earlier = {concept.id for concept in previous.concepts} if previous else set()
    ids = [next(filter(earlier.__contains__, node.terms), node.terms[0]) for node in features.nodes]
    relater = Relater(features, scope, ids, rulings, library_features.community)
    relations = [*relater.grow(model.within, propose_containment(features, homes, places, scope), [Facet.WHERE])]
    progress(0.7)
    relations += relater.grow(model.kind, propose_kinds(features, places, scope), [Facet.WHAT, Facet.WHEN])
    progress(0.95)

    for concept, term in compound_terms(library_features.terms, features):
        features.nodes[concept].terms.append(term)
    concepts = {id: _concept(id, node) for id, node in zip(ids, features.nodes, strict=True)}
    for index in mistaken_places(features, places, ids, relations):
        concepts[ids[index]] = replace(concepts[ids[index]], category=None)
    for index in np.flatnonzero(off_the_shelves(features, places, scope)).tolist():
        concepts[ids[index]] = replace(concepts[ids[index]], shelved=False)
    for index, extent in extents(features, ids, relations):
        concepts[ids[index]] = replace(concepts[ids[index]], extent=extent)
    for index, term in mentions(features, homes):
        concepts[ids[index]] = replace(concepts[ids[index]], mentions=term)
    wanted = _with_ancestors({id for id, node in zip(ids, features.nodes, strict=True) if _has_photos(node)}, relations)
    shelves = dict(_shelves(features, ids, {relation.parent for relation in relations if relation.child in wanted}))
    # A seeded heading with nothing under it is not shown, but is kept for the decisions that name it.
    named = {ids[features.number[term]] for one in rulings for term in (one.term, one.other) if term in features.number}
    wanted = _with_ancestors(wanted | named | set(shelves.values()), relations)
    for child, names in _skipped_headings(features, ids, relations, wanted):
        concepts[child] = replace(concepts[child], aliases=concepts[child].aliases + names)
    asked = library_features.terms.usage.contributors[synonyms.second] >= scope.asked_from
    return Vocabulary(
        Method.BEST,
        concepts=[concept for id, concept in concepts.items() if id in wanted],
        relations=[relation for relation in relations if relation.child in wanted and relation.parent in wanted],
        merges=_doubtful_merges(library_features, synonyms, sameness * asked, features, ids),
        shelves=shelves,
    )


def _concept(id: str, node: TermGroup) -> Concept:
    aliases = node.seed.seeds[0].aliases if node.seed else ()
    return Concept(id, node.label, tuple(node.terms), node.category, node.seed is not None, aliases)


def _has_photos(node: TermGroup) -> bool:
    return node.seed is None or len(node.terms) > 1


def _shelves(features: ConceptFeatures, ids: list[str], filled: set[str]) -> Iterator[tuple[Category, str]]:
    """A root with nothing else under it is its own shelf, and saves the visitor a step."""
    roots = Counter(path.seeds[-1] for path in headings().shelves.values())
    for category, path in headings().shelves.items():
        shelf, root = (ids[features.number[seed.term]] for seed in (path.seeds[0], path.seeds[-1]))
        yield category, root if roots[path.seeds[-1]] == 1 and is_catch_all(path) and root not in filled else shelf


def _skipped_headings(
    features: ConceptFeatures, ids: list[str], relations: list[Relation], wanted: set[str]
) -> Iterator[tuple[str, tuple[str, ...]]]:
    """A heading that would hold one thing is left out, and search finds that thing by the heading's names."""
    for relation in relations:
        child, parent = (features.nodes[features.number[id]] for id in (relation.child, relation.parent))
        path = child.anchor and ascent(child.anchor.synset)[1]
        if relation.confident and relation.child in wanted and path and parent.seed:
            for seed in path.seeds if parent.seed.seeds[0] in path.seeds else ():
                if ids[features.number[seed.term]] not in wanted:
                    yield relation.child, (seed.label, *seed.aliases)


def _with_ancestors(ids: set[str], relations: list[Relation]) -> set[str]:
    while above := {r.parent for r in relations if r.confident and r.child in ids} - ids:
        ids |= above
    return ids


def _doubtful_merges(
    library_features: LibraryFeatures,
    synonyms: CandidatePairs,
    sameness: Column,
    features: ConceptFeatures,
    ids: list[str],
) -> list[Merge]:
    """At most one for each concept: the likeliest."""
    explainer = Explainer(library_features.terms, synonyms, library_features.community)
    merges: dict[int, Merge] = {}
    for row in np.argsort(-sameness, kind="stable")[: (sameness >= WORTH_ASKING).sum()].tolist():
        into, concept = sorted(
            features.number[library_features.terms.nodes[side[row]].terms[0]]
            for side in (synonyms.first, synonyms.second)
        )
        both_seeded = features.nodes[into].seed and features.nodes[concept].seed
        if into != concept and concept not in merges and not both_seeded:
            merges[concept] = Merge(ids[concept], ids[into], round(float(sameness[row]), 3), explainer.reasons(row))
    return list(merges.values())
