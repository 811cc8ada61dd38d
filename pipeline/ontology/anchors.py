"""Anchoring names in WordNet: the sense that fits a tag's category, or the sense of its head noun."""

from collections.abc import Iterator
from functools import cache

from pipeline.categories import Category, facet_of
from pipeline.knowledge.wordnet import WordSense, wordnet
from pipeline.ontology.dates import named_date
from pipeline.ontology.headings import ascent, headings
from pipeline.ontology.nodes import Anchor, Node

SITES = (Category.LOCATION, Category.OBJECT, Category.ARTIFACT)  # the categories that a named place can have

# WordNet's classes, other than its own, in which a category's words are also found.
_AKIN: dict[Category, set[str]] = {
    Category.ACT: {"event", "time"},
    Category.TIME: {"event", "act"},
    Category.PHENOMENON: {"event", "process", "state", "object", "substance"},
    Category.OBJECT: {"location", "group", "event", "phenomenon", "substance"},
    Category.LOCATION: {"object", "artifact"},
    Category.ARTIFACT: {"location", "communication"},
    Category.PLANT: {"group", "object"},
    Category.FOOD: {"plant"},
    Category.SUBSTANCE: {"object"},
    Category.PERSON: {"group"},
    Category.ANIMAL: {"group"},
}
_OPENERS = {"lake": "lake", "loch": "lake", "mount": "mountain", "mt": "mountain", "cape": "cape", "fort": "fort"}
_PREPOSITIONS = {"of", "at", "in", "on", "from", "with", "over", "near", "to", "for", "by"}


def anchor(node: Node) -> None:
    """Give the node its sense, and the date or the heading that it means, if any."""
    category, name = node.category, node.english or node.name
    if category is None or facet_of(category) is None:
        return
    if category == Category.TIME and (date := named_date(name)):
        node.seed = date
        return
    for form in (name, *wordnet().base_forms(name)):
        path, synset = headings().by_name.get(form, (None, None))
        fitting = synset and (_fit(synset.lexname, category) or synset.lexname == "noun.Tops")
        if path and synset and fitting and path.facet == facet_of(category):
            node.seed, node.anchor = path, Anchor(synset, 1.0)
            return
    node.anchor = _best_sense(name, category, node.named, "")
    for head in _heads(node.words) if node.anchor is None else ():
        if found := _best_sense(head, category, False, head):
            node.anchor = found
            return


def is_common_word(name: str) -> bool:
    """Whether WordNet's usual sense of it, as a noun or an adjective, is written in lower case."""
    senses = wordnet().lookup(name) or wordnet().senses(name, "a")
    return bool(senses) and senses[0].lemma[0].islower()


def _heads(words: tuple[str, ...]) -> Iterator[str]:
    """The phrases that may say what kind of thing the name is, the most telling first."""
    if len(words) < 2:
        return
    end = next((at for at in range(1, len(words)) if words[at] in _PREPOSITIONS), len(words))
    if words[0] in _OPENERS and end == 2:
        yield _OPENERS[words[0]]
    for start in range(max(end - 3, 1 if end == len(words) else 0), end):
        yield "".join(words[start:end])


def _fit(lexname: str, category: Category) -> float:
    kind = lexname.removeprefix("noun.")
    return 1.0 if kind == category else 0.3 if kind in _AKIN.get(category, ()) else 0.0


@cache
def _best_sense(name: str, category: Category, named: bool, head: str) -> Anchor | None:
    senses = [sense for sense in wordnet().lookup(name) if not (head and sense.lemma[0].isupper())]
    weights = [_weight(sense, rank, category, named) for rank, sense in enumerate(senses)]
    if not any(weights):
        return None
    best = senses[weights.index(max(weights))].synset
    # Senses under one heading are as good as each other here, and a little is left for senses that WordNet lacks.
    agreeing = sum(
        w for w, sense in zip(weights, senses, strict=True) if w and ascent(sense.synset)[1] == ascent(best)[1]
    )
    return Anchor(best, agreeing / (sum(weights) + 0.05), head)


def _weight(sense: WordSense, rank: int, category: Category, named: bool) -> float:
    fit = _fit(sense.synset.lexname, category)
    if not fit or (named and category in SITES and sense.lemma.islower() and " " not in sense.lemma):
        return 0
    heading = ascent(sense.synset)[1]
    photographed = 1 if heading and not heading.seeds[0].label.startswith("Other") else 0.4
    return fit * photographed * (1 + sense.count) ** 0.5 / (1 + rank) ** 0.7
