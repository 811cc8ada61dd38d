"""The WordNet seed (Schmitz 5.4): a short upper tree of everyday headings, read from `data/headings.txt`."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache, cached_property
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from pipeline.core.categories import Category, Facet
from pipeline.core.text import squash
from pipeline.knowledge.wordnet import Synset, wordnet
from pipeline.ontology.draft import Seed, SeedPath

_DATA = Path(__file__).parent / "data"
_SOURCES = {Facet.WHAT: "wordnet", Facet.WHEN: "wordnet", Facet.WHERE: "geonames"}


@dataclass
class Headings:
    paths: list[SeedPath] = field(default_factory=list)
    second_paths: list[SeedPath] = field(default_factory=list)  # of the headings that stand in two facets
    shelves: dict[Category, SeedPath] = field(default_factory=dict)
    by_term: dict[str, int] = field(default_factory=dict)  # each heading's number: its position in `paths`
    by_sense: dict[str, SeedPath] = field(default_factory=dict)  # the heading that is, or holds, each listed sense
    by_label: dict[str, SeedPath] = field(default_factory=dict)  # squashed, for the labels of several words
    by_name: dict[str, tuple[SeedPath, Synset]] = field(default_factory=dict)  # the words that mean a heading itself
    named: dict[str, list[Synset]] = field(default_factory=dict)  # the listed senses, by the word they are listed under
    added: dict[str, list[Synset]] = field(default_factory=dict)  # what each word of `kinds.txt` is a kind of
    openers: dict[str, str] = field(default_factory=dict)  # the English noun for a name's first word

    def number(self, path: SeedPath | None) -> int:
        return self.by_term[path.seeds[0].term] if path else -1

    @cached_property
    def gear(self) -> SeedPath:
        """WordNet knows no camera by name, so they go where its cameras go."""
        return self.by_sense[self.named["photographicequipment"][0].id]

    @cached_property
    def somebody(self) -> Synset:
        """The sense that stands for anyone who is known by name."""
        return self.named["namesake"][0]

    @cached_property
    def topic_terms(self) -> list[str]:
        """Topics are the roots and the headings just below them: what a tag's company can be expected to tell."""
        return [path.seeds[0].term for path in self.paths if len(path.seeds) <= 2]

    @cached_property
    def topics(self) -> NDArray[Any]:
        """Headings × 2: the number of each one's nearest topic, and that of its root."""
        ends = ((path.seeds[-2:][0], path.seeds[-1]) for path in self.paths)
        return np.array([[self.topic_terms.index(seed.term) for seed in pair] for pair in ends])

    @cached_property
    def topic_table(self) -> csr_array:
        """Headings × topics, with 1 for a heading's topic and its root."""
        table = np.zeros((len(self.paths), len(self.topic_terms)), np.float32)
        np.put_along_axis(table, self.topics, 1, axis=1)
        return csr_array(table)


@cache
def headings() -> Headings:
    found, facet = Headings(), Facet.WHAT
    above: list[Seed] = []
    trees, _, second_parents = _text("headings").partition("[also]")
    for line in trees.splitlines():
        if line.startswith("["):
            facet = Facet(line.strip("[]"))
        elif line:
            names, _, senses = line.strip().partition(":")
            label, *former = names.split(" = ")
            same, _, held = senses.partition(";")
            shelved = Category(same.split()[1]) if same.startswith(" shelf ") else None
            meant = [] if shelved else list(_senses(same))
            kind = "shelf" if shelved or label.startswith("Other ") else "wn"
            seed = Seed(
                f"{kind}:{shelved or squash([label, *former][-1])}", label, shelved, (*former, *_synonyms(meant))
            )
            above[(len(line) - len(line.lstrip())) // 2 :] = [seed]
            _add(found, SeedPath(above[::-1], facet, _SOURCES[facet]), meant, list(_senses(held)))
            found.by_label |= {squash(name): found.paths[-1] for name in (label, *former) if " " in name}
    for labels in (line.split(": ") for line in second_parents.splitlines() if line):
        child, parent = (found.paths[found.by_term[f"wn:{squash(label)}"]] for label in labels)
        found.second_paths.append(parent._replace(seeds=[child.seeds[0], *parent.seeds]))
    kinds, _, openers = _text("kinds").replace("\n ", "").partition("[openers]")
    for (_, synset), word in _listed_words(kinds):
        found.added.setdefault(word, []).append(synset)
    found.openers = {word: squash(lemma) for (lemma, _), word in _listed_words(openers)}
    return found


def _add(found: Headings, path: SeedPath, meant: list[tuple[str, Synset]], held: list[tuple[str, Synset]]) -> None:
    seed = path.seeds[0]
    found.by_term[seed.term] = len(found.paths)
    found.paths.append(path)
    if seed.category:
        found.shelves[seed.category] = path
    for lemma, synset in meant + held:
        found.by_sense[synset.id] = path
        if not is_catch_all(path):
            found.named.setdefault(squash(lemma), []).append(synset)
    for lemma, synset in meant:
        found.by_name.setdefault(squash(lemma), (path, synset))


def _synonyms(meant: list[tuple[str, Synset]]) -> tuple[str, ...]:
    """The words that search takes for a heading: those listed, and WordNet's others that mean nothing else."""
    only = (word for _, synset in meant for word in synset.lemmas if len(wordnet().senses(word)) == 1)
    return tuple(dict.fromkeys([*(lemma for lemma, _ in meant), *only]))


def _text(name: str) -> str:
    return re.sub(r"(?m)^#.*", "", (_DATA / f"{name}.txt").read_text("utf-8"))


def _listed_words(text: str) -> Iterator[tuple[tuple[str, Synset], str]]:
    for sense, _, listed in (line.partition(":") for line in text.splitlines() if line):
        yield from ((next(_senses(sense)), squash(word)) for word in listed.split())


@cache
def ascent(synset: Synset) -> tuple[tuple[str, ...], SeedPath | None]:
    """The senses from this one up to the nearest heading, and that heading."""
    line = [synset, *wordnet().ancestors(synset)]
    if synset.members and any("taxonomic group" in sense.lemmas for sense in line):
        # A genus or a family goes where its members go, by way of the ranks above it.
        ways = [way for member in synset.members if (way := ascent(wordnet().synset(member))[1])]
        return (synset.id, *ranks_above(synset)), _above_most(ways)
    listed = [(sense, headings().by_sense[sense.id]) for sense in line if sense.id in headings().by_sense]
    if not listed:
        return (), None
    # Of the ways up from an unlisted sense, the first heading met wins, unless one below that heading is met too.
    top, path = listed[0]
    for sense, other in () if top is synset else listed:
        if path.seeds[0] in other.seeds[1:]:
            top, path = sense, other
    return tuple(sense.id for sense in line if sense is top or top in wordnet().ancestors(sense)), path


@cache
def ranks_above(synset: Synset) -> tuple[str, ...]:
    """The genus, family, order and so on of an animal or a plant."""
    if synset.category not in (Category.ANIMAL, Category.PLANT):
        return ()
    wholes = next((sense.member_of for sense in (synset, *wordnet().ancestors(synset)) if sense.member_of), ())
    ranks = (whole for whole in map(wordnet().synset, wholes) if whole.category == synset.category)
    return next(((rank.id, *ranks_above(rank)) for rank in ranks), ())


def _above_most(paths: list[SeedPath]) -> SeedPath | None:
    """The lowest heading that most of these lie under, unless it is a root."""
    counts = Counter(seed.term for path in paths for seed in path.seeds[:-1])
    shared = [headings().by_term[term] for term, count in counts.items() if count > 0.75 * len(paths)]
    return headings().paths[max(shared)] if shared else None


def is_catch_all(heading: SeedPath) -> bool:
    return heading.seeds[0].label.startswith("Other ")


def _senses(listed: str) -> Iterator[tuple[str, Synset]]:
    for sense in listed.split():
        lemma, _, number = sense.replace("_", " ").partition(".")
        yield lemma, wordnet().senses(lemma)[int(number) - 1].synset
