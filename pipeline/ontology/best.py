"""The vocabulary by the model that Schmitz's section 5 proposes: merged concepts in seeded, probable trees."""

from collections.abc import Iterator, Sequence

import numpy as np

from pipeline.core.categories import Category, Method
from pipeline.core.progress import Progress, part, silent
from pipeline.core.rulings import Ruling
from pipeline.core.shards import FanOut, in_turn
from pipeline.core.vocabulary import Concept, Merge, Relation, Vocabulary
from pipeline.ontology.compounds import compound_terms
from pipeline.ontology.concept_features import CandidatePairs, Column, ConceptFeatures, as_pairs
from pipeline.ontology.concepts import group_terms
from pipeline.ontology.containment import propose_containment
from pipeline.ontology.decided import DecidedPairs
from pipeline.ontology.headings import headings, is_catch_all
from pipeline.ontology.kinds import propose_kinds
from pipeline.ontology.library_features import LibraryFeatures
from pipeline.ontology.model import Judge, RelationModel
from pipeline.ontology.nodes import TermGroup
from pipeline.ontology.reasons import Explainer
from pipeline.ontology.relating import Relater
from pipeline.ontology.synonyms import propose_synonyms
from pipeline.ontology.thresholds import CandidateLimits, Thresholds
from pipeline.ontology.trees import WORTH_ASKING


def best_vocabulary(
    library_features: LibraryFeatures,
    model: RelationModel,
    thresholds: Thresholds,
    rulings: Sequence[Ruling] = (),
    previous: Vocabulary | None = None,
    fan_out: FanOut = in_turn,
    progress: Progress = silent,
) -> Vocabulary:
    """All but its readings."""
    synonyms, about_terms = (
        propose_synonyms(library_features.terms),
        DecidedPairs.of(rulings, library_features.terms.number),
    )
    sameness = judge_synonyms(model.same, synonyms, about_terms)
    progress(0.2)
    groups = group_terms(library_features.terms, synonyms, sameness, about_terms)
    features, homes = library_features.concepts(groups, fan_out, part(progress, 0.2, 0.5))
    scope = CandidateLimits.of(thresholds, len(library_features.corpus), library_features.community)
    within = propose_containment(features, homes, scope)
    progress(0.6)
    kinds = propose_kinds(features, scope)
    progress(0.75)

    earlier = {concept.id for concept in previous.concepts} if previous else set()
    ids = [next((term for term in node.terms if term in earlier), node.terms[0]) for node in features.nodes]
    decided = DecidedPairs.of(rulings, features.number)
    relations = Relater(features, scope, ids, decided, library_features.community).relations(model, within, kinds)
    progress(0.95)

    for concept, term in compound_terms(library_features.terms, features):
        features.nodes[concept].terms.append(term)
    concepts = {id: _concept(id, node) for id, node in zip(ids, features.nodes, strict=True)}
    ruled = {term for ruling in rulings for term in (ruling.term, ruling.other)}
    wanted = {
        id for id, node in zip(ids, features.nodes, strict=True) if _has_photos(node) or ruled.intersection(node.terms)
    }
    wanted = _with_ancestors(wanted, relations)
    shelves = dict(_shelves(features, ids, {relation.parent for relation in relations if relation.child in wanted}))
    wanted = _with_ancestors(wanted | set(shelves.values()), relations)
    asked = library_features.terms.usage.contributors[synonyms.second] >= scope.asked_from
    return Vocabulary(
        Method.BEST,
        concepts=[concept for id, concept in concepts.items() if id in wanted],
        relations=[relation for relation in relations if relation.child in wanted and relation.parent in wanted],
        merges=_doubtful_merges(library_features, synonyms, sameness * asked, features, ids, decided),
        shelves=shelves,
    )


def judge_synonyms(judge: Judge, synonyms: CandidatePairs, decided: DecidedPairs) -> Column:
    different = decided.split | decided.rejected | decided.approved.keys()
    different |= {(b, a) for a, b in different}
    lessons = {
        row: pair in decided.merged
        for row, pair in enumerate(as_pairs(synonyms.first, synonyms.second))
        if pair in decided.merged or pair in different
    }
    return judge.probabilities(synonyms.evidence, synonyms.first, synonyms.second, lessons)


def _concept(id: str, node: TermGroup) -> Concept:
    aliases = node.seed.seeds[0].aliases if node.seed else ()
    return Concept(id, node.label, tuple(node.terms), node.category, node.seed is not None, aliases)


def _has_photos(node: TermGroup) -> bool:
    return node.seed is None or len(node.terms) > 1


def _shelves(features: ConceptFeatures, ids: list[str], filled: set[str]) -> Iterator[tuple[Category, str]]:
    """A root with nothing else under it is its own shelf, and saves the visitor a step."""
    for category, path in headings().shelves.items():
        shelf, root = (ids[features.number[seed.term]] for seed in (path.seeds[0], path.seeds[-1]))
        yield category, root if is_catch_all(path) and root not in filled else shelf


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
    decided: DecidedPairs,
) -> list[Merge]:
    """At most one for each concept: the likeliest."""
    explainer = Explainer(library_features.terms, synonyms, library_features.community)
    settled = {frozenset(pair) for pair in (*decided.merged, *decided.split, *decided.approved, *decided.rejected)}
    merges: dict[int, Merge] = {}
    for row in np.argsort(-sameness, kind="stable")[: (sameness >= WORTH_ASKING).sum()].tolist():
        into, concept = sorted(
            features.number[library_features.terms.nodes[side[row]].terms[0]]
            for side in (synonyms.first, synonyms.second)
        )
        both_seeded = features.nodes[into].seed and features.nodes[concept].seed
        if into != concept and concept not in merges and not both_seeded and {into, concept} not in settled:
            merges[concept] = Merge(ids[concept], ids[into], round(float(sameness[row]), 3), explainer.reasons(row))
    return list(merges.values())
