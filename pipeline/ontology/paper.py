"""The vocabulary by Schmitz's method exactly: every tag is a concept, with no seeds and no merges."""

from collections import Counter, defaultdict

from pipeline.core.categories import Facet, Method, facet_of
from pipeline.core.corpus import Corpus
from pipeline.core.progress import Progress
from pipeline.core.reasons import because
from pipeline.core.shards import FanOut
from pipeline.core.terms import tag_term
from pipeline.core.vocabulary import Concept, Reading, Relation, Vocabulary
from pipeline.ontology.candidates import find_candidates
from pipeline.ontology.subsumption import Weights, best_paths, prune_and_reinforce, trees
from pipeline.ontology.thresholds import Thresholds

T, MIN_PHOTOS, MIN_OWNERS = 0.8, 10, 5


def paper_vocabulary(
    corpus: Corpus,
    readings: list[Reading],
    thresholds: Thresholds,
    fan_out: FanOut,
    progress: Progress,
) -> Vocabulary:
    terms = [tag_term(tag) for tag in corpus.tags]
    limits = thresholds.t or T, thresholds.min_photos or MIN_PHOTOS, thresholds.min_owners or MIN_OWNERS
    found = find_candidates(corpus.uses, corpus.owner, *limits, fan_out, progress)
    shares: Weights = defaultdict(dict)
    photos = {}
    for parent, child, together, total in zip(*(column.tolist() for column in found), strict=True):
        shares[child][parent], photos[child] = together / total, total
    parent_of = best_paths(prune_and_reinforce(shares), photos)

    relations = []
    for root, descendants in trees(parent_of).items():
        facet = _facet([readings[tag] for tag in (root, *descendants)])
        for child in descendants:
            parent, share = parent_of[child], shares[child][parent_of[child]]
            reason = because(
                "{share:.0%} of the photos tagged “{child}” are also tagged “{parent}”",
                share=float(share),
                child=corpus.tags[child],
                parent=corpus.tags[parent],
            )
            relations.append(Relation(terms[parent], terms[child], facet, "induced", share, True, (reason,)))
    concepts = [
        Concept(term, reading.label, (term,), reading.category) for term, reading in zip(terms, readings, strict=True)
    ]
    return Vocabulary(Method.PAPER, readings, concepts, relations)


def _facet(tree: list[Reading]) -> Facet:
    """The paper's trees have no facets, so each takes its root's, or else the one that most of its tags have."""
    votes = Counter(facet for reading in tree if (facet := facet_of(reading.category)))
    return facet_of(tree[0].category) or max(Facet, key=votes.__getitem__)
