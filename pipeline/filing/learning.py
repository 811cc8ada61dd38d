"""Learning what company each branch keeps, and which tags have a second sense in this library."""

from collections.abc import Iterator

import numpy as np
from msgspec.structs import replace

from pipeline.core.categories import Category, Facet, Method
from pipeline.core.corpus import Corpus
from pipeline.core.scoring import PLAIN, Scoring, packed
from pipeline.core.terms import tag_term
from pipeline.core.text import squash
from pipeline.core.vocabulary import Reading, Vocabulary
from pipeline.filing.second_senses import SecondSense, with_used_senses
from pipeline.filing.subjects import Standing, standings
from pipeline.filing.tag_vectors import tag_vectors
from pipeline.filing.topics import Topics
from pipeline.ontology.headings import headings, is_catch_all
from pipeline.ontology.word_senses import Choice, senses_of

LEAST_SENSE, LEAST_LISTED_SENSE = 0.06, 0.02  # the share of a word's senses that a second one needs
LISTED = 0.2  # further confidence in a second sense that the headings name
FAR_SENSES = 0.1  # the share of unrelated senses that puts a word in doubt


def learn_scoring(corpus: Corpus, vocabulary: Vocabulary) -> Vocabulary:
    """The vocabulary with its `scoring`, and with the second senses that the photos bear out."""
    if vocabulary.method == Method.PAPER or not corpus.tags:
        return vocabulary
    readings = {reading.tag: reading for reading in vocabulary.readings}
    found = tag_vectors(corpus, np.array([_tells_subject(readings[tag]) for tag in corpus.tags]))
    standing = list(standings(vocabulary))
    topics = Topics(corpus, found, standing)
    located = {relation.child for relation in vocabulary.relations if relation.facet == Facet.WHERE}
    subjects, seconds = {}, []
    for one in standing:
        reading = readings[one.tag]
        place = one.concept.id in located
        word = not (place or reading.named or reading.source == "camera")
        choices = senses_of(squash(reading.english or one.tag), None, False) if word else ()
        doubtful = _is_doubtful(one, choices)
        subjects[one.term] = topics.subject(one.tag, one.heading, one.confidence, doubtful)
        if one.term == tag_term(one.tag) and not reading.english:
            for choice in _other_topics(choices, headings().topics[one.heading, 0], reading):
                subject = topics.subject(one.tag, choice.heading, choice.weight**0.25 + LISTED * choice.stated, True)
                seconds.append(SecondSense(reading, choice, subject))
    scoring = Scoring(list(topics.row_of), packed(found.vectors), packed(topics.directions), subjects)
    return with_used_senses(corpus, replace(vocabulary, scoring=scoring), seconds)


def with_plain_subjects(vocabulary: Vocabulary) -> Vocabulary:
    """For a vocabulary that has gained terms since its scoring was learned."""
    if vocabulary.method == Method.PAPER:
        return vocabulary
    subjects = dict.fromkeys((one.term for one in standings(vocabulary)), PLAIN) | vocabulary.scoring.subjects
    return replace(vocabulary, scoring=replace(vocabulary.scoring, subjects=subjects))


def _tells_subject(reading: Reading) -> bool:
    """Where, when and with what a photo was taken would group tags by trip and by photographer."""
    place = reading.category == Category.LOCATION and reading.named
    return not place and reading.category != Category.NOISE and reading.source not in ("camera", "date")


def _topics(choice: Choice) -> tuple[int, int]:
    return tuple(headings().topics[choice.heading]) if choice.heading >= 0 else (-1, -1)


def _is_doubtful(standing: Standing, choices: tuple[Choice, ...]) -> bool:
    """Its word has other senses that are neither under the same root nor of the same category."""
    root, category = headings().topics[standing.heading, 1], standing.concept.category
    far = (choice for choice in choices if _topics(choice)[1] != root and choice.synset.category != category)
    return sum(choice.weight for choice in far) >= FAR_SENSES


def _other_topics(choices: tuple[Choice, ...], usual: int, reading: Reading) -> Iterator[Choice]:
    """The likeliest sense in each other topic, less those that the classifier tells apart already.

    People are called after all kinds of things, but photos of them are seldom tagged so: a `cat` is no woman.
    """
    seen, told = {usual, -1}, {Category.PERSON, *(sense.category for sense in reading.senses)}
    for choice in choices:
        likely = choice.weight >= (LEAST_LISTED_SENSE if choice.stated else LEAST_SENSE)
        if likely and (topic := _topics(choice)[0]) not in seen and choice.synset.category not in told:
            seen.add(topic)
            if len((path := headings().paths[choice.heading]).seeds) > 1 and not is_catch_all(path):
                yield choice
