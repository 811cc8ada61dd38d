"""The built-in vocabulary of things that can be seen, read from `data/things.txt` and hung under the headings."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from pipeline.core.terms import seen_term
from pipeline.core.text import squash
from pipeline.knowledge.siglip import TextEncoder, Vectors, unit
from pipeline.ontology.draft import Seed, SeedPath
from pipeline.ontology.headings import headings

DATA = Path(__file__).parent / "data"
QUESTION_VECTORS = DATA / "questions.npz"
_NOTHING, _SIGNS = "Nothing", " in"
_SIGN = 0.6  # the part of a sign's vote that counts
_WORDINGS = ("{}", "this is a photo of {}.")


@dataclass(frozen=True)
class Thing:
    path: SeedPath  # it starts at a heading if the thing is that heading
    names: tuple[str, ...]  # the first is what a tag for it would say
    questions: tuple[str, ...]  # what the model is asked

    @property
    def term(self) -> str:
        return seen_term(squash(self.path.seeds[0].label))

    @property
    def is_heading(self) -> bool:
        return self.path.seeds[0].term != self.term


@dataclass(frozen=True)
class Things:
    all: list[Thing]  # each after those above it
    distractors: list[str]
    signs: list[tuple[str, str]]  # the terms of a thing, and of another in whose pictures it is usually seen

    @cached_property
    def questions(self) -> list[str]:
        return [question for thing in self.all for question in thing.questions] + self.distractors

    @cached_property
    def parents(self) -> NDArray[np.int32]:
        """The nearest thing above each, or -1. Headings that only group, such as Weather, are not things."""
        numbers = {thing.path.seeds[0].term: number for number, thing in enumerate(self.all)}
        above = ((numbers[seed.term] for seed in thing.path.seeds[1:] if seed.term in numbers) for thing in self.all)
        return np.array([next(found, -1) for found in above], np.int32)

    @cached_property
    def fine(self) -> list[int]:
        """Kinds of kinds, such as species, that are not standard headings."""
        return [at for at, thing in enumerate(self.all) if not thing.is_heading and len(list(self.upward(at))) > 2]

    @cached_property
    def answers(self) -> csr_array:
        """Things × questions, with 1 for a thing's own questions and its kinds', and less for those of its signs."""
        numbers = {thing.term: number for number, thing in enumerate(self.all)}
        weights = np.zeros((len(self.all), len(self.questions)), np.float32)
        for question, owner in enumerate(number for number, thing in enumerate(self.all) for _ in thing.questions):
            weights[list(self.upward(owner)), question] = 1
        kinds = weights.copy()
        for thing, sign in self.signs:
            above = list(self.upward(numbers[thing]))
            weights[above] = np.maximum(weights[above], _SIGN * kinds[numbers[sign]])
        return csr_array(weights)

    @cached_property
    def vectors(self) -> Vectors:
        """Of the questions. They ship with the product, as making them takes a minute."""
        with np.load(QUESTION_VECTORS) as stored:
            numbers = {question: number for number, question in enumerate(stored["questions"].tolist())}
            return unit(stored["vectors"][[numbers[question] for question in self.questions]])

    def upward(self, number: int) -> Iterator[int]:
        while number >= 0:
            yield number
            number = self.parents.item(number)


def question_vector(encoder: TextEncoder, question: str) -> Vectors:
    return unit(np.sum([encoder.encode(wording.format(question)) for wording in _WORDINGS], axis=0))


@cache
def things() -> Things:
    paths = {path.seeds[0].label: path for path in headings().paths}
    found, distractors, signs = [], [], []
    text = re.sub(r"(?m)^#.*", "", (DATA / "things.txt").read_text("utf-8")).replace("\n  ", " ")
    for head, _, listed in (line.partition(":") for line in text.splitlines() if line):
        if head.endswith(_SIGNS):
            named = [head.removesuffix(_SIGNS), *listed.strip().split(", ")]
            signs += [(seen_term(squash(named[0])), seen_term(squash(sign))) for sign in named[1:]]
            continue
        (parent,), questions = _read(head)
        if parent == _NOTHING:
            distractors = list(questions)
            continue
        above = paths[parent]
        if questions:
            found.append(Thing(above, (*above.seeds[0].aliases[:1], parent.lower()), questions))
        for names, questions in map(_read, filter(None, listed.strip().split(", "))):
            seed = Seed(seen_term(squash(names[0])), names[0][0].upper() + names[0][1:], None, names[1:])
            paths[names[0]] = above._replace(seeds=[seed, *above.seeds])
            found.append(Thing(paths[names[0]], names, questions or (names[0].lower(),)))
    return Things(sorted(found, key=lambda thing: len(thing.path.seeds)), distractors, signs)


def _read(entry: str) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """Its names and its questions."""
    names, _, questions = entry.removesuffix(")").partition(" (")
    return tuple(names.split("|")), tuple(filter(None, questions.split("; ")))
