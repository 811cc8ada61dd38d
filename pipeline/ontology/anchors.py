"""Anchoring names in WordNet: the sense that fits a tag's category and its company, or that of its head noun."""

from functools import cache
from math import prod
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from pipeline.classify.meanings import meanings, nouns
from pipeline.core.categories import Category, facet_of
from pipeline.knowledge.wordnet import wordnet
from pipeline.ontology.dates import named_date
from pipeline.ontology.headings import headings
from pipeline.ontology.nodes import Anchor, TermGroup
from pipeline.ontology.word_senses import SenseChoice, fit, sense_choices
from pipeline.usage.shares import Usage

FAR_FETCHED = 0.3  # a sense that is less likely than this is not used
SURE_CATEGORY = 0.7
HEARD = 20  # contributors; more say little that is new about a tag's company
IDLE_COMPANY, PEOPLE_COMPANY = 0.3, 0.5  # such tags on the average photo of a name
USUAL_LIFT = 1.5  # that of a sense of which the library can say nothing, beside those that it can


def anchor_nodes(
    nodes: list[TermGroup], usage: Usage, uses: csr_array, credits: NDArray[np.bool_], community: bool
) -> None:
    """Give each node its sense, and the date or the heading that it means, if any.

    `uses` is photos × nodes. `credits` marks the nodes that, if they are people, took the photos.
    """
    choices = list(map(_choices, nodes))
    names = np.array(list(map(_is_personal_name, nodes)), np.bool_)
    for row in np.flatnonzero((names & credits) | _far_from_people(nodes, choices, usage, names, community)).tolist():
        choices[row] = ()
    rows = [row for row, found in enumerate(choices) if found and not nodes[row].seed]
    lifts, trust = _lifts(choices, rows, usage, uses)
    topics = headings().topics.tolist()
    for row, by_topic, trusted in zip(rows, lifts, trust.tolist(), strict=True):
        found = choices[row]
        # A plate among bowls and spoons is not the one in baseball, nor is `craft` among yarn a boat.
        weights = [
            one.weight * prod(map(by_topic.item, topics[one.heading] if one.heading >= 0 else ())) for one in found
        ]
        unfitting = (1 - sum(choice.weight for choice in found)) * USUAL_LIFT**trusted
        best, likelihood = found[weights.index(max(weights))], max(weights) / (sum(weights) + unfitting)
        if likelihood >= FAR_FETCHED:
            nodes[row].anchor = Anchor(best.synset, likelihood, best.head, best.stated)


@cache
def is_common_word(name: str) -> bool:
    """Whether its first sense as a noun or an adjective, or any that is in frequent use, is written in lower case."""
    if not meanings(name):
        return False
    senses = wordnet().lookup(name) + wordnet().senses(name, "a")
    return any(sense.lemma[0].islower() and (not rank or sense.count > 1) for rank, sense in enumerate(senses))


def _is_personal_name(node: TermGroup) -> bool:
    return node.named and node.category == Category.PERSON and node.name not in headings().named  # `couple`


def _far_from_people(
    nodes: list[TermGroup],
    choices: list[tuple[SenseChoice, ...]],
    usage: Usage,
    names: NDArray[np.bool_],
    community: bool,
) -> NDArray[np.bool_]:
    """A name that comes with cameras and awards, and seldom with a word for people, is a credit or a brand.

    In a community it needs no cameras: there a name is as often an architect's or a collector's as a sitter's. Nor does
    a word that only may be for a person, such as `epicure`.
    """
    root = headings().topic_terms.index("wn:people")
    first = np.array([found[0].heading if found else -1 for found in choices], np.intp)
    people = (first >= 0) & (headings().topics[first, 1] == root) & ~names
    unsure = people.copy()
    unsure[people] = [_is_unsure(nodes[row], choices[row][0]) for row in np.flatnonzero(people).tolist()]
    people &= ~unsure
    people &= first != headings().by_term["wn:artistsandperformers"]  # `photographer` comes with a credit
    idle = np.array([node.source == "camera" or node.category == Category.NOISE for node in nodes], np.bool_)
    doubted = unsure | (names & (community | (usage.shares @ idle >= IDLE_COMPANY)))
    return doubted & (usage.shares @ people < PEOPLE_COMPANY)


def _is_unsure(node: TermGroup, sense: SenseChoice) -> bool:
    return node.confidence < SURE_CATEGORY and not (sense.stated or node.seed)


def _lifts(
    choices: list[tuple[SenseChoice, ...]], rows: list[int], usage: Usage, uses: csr_array
) -> tuple[NDArray[Any], NDArray[Any]]:
    """Rows × topics: how much more often than by chance its companions are of that topic. A sense has two.

    Also, from 0 to 1, how much company each row has had.
    """
    first = [(row, found[0]) for row, found in enumerate(choices) if found and found[0].heading >= 0]
    entries = [choice.weight for _, choice in first], ([row for row, _ in first], [c.heading for _, c in first])
    own = csr_array(entries, shape=(len(choices), len(headings().paths)), dtype=np.float32)
    own = own @ headings().topic_table
    heard = usage.contributors[rows].clip(max=HEARD)[:, None].astype(np.float32)
    seen = (usage.sample[rows] @ (uses @ own) - own[rows]).toarray().clip(0) * heard
    everywhere = usage.contributors.astype(np.float32) @ own
    company = seen.sum(axis=1, keepdims=True)
    by_topic = np.sqrt((seen + 0.7) / (company * (everywhere / max(everywhere.sum(), 1)) + 0.7))
    return by_topic, (company / (company + 20))[:, 0]


def _choices(node: TermGroup) -> tuple[SenseChoice, ...]:
    """A node that is a date or a heading is marked as that seed, and has no other sense."""
    name = node.english or node.name
    if node.category == Category.TIME:
        node.seed = named_date(name)
    node.seed = node.seed or headings().by_label.get(node.name)  # as exported keywords bring them back
    category = node.category or node.guess
    for form in () if node.seed or not nouns(name) else (name, *wordnet().base_forms(name)):
        path, synset = headings().by_name.get(form, (None, None))
        if path and synset and category:
            fitting = fit(synset, category) and path.facet == facet_of(category)
            if fitting or category == Category.OTHER:
                node.seed, node.anchor = path, Anchor(synset, 1.0)
                return (SenseChoice(synset, headings().number(path), 1, ""),)
    return () if node.seed else sense_choices(node)
