"""Merging terms into concepts, each under its natural label (Schmitz 5.2)."""

from collections import defaultdict

import numpy as np
from msgspec.structs import replace

from pipeline.core.terms import tag_of
from pipeline.ontology.anchors import is_common_word
from pipeline.ontology.concept_features import CandidatePairs, Column, ConceptFeatures, as_pairs
from pipeline.ontology.nodes import TermGroup
from pipeline.ontology.synonyms import popularity

SURE = 0.75


def group_terms(features: ConceptFeatures, proposals: CandidatePairs, chances: Column) -> list[list[int]]:
    """The terms of each concept, most used first.

    Each term joins the concept of the likeliest term that is more used than it is. It never joins by way of a rarer
    one, so one ambiguous spelling cannot chain two concepts together.
    """
    targets = defaultdict(list)
    sure = np.flatnonzero(chances >= SURE)
    sure = sure[np.argsort(-chances[sure], kind="stable")]
    for target, term in as_pairs(proposals.first[sure], proposals.second[sure]):
        targets[term].append(target)

    groups: list[list[int]] = []
    group_of: dict[int, int] = {}
    seed_of: dict[int, str] = {}
    seeded: dict[str, int] = {}
    for term in np.argsort(popularity(features)).tolist():
        node = features.nodes[term]
        seed = node.seed.seeds[0].term if node.seed else None
        options = [seeded[seed]] if seed in seeded else [group_of[target] for target in targets.get(term, ())]
        for group in options:
            other_seed = seed is not None and seed_of.get(group, seed) != seed
            same_tag = any(tag_of(features.nodes[member].terms[0]) == tag_of(node.terms[0]) for member in groups[group])
            if not (other_seed or same_tag):
                break
        else:
            group = len(groups)
            groups.append([])
        groups[group_of.setdefault(term, group)].append(term)
        if seed is not None and seed not in seeded:
            seeded[seed], seed_of[group] = group, seed
    return groups


def concept_nodes(terms: list[TermGroup], groups: list[list[int]]) -> list[TermGroup]:
    """A concept reads as its most used classified term, in English if it has one, or else as its seed."""
    nodes, taken = [], set()
    for group in groups:
        members = [terms[term] for term in group]
        lead = min(members, key=lambda member: (member.category is None, bool(member.english)))
        node = replace(lead, terms=[member.terms[0] for member in members], seed=None, place=-1)
        for member in members:
            # A rare spelling's being a town does not make one of an everyday word.
            credible = member is lead or member.place < 0 or not is_common_word(lead.english or lead.name)
            if member.seed and credible and not node.seed and (seed := member.seed.seeds[0]).term not in taken:
                taken.add(seed.term)
                node.terms.append(seed.term)
                node.seed, node.place, node.anchor, node.label = member.seed, member.place, member.anchor, seed.label
                node.category = seed.category or node.category
        nodes.append(node)
    return nodes
