"""The WordNet seed (Schmitz 5.4): a short upper tree of everyday headings, read from `data/headings.txt`."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache, cached_property
from pathlib import Path

from pipeline.core.categories import Category, Facet
from pipeline.core.text import squash
from pipeline.knowledge.wordnet import Synset, wordnet
from pipeline.ontology.draft import Seed, SeedPath

_SOURCES = {Facet.WHAT: "wordnet", Facet.WHEN: "wordnet", Facet.WHERE: "geonames"}


@dataclass
class Headings:
    paths: list[SeedPath] = field(default_factory=list)
    shelves: dict[Category, SeedPath] = field(default_factory=dict)
    by_sense: dict[str, SeedPath] = field(default_factory=dict)  # the heading that is, or holds, each listed sense
    by_label: dict[str, SeedPath] = field(default_factory=dict)  # squashed, for the labels of several words
    by_name: dict[str, tuple[SeedPath, Synset]] = field(default_factory=dict)  # the words that mean a heading itself

    @cached_property
    def gear(self) -> SeedPath:
        """WordNet knows no camera by name, so they go where its cameras go."""
        return self.by_sense[wordnet().senses("photographic equipment")[0].synset.id]


@cache
def headings() -> Headings:
    found, facet = Headings(), Facet.WHAT
    above: list[Seed] = []
    for line in (Path(__file__).parent / "data" / "headings.txt").read_text("utf-8").splitlines():
        if line.startswith("["):
            facet = Facet(line.strip("[]"))
        elif line and not line.startswith("#"):
            label, _, senses = line.strip().partition(":")
            same, _, held = senses.partition(";")
            shelved = Category(same.split()[1]) if same.startswith(" shelf ") else None
            kind = "shelf" if shelved or label.startswith("Other ") else "wn"
            seed = Seed(f"{kind}:{shelved or squash(label)}", label, shelved)
            above[(len(line) - len(line.lstrip())) // 2 :] = [seed]
            found.paths.append(path := SeedPath(above[::-1], facet, _SOURCES[facet]))
            if " " in label:
                found.by_label[squash(label)] = path
            found.by_sense |= {synset.id: path for _, synset in _senses(held)}
            if shelved:
                found.shelves[shelved] = path
            else:
                for name, synset in _senses(same):
                    found.by_sense[synset.id] = path
                    found.by_name.setdefault(name, (path, synset))
    return found


@cache
def ascent(synset: Synset) -> tuple[tuple[str, ...], SeedPath | None]:
    """The senses from this one up to the nearest heading, and that heading."""
    line = [synset, *wordnet().ancestors(synset)]
    if synset.members and any("taxonomic group" in sense.lemmas for sense in line):
        # A genus or a family goes where its members go, by way of the ranks above it.
        ways = [way for member in synset.members if (way := ascent(wordnet().synset(member))[1])]
        shared = (path for path in reversed(headings().paths) if ways and _most_under(path, ways))
        heading = next((path for path in shared if len(path.seeds) > 1), None)
        return (synset.id, *ranks_above(synset)), heading
    listed = [(sense, headings().by_sense[sense.id]) for sense in line if sense.id in headings().by_sense]
    if not listed:
        return (), None
    # A sense can have several ways up: the first heading met wins, unless one below that heading is met too.
    top, path = listed[0]
    for sense, other in listed:
        if path.seeds[0] in other.seeds[1:]:
            top, path = sense, other
    return tuple(sense.id for sense in line if sense == top or top in wordnet().ancestors(sense)), path


@cache
def ranks_above(synset: Synset) -> tuple[str, ...]:
    """The genus, family, order and so on of an animal or a plant."""
    if synset.category not in (Category.ANIMAL, Category.PLANT):
        return ()
    wholes = next((sense.member_of for sense in (synset, *wordnet().ancestors(synset)) if sense.member_of), ())
    ranks = (whole for whole in map(wordnet().synset, wholes) if whole.category == synset.category)
    return next(((rank.id, *ranks_above(rank)) for rank in ranks), ())


def _most_under(heading: SeedPath, paths: list[SeedPath]) -> bool:
    return sum(heading.seeds[0] in path.seeds for path in paths) > 0.75 * len(paths)


def is_catch_all(heading: SeedPath) -> bool:
    return heading.seeds[0].label.startswith("Other ")


def _senses(listed: str) -> Iterator[tuple[str, Synset]]:
    for sense in listed.split():
        lemma, _, number = sense.partition(".")
        yield squash(lemma), wordnet().senses(lemma.replace("_", " "))[int(number) - 1].synset
