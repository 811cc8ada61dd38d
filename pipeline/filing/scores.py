"""How surely a photo belongs where each of its tags would put it, by the tags beside it."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit

from pipeline.core.corpus import Corpus
from pipeline.core.filings import SHOWN, Filings
from pipeline.core.scoring import PLAIN, Scoring, Subject, unpacked
from pipeline.core.terms import tag_of

CROWDING = 0.35  # log odds lost for each e-fold of a photo's tags: one of many is seldom the subject
MANY_TAGS = 20  # beyond which no more is lost
LEAD = 0.75  # the log odds by which another sense must beat the usual one
_BATCH = 100_000


class Scorer:
    def __init__(self, scoring: Scoring) -> None:
        self._row_of = {tag: row for row, tag in enumerate(scoring.tags, 1)}
        self._vectors = np.pad(unpacked(scoring.vectors), ((1, 0), (0, 0)))  # row 0 is for the tags that have none
        self._directions = np.pad(unpacked(scoring.directions), ((0, 1), (0, 0)))  # the last is no direction
        self._subjects = scoring.subjects

    def scored(self, corpus: Corpus, filings: Filings, unmet: Iterable[str] = ()) -> Filings:
        """Each filing of a subject gets its score, and moves to another sense of its tag where that fits better.

        `unmet` are terms for things that the training did not meet.
        """
        terms, plain = list(filings.terms), dict.fromkeys(unmet, PLAIN)
        subjects = [self._subjects.get(term) or plain.get(term) for term in terms]
        own = np.array([self._row_of.get(tag_of(term) or "", 0) for term in terms], np.intp)
        company = _Company(corpus, self._vectors, [self._row_of.get(tag, 0) for tag in corpus.tags])
        chosen = np.flatnonzero(np.array([subject is not None for subject in subjects], bool)[filings.term])
        term, score = filings.term.copy(), filings.score.copy()

        def log_odds(entries: NDArray[Any], by_term: list[Subject | None]) -> NDArray[Any]:
            known = [subject or PLAIN for subject in by_term]
            direction, odds = np.array([one.direction for one in known], np.intp), np.array([one.odds for one in known])
            at = filings.term[entries]
            return odds[at] + company.evidence(filings.row[entries], own[at], self._directions, direction[at])

        to_beat = np.zeros(len(filings))
        to_beat[chosen] = (usual := log_odds(chosen, subjects)).clip(-LEAD) + LEAD
        doubtful = np.array([bool(subject and subject.doubtful) for subject in subjects], bool)
        score[chosen] = expit(usual).clip(SHOWN * ~doubtful[filings.term[chosen]], score[chosen])
        for turn in range(max((len(subject.others) for subject in subjects if subject), default=0)):
            rivals = [one.others[turn] if one and turn < len(one.others) else "" for one in subjects]
            entries = np.flatnonzero(np.array(list(map(bool, rivals)))[filings.term])
            odds = log_odds(entries, list(map(self._subjects.get, rivals)))
            won, odds = entries[odds > to_beat[entries]], odds[odds > to_beat[entries]]
            numbers, which = np.unique(filings.term[won], return_inverse=True)
            term[won], score[won], to_beat[won] = len(terms) + which, expit(odds), odds
            terms += [rivals[number] for number in numbers.tolist()]
        return replace(filings, terms=terms, term=term, score=score)


class _Company:
    """Each photo's tags, added up."""

    def __init__(self, corpus: Corpus, vectors: NDArray[Any], rows: list[int]) -> None:
        self._uses, self._vectors, self._by_column = corpus.uses, vectors, vectors[rows]
        self._telling = corpus.uses @ (np.array(rows) > 0).astype(np.float32)
        self._crowding = CROWDING * np.log(np.diff(corpus.uses.indptr).clip(1, MANY_TAGS))

    def evidence(
        self, rows: NDArray[Any], own: NDArray[Any], directions: NDArray[Any], direction: NDArray[Any]
    ) -> NDArray[Any]:
        """In log odds: how far the photo's other tags point in each direction. `own` is the vector to leave out."""
        found = np.zeros(len(rows))
        for start in range(0, len(rows), _BATCH):
            part = slice(start, start + _BATCH)
            photos, photo = np.unique(rows[part], return_inverse=True)
            others = (self._uses[photos] @ self._by_column)[photo] - self._vectors[own[part]]
            found[part] = (others * directions[direction[part]]).sum(axis=1)
        return found / np.sqrt(self._telling[rows] + (own == 0)) - self._crowding[rows]
