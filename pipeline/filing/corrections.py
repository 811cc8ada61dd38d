"""Scores as moderators' verdicts have corrected them. `lessons` learns the corrections."""

from dataclasses import replace

import numpy as np
from scipy.special import expit, logit

from pipeline.core.corpus import Corpus
from pipeline.core.filings import SHOWN, Filings
from pipeline.core.scoring import Corrections


def corrected(corpus: Corpus, filings: Filings, corrections: Corrections) -> Filings:
    """A shift moves the point at which a concept's photos are shown.

    A judged filing keeps its own score: the decision is what takes a photo out, so undoing it brings the photo back,
    and its question too. One that was confirmed is shown, whatever it scores by now.
    """
    if not corrections.verdicts:
        return filings
    shifts = np.array([corrections.shifts.get(term, 0) for term in filings.terms], np.float32)[filings.term]
    scores = np.where(shifts == 0, filings.score, expit(logit(filings.score) + shifts))
    verdicts = [corrections.verdicts.get(term) for term in filings.terms]
    taught = np.array([bool(by_photo) for by_photo in verdicts], np.bool_)[filings.term]
    photos = [photo for by_photo in verdicts for photo in by_photo or ()]
    for entry in np.flatnonzero(taught & np.isin(corpus.ids, photos)[filings.row]).tolist():
        by_photo = corrections.verdicts[filings.terms[filings.term[entry]]]
        if (belongs := by_photo.get(corpus.ids.item(filings.row[entry]))) is not None:
            scores[entry] = max(filings.score[entry], SHOWN * belongs)
    return replace(filings, score=scores)
