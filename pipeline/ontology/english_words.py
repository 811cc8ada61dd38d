"""Links translated tags to their English words, so that English finds them, and lists the links that are in doubt."""

from collections import defaultdict
from collections.abc import Iterator

from msgspec.structs import replace

from pipeline.core.reasons import because
from pipeline.core.terms import english_term, tag_term
from pipeline.core.text import squash
from pipeline.core.vocabulary import Concept, Merge, Reading, Vocabulary
from pipeline.knowledge.wordnet import wordnet
from pipeline.languages.translations import CERTAIN


def with_english_words(vocabulary: Vocabulary) -> Vocabulary:
    """A concept with no English tag gets a term for its English word. A moderator can part the two like any others."""
    readings = {tag_term(reading.tag): reading for reading in vocabulary.readings}
    if not (foreign_terms := {term for term, reading in readings.items() if reading.language}):
        return vocabulary
    concepts, taken = [], set()
    merges: list[Merge] = []
    for concept in vocabulary.concepts:
        if not foreign_terms.isdisjoint(concept.terms):
            own = [readings[term] for term in concept.terms if term in readings]
            foreign = [reading for reading in own if reading.language]
            english = next((tag_term(reading.tag) for reading in own if not reading.language), "")
            word = next((reading.english for reading in foreign if reading.english), "")
            if word and not english and not concept.seeded and (term := english_term(word)) not in taken:
                taken.add(english := term)
                concept = replace(concept, terms=(*concept.terms, term))
            aliases = dict.fromkeys((*concept.aliases, *filter(None, (reading.english for reading in foreign))))
            concept = replace(concept, aliases=tuple(aliases))
            merges += _made_in_doubt(foreign, english or (concept.terms[-1] if concept.seeded else ""))
        concepts.append(concept)
    merges = [*vocabulary.merges, *merges, *_proposed(concepts, readings)]
    return replace(vocabulary, concepts=_with_possible_names(concepts, readings), merges=merges)


def _with_possible_names(concepts: list[Concept], readings: dict[str, Reading]) -> list[Concept]:
    """An English word that names nothing in the library finds the concept that is likeliest to mean it.

    `Cour` is labelled Yard, and a search for `courtyard` is better answered with it than with nothing.
    """
    if not any(reading.possible for reading in readings.values()):
        return concepts
    names = (name for concept in concepts for name in (concept.label, *concept.aliases))
    taken = {squash(name).removesuffix("s") for name in (*names, *(reading.tag for reading in readings.values()))}
    offers = [
        (chance, word, concept.id)
        for concept in concepts
        for term in concept.terms
        for word, chance in (readings[term].possible if term in readings else ())
        if squash(word).removesuffix("s") not in taken
    ]
    added: dict[str, list[str]] = defaultdict(list)
    for word, concept_id in {word: concept_id for _, word, concept_id in sorted(offers)}.items():
        added[concept_id].append(word)
    return [replace(concept, aliases=(*concept.aliases, *added[concept.id])) for concept in concepts]


def _made_in_doubt(readings: list[Reading], english: str) -> Iterator[Merge]:
    for reading in readings:
        if english and reading.english and reading.translated < CERTAIN:
            yield _merge(reading, tag_term(reading.tag), english, reading.english)


def _proposed(concepts: list[Concept], readings: dict[str, Reading]) -> Iterator[Merge]:
    """Translations too doubtful to be used, where the library has a concept of that name."""
    if not any(reading.doubtful_english for reading in readings.values()):
        return
    called = {squash(name): concept.id for concept in concepts for name in concept.aliases}
    called |= {squash(concept.label): concept.id for concept in concepts if concept.category}
    for concept in concepts:
        if (reading := readings.get(concept.id)) and reading.doubtful_english and not concept.seeded:
            word = reading.doubtful_english
            into = next(
                filter(None, map(called.get, (squash(word), f"{squash(word)}s", *wordnet().base_forms(word)))), ""
            )
            if into and into != concept.id:
                yield _merge(reading, concept.id, into, word)


def _merge(reading: Reading, term: str, into: str, word: str) -> Merge:
    reason = because("The translation model thinks that “{tag}” may mean “{word}”.", tag=reading.label, word=word)
    return Merge(term, into, reading.translated, (reason,))
