"""The long tail of a large community: real towns with invented landmarks, and WordNet's things under their kinds."""

from random import Random
from typing import Any

from pipeline.core.categories import Category
from pipeline.knowledge.gazetteer import gazetteer
from pipeline.knowledge.places import Level
from pipeline.knowledge.wordnet import wordnet

TOWNS = 27_000
LANDMARKS = ["park", "bridge", "lake", "museum", "market"]
THINGS = {Category.ANIMAL, Category.PLANT, Category.ARTIFACT, Category.FOOD, Category.OBJECT, Category.ACT}


def towns(terrains: list[str], seed: int) -> list[list[Any]]:
    """Rows like those of `world.toml`, largest town first."""
    random, places = Random(seed), gazetteer()
    largest = (places.place(int(index)) for index in places.rows["population"].argsort(kind="stable")[::-1])
    rows: list[list[Any]] = []
    while len(rows) < TOWNS:
        if (town := next(largest)).level == Level.TOWN:
            above = {place.level: place.name for place in places.ancestors(town)}
            names = [above.get(Level.COUNTRY, ""), above.get(Level.REGION, ""), town.name]
            rows.append([*names, random.choice(terrains), town.lat, town.lon, [f"{town.name} {k}" for k in LANDMARKS]])
    return rows


def rare_subjects(seed: int) -> list[list[str]]:
    words = wordnet()
    firsts = (senses[0] for name in words.names() if (senses := words.senses(name)))
    paths = [
        [sense.lemma, words.synset(sense.synset.hypernyms[0]).lemmas[0]]
        for sense in firsts
        if sense.synset.category in THINGS and sense.synset.hypernyms
    ]
    Random(seed).shuffle(paths)
    return paths
