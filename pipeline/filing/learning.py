"""Learning what company each branch keeps, and which tags have a second sense in this library."""

from collections.abc import Iterator

import numpy as np
from msgspec.structs import replace

from pipeline.classify.meanings import meanings
from pipeline.core.categories import Category, Facet, Method
from pipeline.core.corpus import Corpus
from pipeline.core.scoring import PLAIN, Scoring, packed
from pipeline.core.terms import tag_term
from pipeline.core.text import squash
from pipeline.core.vocabulary import Reading, Vocabulary
from pipeline.filing.scenes import SceneContent, defined_contents, usual_contents
from pipeline.filing.second_senses import SecondSense, with_doubtful_phrases, with_used_senses
from pipeline.filing.subjects import SubjectStanding, standings
from pipeline.filing.tag_vectors import tag_vectors
from pipeline.filing.topics import Topics
from pipeline.ontology.headings import headings, is_catch_all
from pipeline.ontology.word_senses import SenseChoice, senses_of

LEAST_SENSE, LEAST_LISTED_SENSE = 0.06, 0.02  # the share of a word's senses that a second one needs
LISTED = 0.2  # further confidence in a second sense that the headings name
IDLE_TAGS = (0.02, 0.06)  # the share of tag uses spent on noise and gear: in a catalogue, and among photo-sharers
CATALOGUE = 0.5  # the care from which a thing that is not tagged is taken to be absent
SAID_OF_ANIMALS = ("wn:portraits", "wn:children", "wn:familyandfriends", "wn:facesandbodies", "wn:posesandmovement")
FOOD, DRINKS = "wn:foodanddrink", "wn:drinks"
SAID_OF_FOOD = ("wn:animals", "wn:landandwater")
AGAINST = 1.0  # further weight of companions that point away, where tags are casual
FAR_SENSES = 0.1  # the share of unrelated senses that puts a word in doubt


def learn_scoring(corpus: Corpus, vocabulary: Vocabulary) -> Vocabulary:
    """The vocabulary with its `scoring`, and with the second senses that the photos bear out."""
    if vocabulary.method == Method.PAPER or not corpus.tags:
        return vocabulary
    readings = {reading.tag: reading for reading in vocabulary.readings}
    found = tag_vectors(corpus, np.array([_tells_subject(readings[tag]) for tag in corpus.tags]))
    standing = list(standings(vocabulary))
    topics = Topics(corpus, found, standing, care := _care(corpus, readings))
    located = {relation.child for relation in vocabulary.relations if relation.facet == Facet.WHERE}
    subjects, seconds, contents, last_words = {}, [], list[SceneContent](), {}
    for one in standing:
        reading = readings[one.tag]
        place = one.concept.id in located
        word = not (place or reading.named or reading.source == "camera")
        name = squash(reading.english or one.tag)
        choices = senses_of(name, None, False) if word else ()
        doubtful, ambiguous = _is_doubtful(one, choices), word and len(meanings(name)) > 1
        ambiguous &= not (one.concept.seeded and len(headings().paths[one.heading].seeds) == 1)  # `people`
        if care >= CATALOGUE:  # its terms are meant, so each word is doubted one step less
            doubtful, ambiguous = False, doubtful
        subjects[one.term] = topics.subject(one.tag, one.heading, one.confidence, doubtful, ambiguous)
        if word and (root := _also_said_of(one, choices, reading, care)):
            subjects[one.term] = replace(subjects[one.term], also_said_of=headings().by_term[root])
        if care < CATALOGUE and word and not choices and len(reading.words) > 1:
            last_words[one.term] = tag_term(reading.words[-1])
        if one.is_usual_sense and care < CATALOGUE:
            contents += defined_contents(one, choices)
        if one.is_usual_sense and not reading.english:
            for choice in _other_topics(choices, one.heading, reading):
                subject = topics.subject(one.tag, choice.heading, choice.weight**0.25 + LISTED * choice.stated, True)
                seconds.append(SecondSense(reading, choice, subject))
    scenes = usual_contents(corpus, contents, standing, topics)
    scoring = Scoring(list(topics.row_of), packed(found.vectors), packed(topics.directions), subjects)
    scoring = replace(scoring, scenes=scenes, against=round(1 + AGAINST * (1 - care), 2))
    return with_doubtful_phrases(with_used_senses(corpus, replace(vocabulary, scoring=scoring), seconds), last_words)


def with_plain_subjects(vocabulary: Vocabulary) -> Vocabulary:
    """For a vocabulary that has gained terms since its scoring was learned."""
    if vocabulary.method == Method.PAPER:
        return vocabulary
    subjects = dict.fromkeys((one.term for one in standings(vocabulary)), PLAIN) | vocabulary.scoring.subjects
    return replace(vocabulary, scoring=replace(vocabulary.scoring, subjects=subjects))


def _care(corpus: Corpus, readings: dict[str, Reading]) -> float:
    """From 0 for photo-sharers, who also tag with awards and cameras, to 1 for a catalogue."""
    idle = [readings[tag].category == Category.NOISE or readings[tag].source == "camera" for tag in corpus.tags]
    return float(np.interp(np.average(idle, weights=corpus.photo_counts), IDLE_TAGS, (1, 0)))


def _tells_subject(reading: Reading) -> bool:
    """Where, when and with what a photo was taken would group tags by trip and by photographer."""
    place = reading.category == Category.LOCATION and reading.named
    return not place and reading.category != Category.NOISE and reading.source not in ("camera", "date")


def _also_said_of(
    standing: SubjectStanding, choices: tuple[SenseChoice, ...], reading: Reading, care: float
) -> str | None:
    """The root whose things borrow its word. A kitten is a `baby`; among dishes, `duck` and `gummy bears` are food."""
    line = [seed.term for seed in headings().paths[standing.heading].seeds]
    if care < CATALOGUE and any(term in SAID_OF_ANIMALS for term in line):
        return "wn:animals"
    # A side name does not count, or every `dog` beside a cake would be a sausage.
    own = (one for one in choices if one.heading >= 0 and reading.tag.startswith(one.synset.lemmas[0]))
    roots = {headings().paths[one.heading].seeds[-1].term for one in own}
    loose = (len(reading.words) > 1 and not choices) or is_catch_all(headings().paths[standing.heading])
    return FOOD if line[-1] in SAID_OF_FOOD and (loose or not roots.isdisjoint((FOOD, DRINKS))) else None


def _topics(choice: SenseChoice) -> tuple[int, int]:
    return tuple(headings().topics[choice.heading]) if choice.heading >= 0 else (-1, -1)


def _is_doubtful(standing: SubjectStanding, choices: tuple[SenseChoice, ...]) -> bool:
    """Its word has other senses that are neither under the same root nor of the same category.

    A heading's own name is believed.
    """
    root, category = headings().topics[standing.heading, 1], standing.concept.category
    far = (choice for choice in choices if _topics(choice)[1] != root and choice.synset.category != category)
    return not standing.concept.seeded and sum(choice.weight for choice in far) >= FAR_SENSES


def _other_topics(choices: tuple[SenseChoice, ...], heading: int, reading: Reading) -> Iterator[SenseChoice]:
    """The likeliest sense in each other topic, less those that the classifier tells apart already.

    People are called after all kinds of things, but photos of them are seldom tagged so: a `cat` is no woman.
    """
    usual = headings().paths[heading].seeds[0]
    seen, told = {headings().topics[heading, 0], -1}, {Category.PERSON, *(sense.category for sense in reading.senses)}
    for choice in choices:
        likely = choice.weight >= (LEAST_LISTED_SENSE if choice.stated else LEAST_SENSE)
        if likely and (topic := _topics(choice)[0]) not in seen and choice.synset.category not in told:
            seen.add(topic)
            path = headings().paths[choice.heading]
            # A concept that is alone under its heading stands above it, and that is the same sense.
            if len(path.seeds) > 1 and usual not in path.seeds and not is_catch_all(path):
                yield choice
