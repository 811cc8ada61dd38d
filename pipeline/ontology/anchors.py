"""Anchoring names in WordNet: the sense that fits a tag's category and its company, or that of its head noun."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from pipeline.core.categories import Category, facet_of
from pipeline.knowledge.wordnet import Synset, WordSense, wordnet
from pipeline.ontology.dates import named_date
from pipeline.ontology.headings import ascent, headings, is_catch_all
from pipeline.ontology.nodes import Anchor, TermGroup
from pipeline.usage.shares import Usage

SITES = (Category.LOCATION, Category.OBJECT, Category.ARTIFACT)  # the categories that a named place can have
FAR_FETCHED = 0.3  # a sense that is less likely than this is not used

# WordNet's classes, other than its own, in which a category's words are also found.
_AKIN: dict[Category, set[str]] = {
    Category.ACT: {"event", "time", "Tops"},
    Category.TIME: {"event", "act"},
    Category.PHENOMENON: {"event", "process", "state", "object", "substance"},
    Category.OBJECT: {"location", "group", "event", "phenomenon", "substance"},
    Category.LOCATION: {"object", "artifact"},
    Category.ARTIFACT: {"location", "communication"},
    Category.PLANT: {"group", "food", "Tops"},
    Category.FOOD: {"plant", "Tops"},
    Category.SUBSTANCE: {"object"},
    Category.PERSON: {"group", "Tops"},
    Category.GROUP: {"Tops"},
    Category.ANIMAL: {"group", "Tops"},
}
_LANDMARKS = ("wn:landandwater", "wn:buildingsandplaces", "wn:art", "wn:transport", "wn:skyandweather")
_OPENERS = {"lake": "lake", "loch": "lake", "mount": "mountain", "mt": "mountain", "cape": "cape", "fort": "fort"}
_PREPOSITIONS = {"of", "at", "in", "on", "from", "with", "over", "near", "to", "for", "by"}


class _Choice(NamedTuple):
    """Senses under one heading are as good as each other here, so the best of them stands for all."""

    synset: Synset
    heading: int  # its number, or -1
    weight: float  # its share of all the name's senses
    head: str


def anchor_nodes(nodes: list[TermGroup], usage: Usage) -> None:
    """Give each node its sense, and the date or the heading that it means, if any."""
    choices = [() if _seed(node) else _choices(node) for node in nodes]
    first = [(row, found[0]) for row, found in enumerate(choices) if found and found[0].heading >= 0]
    entries = [choice.weight for _, choice in first], ([row for row, _ in first], [c.heading for _, c in first])
    filed = csr_array(entries, shape=(len(nodes), len(headings().paths) + 1), dtype=np.float32)
    torn = [row for row, found in enumerate(choices) if len(found) > 1]
    company = dict(zip(torn, (usage.shares[torn] @ filed - filed[torn]).toarray().clip(0, 1), strict=True))
    for row, found in enumerate(choices):
        if found:
            # A plate among bowls and spoons is not the one in baseball.
            weights = [c.weight * (1 + 8 * company[row][c.heading] if row in company else 1) for c in found]
            best, unfitting = found[weights.index(max(weights))], 1 - sum(choice.weight for choice in found)
            if (likelihood := max(weights) / (sum(weights) + unfitting)) >= FAR_FETCHED:
                nodes[row].anchor = Anchor(best.synset, likelihood, best.head)


@cache
def is_common_word(name: str) -> bool:
    """Whether its first sense as a noun or an adjective, or any that is in frequent use, is written in lower case."""
    senses = wordnet().lookup(name) + wordnet().senses(name, "a")
    return any(sense.lemma[0].islower() and (not rank or sense.count > 1) for rank, sense in enumerate(senses))


def is_noun_phrase(words: tuple[str, ...]) -> bool:
    """Of several words: not a saying (`on the road`), a list (`light and shadow`) or a view (`winters cape`)."""
    if len(words) < 2 or words[0] in _PREPOSITIONS or words[0].isdigit():
        return False
    saying = words[-2] in ("the", "a", "and") and len(words) > 2 and words[-3] not in _PREPOSITIONS
    return not saying and not "".join(words).endswith(("scape", "scapes"))


def _seed(node: TermGroup) -> bool:
    name = node.english or node.name
    if node.category == Category.TIME:
        node.seed = named_date(name)
    node.seed = node.seed or headings().by_label.get(node.name)  # as exported keywords bring them back
    for form in (name, *wordnet().base_forms(name)) if node.category and not node.seed else ():
        path, synset = headings().by_name.get(form, (None, None))
        if path and synset and node.category and _fit(synset, node.category) and path.facet == facet_of(node.category):
            node.seed, node.anchor = path, Anchor(synset, 1.0)
    return node.seed is not None


def _choices(node: TermGroup) -> tuple[_Choice, ...]:
    if node.category is None or facet_of(node.category) is None or node.source == "camera":
        return ()
    found = _senses(node.english or node.name, node.category, node.named, "")
    if node.category == Category.PERSON and node.named:  # its last word is a surname
        return found if len(node.words) > 1 else ()
    if not found and node.category in (Category.ANIMAL, Category.PLANT) and len(node.words) > 1:
        found = _senses(f"genus{node.words[0]}", node.category, True, node.words[0]) if node.source == "species" else ()
    for head in () if found else _heads(node.words):
        if found := _senses(head, node.category, node.named, head):
            break
    return found


def _heads(words: tuple[str, ...]) -> Iterator[str]:
    """The phrases that may say what kind of thing the name is, the most telling first."""
    if not is_noun_phrase(words):
        return
    end = next((at for at in range(1, len(words)) if words[at] in _PREPOSITIONS), len(words))
    if words[0] in _OPENERS and end == 2:
        yield _OPENERS[words[0]]
    for start in range(max(end - 3, 1 if end == len(words) else 0), end):
        if len(head := "".join(words[start:end])) > 2:
            yield head


def _fit(synset: Synset, category: Category) -> float:
    kind = synset.lexname.removeprefix("noun.")
    return 1.0 if kind == category else 0.3 if kind in _AKIN.get(category, ()) else 0.0


@cache
def _senses(name: str, category: Category, named: bool, head: str) -> tuple[_Choice, ...]:
    """The senses that fit, the likeliest first."""
    senses = [sense for sense in wordnet().lookup(name) if not head or sense.lemma[0].islower() or name != head]
    by_heading: dict[int, list[tuple[float, Synset]]] = {}
    total = 0.02  # for the senses that WordNet lacks
    for rank, sense in enumerate(senses):
        heading = ascent(sense.synset)[1]
        # Things under the everyday headings are photographed more than they are written about.
        weight = _prominence(sense, rank) * (1 if heading and not is_catch_all(heading) else 0.4)
        fit = _fit(sense.synset, category) * _plausible(sense, category, named, whole=not head)
        total += weight * max(fit, 0.25 if head else 0.1)
        if fit:
            number = headings().paths.index(heading) if heading else -1
            by_heading.setdefault(number, []).append((weight * fit, sense.synset))
    found = (
        _Choice(max(alike, key=lambda each: each[0])[1], number, sum(weight for weight, _ in alike) / total, head)
        for number, alike in by_heading.items()
    )
    return tuple(sorted(found, key=lambda choice: -choice.weight))


def _plausible(sense: WordSense, category: Category, named: bool, whole: bool) -> bool:
    """`whole` says that it is a sense of the whole name, not of its head noun."""
    heading = ascent(sense.synset)[1]
    root = heading.seeds[-1].term if heading else None
    if category == Category.PLANT and root == "wn:materials":
        return False  # WordNet files the wood with the tree, and often first
    if named and category in SITES and root not in (None, *_LANDMARKS):
        return False  # Spruce Tree House is no toy
    if not whole:
        return not heading or heading.seeds[0].term != "wn:sunmoonandstars"  # brittle star, harvest moon
    if not named:
        return not (sense.synset.instance and sense.lemma[0].isupper())
    if sense.synset.instance and any(other.startswith(f"{sense.lemma} Falls") for other in sense.synset.lemmas):
        return False  # Yosemite and Niagara are more than their waterfalls
    # A proper name does not take the sense of an everyday word, though the name of a species may.
    species = category in (Category.ANIMAL, Category.PLANT, Category.FOOD)
    return species or not sense.lemma.islower() or " " in sense.lemma


def _prominence(sense: WordSense, rank: int) -> float:
    return ((1 + sense.count) * (1 + len(sense.synset.hyponyms) / 2)) ** 0.5 / (1 + rank) ** 0.7
