"""The part of a large library that bears on a few new tags. It is learned from as a whole library would be."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace

import numpy as np

from pipeline.core.corpus import Corpus
from pipeline.core.text import squash
from pipeline.core.vocabulary import Reading
from pipeline.ontology.name_similarity import singulars
from pipeline.ontology.thresholds import LARGE
from pipeline.usage.contributors import contributors
from pipeline.usage.shares import sample_photos


def companions(corpus: Corpus, tags: Collection[str]) -> set[str]:
    """These tags, and all that share a photo with one."""
    return {corpus.tags[column] for column in np.unique(corpus.uses[corpus.carrying(tags)].indices).tolist()}


def namesakes(corpus: Corpus, readings: Iterable[Reading]) -> set[str]:
    """The tags that are spelled like one of these, or like a part of one: `heron` and `greyherons` of `grey heron`."""
    names = {form for reading in readings for name in _names_in(reading) for form in (name, f"{name}s", f"{name}es")}
    return {tag for tag in corpus.tags if tag in names or (not tag.isalnum() and squash(tag) in names)}


def excerpt(corpus: Corpus, tags: Collection[str]) -> Corpus:
    """Only these tags, on the photos that their usage is measured by.

    Photos from all over the library are added, as tags are judged against the whole and more strictly in a large one.
    """
    columns = sorted(corpus.tag_index[tag] for tag in tags)
    uses = corpus.uses[:, columns]
    narrow = replace(corpus, uses=uses, tags=sorted(tags), spellings=[corpus.spellings[column] for column in columns])
    sample, _ = sample_photos(uses, contributors(corpus)[0])
    return narrow.subset(np.union1d(sample.indices, np.arange(0, len(corpus), max(len(corpus) // LARGE, 1))))


def _names_in(reading: Reading) -> Iterator[str]:
    words = [squash(word) for word in reading.words]
    runs = ("".join(words[start:end]) for end in range(len(words) + 1) for start in range(end))
    for name in filter(None, (reading.tag, reading.english, reading.broader, *runs)):
        yield from (squash(name), *singulars(squash(name)))
