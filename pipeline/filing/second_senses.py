"""A tag's second senses, such as the crane that lifts: each gets a concept if several contributors' photos mean it."""

from collections import defaultdict
from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from pipeline.core.categories import Category
from pipeline.core.corpus import Corpus
from pipeline.core.filings import Filings, Ground
from pipeline.core.reasons import because
from pipeline.core.scoring import Scoring, Subject
from pipeline.core.terms import sense_term, tag_term
from pipeline.core.vocabulary import Concept, Reading, Relation, Vocabulary
from pipeline.filing.scores import Scorer
from pipeline.ontology.draft import VocabularyBuilder
from pipeline.ontology.headings import headings
from pipeline.ontology.word_senses import SenseChoice
from pipeline.usage.contributors import contributors

LEAST_CONTRIBUTORS, LEAST_SHARE = 2, 0.15
LEAST_LISTED_SHARE = 0.05


class SecondSense(NamedTuple):
    reading: Reading
    choice: SenseChoice
    subject: Subject

    @property
    def term(self) -> str:
        return sense_term(self.reading.tag, self.choice.synset.id)

    def is_borne_out(self, takers: int, everyone: int) -> bool:
        """By so many of its tag's contributors. A sense that the headings name needs fewer than WordNet's others."""
        if self.choice.stated:
            return takers >= LEAST_LISTED_SHARE * everyone
        return takers >= max(LEAST_CONTRIBUTORS, LEAST_SHARE * everyone)


def with_used_senses(corpus: Corpus, vocabulary: Vocabulary, senses: list[SecondSense]) -> Vocabulary:
    """Tries all the senses on the library's photos, and keeps those that enough of them take."""
    tags = sorted({sense.reading.tag for sense in senses})
    uses = corpus.uses[:, [corpus.tag_index[tag] for tag in tags]].tocoo()
    plain = Filings.of(list(map(tag_term, tags)), uses.row, uses.col, 1, Ground.TAG)
    tried = Scorer(replace(_having(vocabulary.scoring, senses), scenes={})).scored(corpus, plain)
    contributor = contributors(corpus)[0][plain.row]
    everyone, takers = _contributors(plain, contributor), _contributors(tried, contributor)
    used = [one for one in senses if one.is_borne_out(takers.get(one.term, 0), everyone[tag_term(one.reading.tag)])]
    added = VocabularyBuilder(known={term: concept.id for concept in vocabulary.concepts for term in concept.terms})
    for sense in used:
        _plant(sense, takers[sense.term], added)
    return replace(
        vocabulary,
        concepts=[*vocabulary.concepts, *added.concepts.values()],
        relations=vocabulary.relations + added.relations,
        scoring=_having(vocabulary.scoring, used),
    )


def with_doubtful_phrases(vocabulary: Vocabulary, last_words: Mapping[str, str]) -> Vocabulary:
    """Where `anemone` has two senses, a `tube anemone` may not be a flower. Takes each phrase's last word, as terms."""
    subjects = vocabulary.scoring.subjects
    doubted = {
        phrase: replace(subjects[phrase], doubtful=True)
        for phrase, word in last_words.items()
        if word in subjects and subjects[word].others and subjects[word].topic == subjects[phrase].topic
    }
    return replace(vocabulary, scoring=replace(vocabulary.scoring, subjects=subjects | doubted))


def _having(scoring: Scoring, senses: list[SecondSense]) -> Scoring:
    others: dict[str, tuple[str, ...]] = defaultdict(tuple)
    for sense in senses:
        others[tag_term(sense.reading.tag)] += (sense.term,)
    changed = {term: replace(scoring.subjects[term], others=terms) for term, terms in others.items()}
    return replace(scoring, subjects=scoring.subjects | changed | {sense.term: sense.subject for sense in senses})


def _contributors(filings: Filings, contributor: np.ndarray) -> dict[str, int]:
    terms = np.unique(filings.term.astype(np.int64) << 32 | contributor) >> 32
    return dict(zip(filings.terms, np.bincount(terms, minlength=len(filings.terms)).tolist(), strict=True))


def _plant(sense: SecondSense, takers: int, added: VocabularyBuilder) -> None:
    synset, path = sense.choice.synset, headings().paths[sense.choice.heading]
    category = None if synset.category == Category.OTHER else synset.category
    added.plant(path)
    added.add(Concept(sense.term, sense.reading.label, (sense.term,), category))
    definition = synset.gloss.partition(";")[0].strip()
    reason = because("On some of its photos the other tags point to this sense: {definition}.", definition=definition)
    parent, confidence = added.concept_of[path.seeds[0].term], round((takers + 1) / (takers + 2), 3)
    added.relations.append(Relation(parent, sense.term, path.facet, "wordnet", confidence, True, (reason,)))
