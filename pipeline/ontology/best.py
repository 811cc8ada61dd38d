"""The vocabulary by the model that Schmitz's section 5 proposes: merged concepts in seeded, probable trees."""

from collections.abc import Iterator, Sequence

import numpy as np

from pipeline.categories import Category, Method
from pipeline.ontology.compounds import compound_terms
from pipeline.ontology.concepts import group_terms
from pipeline.ontology.containment import propose_containment
from pipeline.ontology.decided import Decided
from pipeline.ontology.headings import headings, is_catch_all
from pipeline.ontology.kinds import propose_kinds
from pipeline.ontology.model import Judge, Model
from pipeline.ontology.nodes import Node
from pipeline.ontology.reasons import Explainer
from pipeline.ontology.relating import Relater
from pipeline.ontology.study import Study
from pipeline.ontology.survey import Column, Proposals, Survey, as_pairs
from pipeline.ontology.synonyms import propose_synonyms
from pipeline.ontology.thresholds import Scope, Thresholds
from pipeline.ontology.trees import WORTH_ASKING
from pipeline.progress import Progress, part, silent
from pipeline.rulings import Ruling
from pipeline.shards import FanOut, in_turn
from pipeline.vocabulary import Concept, Merge, Relation, Vocabulary


def best_vocabulary(
    study: Study,
    model: Model,
    thresholds: Thresholds,
    rulings: Sequence[Ruling] = (),
    previous: Vocabulary | None = None,
    fan_out: FanOut = in_turn,
    progress: Progress = silent,
) -> Vocabulary:
    """All but its readings."""
    synonyms, about_terms = propose_synonyms(study.terms), Decided.of(rulings, study.terms.number)
    sameness = judge_synonyms(model.same, synonyms, about_terms)
    progress(0.2)
    groups = group_terms(study.terms, synonyms, sameness, about_terms)
    survey, homes = study.concepts(groups, fan_out, part(progress, 0.2, 0.5))
    scope = Scope.of(thresholds, len(study.corpus), study.community)
    within = propose_containment(survey, homes, scope)
    progress(0.6)
    kinds = propose_kinds(survey, scope)
    progress(0.75)

    earlier = {concept.id for concept in previous.concepts} if previous else set()
    ids = [next((term for term in node.terms if term in earlier), node.terms[0]) for node in survey.nodes]
    decided = Decided.of(rulings, survey.number)
    relations = Relater(survey, scope, ids, decided, study.community).relations(model, within, kinds)
    progress(0.95)

    for concept, term in compound_terms(study.terms, survey):
        survey.nodes[concept].terms.append(term)
    concepts = {id: _concept(id, node) for id, node in zip(ids, survey.nodes, strict=True)}
    ruled = {term for ruling in rulings for term in (ruling.term, ruling.other)}
    wanted = {
        id for id, node in zip(ids, survey.nodes, strict=True) if _has_photos(node) or ruled.intersection(node.terms)
    }
    wanted = _with_ancestors(wanted, relations)
    shelves = dict(_shelves(survey, ids, {relation.parent for relation in relations if relation.child in wanted}))
    wanted = _with_ancestors(wanted | set(shelves.values()), relations)
    asked = study.terms.usage.voices[synonyms.second] >= scope.asked_from
    return Vocabulary(
        Method.BEST,
        concepts=[concept for id, concept in concepts.items() if id in wanted],
        relations=[relation for relation in relations if relation.child in wanted and relation.parent in wanted],
        merges=_doubtful_merges(study, synonyms, sameness * asked, survey, ids, decided),
        shelves=shelves,
    )


def judge_synonyms(judge: Judge, synonyms: Proposals, decided: Decided) -> Column:
    different = decided.split | decided.rejected | decided.approved.keys()
    different |= {(b, a) for a, b in different}
    lessons = {
        row: pair in decided.merged
        for row, pair in enumerate(as_pairs(synonyms.first, synonyms.second))
        if pair in decided.merged or pair in different
    }
    return judge.probabilities(synonyms.evidence, synonyms.first, synonyms.second, lessons)


def _concept(id: str, node: Node) -> Concept:
    aliases = node.seed.seeds[0].aliases if node.seed else ()
    return Concept(id, node.label, tuple(node.terms), node.category, node.seed is not None, aliases)


def _has_photos(node: Node) -> bool:
    return node.seed is None or len(node.terms) > 1


def _shelves(survey: Survey, ids: list[str], filled: set[str]) -> Iterator[tuple[Category, str]]:
    """A root with nothing else under it is its own shelf, and saves the visitor a step."""
    for category, path in headings().shelves.items():
        shelf, root = (ids[survey.number[seed.term]] for seed in (path.seeds[0], path.seeds[-1]))
        yield category, root if is_catch_all(path) and root not in filled else shelf


def _with_ancestors(ids: set[str], relations: list[Relation]) -> set[str]:
    while above := {r.parent for r in relations if r.confident and r.child in ids} - ids:
        ids |= above
    return ids


def _doubtful_merges(
    study: Study, synonyms: Proposals, sameness: Column, survey: Survey, ids: list[str], decided: Decided
) -> list[Merge]:
    """At most one for each concept: the likeliest."""
    explainer = Explainer(study.terms, synonyms, study.community)
    settled = {frozenset(pair) for pair in (*decided.merged, *decided.split, *decided.approved, *decided.rejected)}
    merges: dict[int, Merge] = {}
    for row in np.argsort(-sameness, kind="stable")[: (sameness >= WORTH_ASKING).sum()].tolist():
        into, concept = sorted(
            survey.number[study.terms.nodes[side[row]].terms[0]] for side in (synonyms.first, synonyms.second)
        )
        both_seeded = survey.nodes[into].seed and survey.nodes[concept].seed
        if into != concept and concept not in merges and not both_seeded and {into, concept} not in settled:
            merges[concept] = Merge(ids[concept], ids[into], round(float(sameness[row]), 3), explainer.reasons(row))
    return list(merges.values())
