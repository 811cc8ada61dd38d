"""Learning from the photos that moderators have judged how far each concept's scores can be believed."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace
from scipy.sparse import csr_array
from scipy.special import logit

from pipeline.core.categories import Facet
from pipeline.core.corpus import Corpus
from pipeline.core.rulings import Ruling, photo_lessons
from pipeline.core.scoring import PLAIN, Corrections
from pipeline.core.vocabulary import Vocabulary
from pipeline.filing.filer import Filer
from pipeline.ontology.forest import line
from pipeline.ontology.model import most_probable

# How far, in log odds, scores are expected to be off: all of a library's, one topic's, and one concept's.
SPREADS = (0.2, 0.7, 1.5)
LEAST_SHIFT = 0.7  # a smaller one is as likely to be chance


class JudgedFiling(NamedTuple):
    photo: int
    term: str
    score: float
    belongs: bool


def learn_corrections(corpus: Corpus, vocabulary: Vocabulary, rulings: Sequence[Ruling]) -> Vocabulary:
    """Logistic regression on the verdicts, with the scores as its offsets."""
    judged = list(_judged(corpus, vocabulary, photo_lessons(rulings)))
    if not judged:
        return vocabulary
    concept_of = {term: concept.id for concept in vocabulary.concepts for term in concept.terms}
    subjects = dict.fromkeys((one.term for one in judged), PLAIN) | vocabulary.scoring.subjects
    groups = {term: (None, subject.topic, concept_of.get(term)) for term, subject in subjects.items()}
    column: dict[object, int] = defaultdict(lambda: len(column))
    columns = [column[group] for one in judged for group in groups[one.term]]
    design = csr_array((np.tile(SPREADS, len(judged)), columns, np.arange(0, len(columns) + 1, len(SPREADS))))
    offsets = logit(np.clip([one.score for one in judged], 0.02, 0.98))
    weights = most_probable(design, np.array([one.belongs for one in judged]), offsets)
    learned = dict(zip(column, weights.tolist(), strict=True))
    shifts = {term: np.dot(SPREADS, [learned.get(group, 0) for group in own]) for term, own in groups.items()}
    verdicts: dict[str, dict[int, bool]] = defaultdict(dict)
    for one in judged:
        verdicts[one.term][one.photo] = one.belongs
    large = {term: round(float(shift), 2) for term, shift in shifts.items() if abs(shift) >= LEAST_SHIFT}
    return replace(vocabulary, scoring=replace(vocabulary.scoring, corrections=Corrections(large, dict(verdicts))))


def _judged(corpus: Corpus, vocabulary: Vocabulary, lessons: dict[tuple[int, str], bool]) -> Iterator[JudgedFiling]:
    """A photo that is not under a concept has only wrong filings there. Of one that is, the surest is right."""
    photos = corpus.subset(np.isin(corpus.ids, [photo for photo, _ in lessons]))
    if not len(photos):
        return
    concept_of = {term: concept.id for concept in vocabulary.concepts for term in concept.terms}
    verdicts = {(photo, concept_of.get(term)): belongs for (photo, term), belongs in lessons.items()}
    parents = {one.child: one.parent for one in vocabulary.relations if one.confident and one.facet != Facet.WHERE}
    filings = Filer(vocabulary).file(photos, shown=0)
    confirmed: set[tuple[int, str]] = set()
    for entry in np.argsort(-filings.score, kind="stable").tolist():
        photo, term = photos.ids.item(filings.row[entry]), filings.terms[filings.term[entry]]
        above = line(concept_of[term], parents) if term in concept_of and filings.score[entry] < 1 else ()
        said = {(photo, concept): verdicts[photo, concept] for concept in above if (photo, concept) in verdicts}
        belongs = all(said.values())
        if not belongs or said.keys() - confirmed:
            confirmed |= said.keys() if belongs else set()
            yield JudgedFiling(photo, term, filings.score.item(entry), belongs)
