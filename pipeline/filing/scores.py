"""How surely a photo belongs where each of its tags would put it, by the tags beside it."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from operator import attrgetter
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array
from scipy.special import expit

from pipeline.core.corpus import Corpus
from pipeline.core.filings import SHOWN, Filings, Ground
from pipeline.core.scoring import PLAIN, Scoring, Subject, unpacked
from pipeline.core.terms import tag_of, tag_term

CROWDING = 0.7  # log odds lost for each e-fold of a photo's subjects under other roots: one of many is seldom seen
MOST_KIN = 2  # companions under the same topic that count
DISTANT_KIN = 0.4  # what one that only shares the root counts for
DILUTION = 0.4  # of kin, by each subject under another root
BORROWED, MOST_BORROWERS = 1.5, 3  # log odds lost by a word for people, for each animal on its photo; and so on
LEAD = 0.75  # the log odds by which another sense must beat the usual one
LIKELY = 0.5  # a filing that has a reason to be doubted needs this score
USUAL_COMPANY = 0.5  # about the median likeness of a tag and the others on its photo
_BATCH = 100_000
_NUMBERS = attrgetter("direction", "topic", "root", "also_said_of", "odds", "kinship", "doubtful", "ambiguous")


class Scorer:
    def __init__(self, scoring: Scoring) -> None:
        self._row_of = {tag: row for row, tag in enumerate(scoring.tags)}
        # The last row of each is for what has no vector or no direction.
        self._vectors = np.pad(unpacked(scoring.vectors), ((0, 1), (0, 0)))
        self._directions = np.pad(unpacked(scoring.directions), ((0, 1), (0, 0)))
        self._subjects, self._scenes, self._against = scoring.subjects, scoring.scenes, scoring.against

    def scored(self, corpus: Corpus, filings: Filings, unmet: Iterable[str] = ()) -> Filings:
        """Each filing of a subject gets its score, and moves to another sense of its tag where that fits better.

        A scene's photo is also filed under what the scene holds, where its company bears that out.

        `unmet` are terms for things that the training did not meet.
        """
        plain = dict.fromkeys(unmet, PLAIN)
        subjects = [self._subjects.get(term) or plain.get(term) for term in filings.terms]
        vector_rows = np.array([self._row_of.get(tag, -1) for tag in corpus.tags], np.intp)
        tags = _Subjects([self._subjects.get(tag_term(tag)) for tag in corpus.tags])
        company = _Company(corpus, filings, tags, self._vectors[vector_rows], self._directions, self._against)
        scored = self._in_their_senses(filings, subjects, company)
        contents = list(self._held_by_scenes(filings, scored, company))
        return Filings.join([scored, *contents]) if contents else scored

    def _in_their_senses(self, filings: Filings, subjects: list[Subject | None], company: _Company) -> Filings:
        terms, term, score = list(filings.terms), filings.term.copy(), filings.score.copy()
        entries, odds, said = company.judge(usual := _Subjects(subjects))
        odds -= BORROWED * (borrowers := company.borrowers(entries, usual)).clip(max=MOST_BORROWERS)
        chances, doubtful = expit(odds), usual.doubtful[term[entries]]
        thin = (chances < LIKELY) & (doubtful | (usual.ambiguous[term[entries]] & (said < 0)))
        thin[thin] = company.is_unusual(entries[thin])
        thin |= (borrowers > 0) & (chances < LIKELY)
        chances = np.where(thin, chances * (SHOWN / LIKELY), chances.clip(SHOWN * ~doubtful))
        score[entries] = chances.clip(max=score[entries])
        to_beat = np.zeros(len(filings))
        to_beat[entries] = odds.clip(-LEAD) + LEAD
        for turn in range(max((len(subject.others) for subject in subjects if subject), default=0)):
            rivals = [one.others[turn] if one and turn < len(one.others) else "" for one in subjects]
            entries, odds, _ = company.judge(_Subjects(list(map(self._subjects.get, rivals))))
            won, odds = entries[odds > to_beat[entries]], odds[odds > to_beat[entries]]
            numbers, which = np.unique(filings.term[won], return_inverse=True)
            term[won], score[won], to_beat[won] = len(terms) + which, expit(odds), odds
            terms += [rivals[number] for number in numbers.tolist()]
        return replace(filings, terms=terms, term=term, score=score)

    def _held_by_scenes(self, filings: Filings, scored: Filings, company: _Company) -> Iterator[Filings]:
        held = [list(self._scenes.get(scene, {}).items()) for scene in filings.terms]
        standing = (scored.term == filings.term) & (scored.score >= SHOWN)
        for turn in range(max(map(len, held), default=0)):
            headings, contents = zip(*(one[turn] if turn < len(one) else ("", None) for one in held), strict=True)
            entries, odds, _ = company.judge(_Subjects(list(contents)))
            sure = (expit(odds) >= LIKELY) & standing[entries]
            numbers, which = np.unique(filings.term[entries[sure]], return_inverse=True)
            named = [headings[number] for number in numbers.tolist()]
            yield Filings.of(named, filings.row[entries[sure]], which, expit(odds[sure]), Ground.SCENE)


class _Subjects:
    """The fields of `Subject` as columns."""

    def __init__(self, subjects: list[Subject | None]) -> None:
        self.present = np.array([subject is not None for subject in subjects], np.bool_)
        table = np.tile(np.array(_NUMBERS(PLAIN), np.float64), (len(subjects), 1))
        table[self.present] = np.reshape([_NUMBERS(one) for one in subjects if one], (-1, table.shape[1]))
        self.direction, self.topic, self.root, self.also_said_of = table[:, :4].T.astype(np.intp)
        self.odds, self.kinship = table[:, 4:6].T
        self.doubtful, self.ambiguous = table[:, 6:].T > 0


class _Company:
    """What each photo's tags say for a subject. `tags` and `vectors` have a row for each of the corpus's tags."""

    def __init__(
        self,
        corpus: Corpus,
        filings: Filings,
        tags: _Subjects,
        vectors: NDArray[Any],
        directions: NDArray[Any],
        against: float,
    ) -> None:
        self._uses, self._tags, self._vectors, self._directions = corpus.uses, tags, vectors, directions
        self._filings, self._against = filings, against
        self._own = np.array([corpus.tag_index.get(tag_of(term) or "", -1) for term in filings.terms], np.intp)
        self._has_vector = np.count_nonzero(vectors, axis=1) > 0
        self._telling = corpus.uses @ self._has_vector.astype(np.float32)
        self._subject_counts = corpus.uses @ tags.present.astype(np.float32)

    def judge(self, by_term: _Subjects) -> tuple[NDArray[Any], NDArray[Any], NDArray[Any]]:
        """The filings whose terms have a subject, their log odds, and what the other tags add to those."""
        entries = np.flatnonzero(by_term.present[self._filings.term])
        rows, at = self._filings.row[entries], self._filings.term[entries]
        said, rivals = self._said(rows, self._own[at], by_term, at)
        said[said < 0] *= self._against
        return entries, by_term.odds[at] - CROWDING * np.log1p(rivals) + said, said

    def borrowers(self, entries: NDArray[Any], by_term: _Subjects) -> NDArray[Any]:
        """How many subjects each of these filings' photos has that its word may be said of."""
        rows, at = self._filings.row[entries], self._filings.term[entries]
        lent, counts = by_term.also_said_of[at] >= 0, np.zeros(len(entries))
        rows, at = rows[lent], at[lent]
        roots = by_term.also_said_of[at]
        counts[lent] = _alike(self._uses[rows], np.arange(len(rows)), self._own[at], self._tags.root, roots)
        return counts

    def is_unusual(self, entries: NDArray[Any]) -> NDArray[np.bool_]:
        """Whether these filings' other tags are unlike those that their own tag comes with, if that is known."""
        rows, own = self._filings.row[entries], self._own[self._filings.term[entries]]
        vectors = self._vectors[own]
        likeness = np.einsum("ij,ij->i", self._uses[rows] @ self._vectors - vectors, vectors)
        return self._has_vector[own] & (likeness < USUAL_COMPANY * np.sqrt(self._telling[rows]))

    def _said(self, rows: NDArray[Any], own: NDArray[Any], subjects: _Subjects, at: NDArray[Any]) -> NDArray[Any]:
        """By each photo's tags, other than `own`, for its showing subject number `at`; and its rival subjects."""
        odds, rivals = np.zeros(len(rows)), self._subject_counts[rows] - self._tags.present[own]
        for start in range(0, len(rows), _BATCH):
            part = slice(start, start + _BATCH)
            photos, photo = np.unique(rows[part], return_inverse=True)
            uses, tag, subject = self._uses[photos], own[part], at[part]
            others = (uses @ self._vectors)[photo] - self._vectors[tag]
            pointing = np.einsum("ij,ij->i", others, self._directions[subjects.direction[subject]])
            odds[part] += pointing / np.sqrt(self._telling[rows[part]] + ~self._has_vector[tag])
            near = _alike(uses, photo, tag, self._tags.topic, subjects.topic[subject])
            distant = _alike(uses, photo, tag, self._tags.root, subjects.root[subject]) - near
            rivals[part] -= near + distant
            # Where everything is tagged, anything finds kin.
            kin = (near + DISTANT_KIN * distant).clip(max=MOST_KIN) / (1 + DILUTION * rivals[part])
            odds[part] += subjects.kinship[subject] * kin
        return np.stack([odds, rivals])


def _alike(
    uses: csr_array, photo: NDArray[Any], own: NDArray[Any], by_tag: NDArray[Any], wanted: NDArray[Any]
) -> NDArray[Any]:
    """How many of each photo's tags, other than its `own`, stand under the `wanted` heading."""
    headings = by_tag[uses.indices]
    photos = np.repeat(np.arange(uses.shape[0]), np.diff(uses.indptr))
    held, asked = np.sort((photos << 16 | headings)[headings >= 0]), photo << 16 | wanted
    return held.searchsorted(asked, "right") - held.searchsorted(asked) - ((by_tag[own] == wanted) & (wanted >= 0))
