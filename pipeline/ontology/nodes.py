"""Nodes: a term, or a concept's terms, with all that is known of its meaning."""

import numpy as np
from msgspec import Struct
from scipy.sparse import csr_array

from pipeline.core.categories import Category
from pipeline.core.corpus import Corpus
from pipeline.core.terms import sense_term, tag_term
from pipeline.core.text import squash
from pipeline.core.vocabulary import Placements, Reading
from pipeline.knowledge.wordnet import Synset
from pipeline.ontology.draft import SeedPath
from pipeline.usage.arrays import ranges


class Anchor(Struct, frozen=True, gc=False):
    """The WordNet sense that a node has, or that its head noun has."""

    synset: Synset
    likelihood: float  # of this sense among those that fit
    head: str = ""  # empty if the whole name has the sense
    stated: bool = False  # our lists or the term itself give it this sense, so that is no guess

    @property
    def certain(self) -> bool:
        return self.stated or not self.head


class TermGroup(Struct, gc=False):
    terms: list[str]
    label: str
    category: Category | None = None
    confidence: float = 1.0
    name: str = ""  # squashed
    words: tuple[str, ...] = ()
    english: str = ""  # squashed, if the name is a foreign word
    language: str = ""  # this and the next two are as in `Reading`
    base: str = ""
    sense: str = ""
    named: bool = False  # a proper name
    broader: str = ""  # see `Reading`
    source: str = ""  # of its reading
    guess: Category | None = None  # its category, or else the likeliest
    anchor: Anchor | None = None
    place: int = -1  # in the gazetteer
    within: int = -1  # the place there that `broader` names
    capitalised: bool = False  # as typed, in a library that writes its everyday words in lower case
    seed: SeedPath | None = None  # the seeded concept that it is


def term_nodes(corpus: Corpus, readings: list[Reading], senses: Placements) -> tuple[list[TermGroup], csr_array]:
    """A node for each tag and each other sense of a tag, and the photos × nodes matrix."""
    nodes = [tag_node(reading) for reading in readings]
    capitals = np.array([spelling[:1].isupper() for spelling in corpus.spellings], np.bool_)
    everyday = capitals[np.array([not reading.named for reading in readings], np.bool_)]
    if everyday.sum() < len(everyday) / 2:
        for column in np.flatnonzero(capitals).tolist():
            nodes[column].capitalised = True
    indptr, columns = corpus.uses.indptr, corpus.uses.indices.copy()
    for column, reading in enumerate(readings):
        for sense in reading.senses:
            term, tag = sense_term(reading.tag, sense.category), nodes[column]
            rows = senses.get(term, np.zeros(0, np.int32))
            entries = ranges(indptr[rows], indptr[rows + 1] - indptr[rows])
            columns[entries[columns[entries] == column]] = len(nodes)
            named = sense.category == Category.LOCATION
            nodes.append(
                TermGroup([term], sense.label, sense.category, sense.confidence, tag.name, tag.words, named=named)
            )
            nodes[-1].guess = sense.category
            nodes[-1].english = tag.english if tag.language else ""
    return nodes, csr_array((corpus.uses.data, columns, indptr), shape=(len(corpus), len(nodes)))


def tag_node(reading: Reading) -> TermGroup:
    words = tuple(filter(None, map(squash, reading.words)))
    name = "".join(words) or squash(reading.tag)  # the words of a machine tag are those of its value
    if words == reading.words and name == reading.tag:  # one copy of each saves memory
        words, name = reading.words, reading.tag
    if reading.language and reading.english:  # so that a front door is a door in any language
        words = tuple(map(squash, reading.english.split()))
    return TermGroup(
        terms=[tag_term(reading.tag)],
        label=reading.label,
        category=reading.category,
        confidence=reading.confidence,
        name=name,
        words=words or (name,),
        english=squash(reading.english) if reading.english and reading.source != "camera" else "",
        language=reading.language,
        base=reading.base,
        sense=reading.sense,
        named=reading.named,
        broader=reading.broader,
        source=reading.source,
        guess=reading.category or reading.guess,
    )
