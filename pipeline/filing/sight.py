"""Filing photos under what their pictures show, and weighing their tags by it."""

from dataclasses import replace

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array
from scipy.special import expit, logit

from pipeline.core.corpus import Corpus
from pipeline.core.filings import SHOWN, Filings, Ground
from pipeline.core.sightings import SEEN_ODDS, Check, Sightings, chunks, from_logs, to_logs
from pipeline.core.terms import tag_of
from pipeline.usage.arrays import rows_by_value

_TAG = 2  # what a tag adds to the log odds that the picture shows what it names
_STEP_UP = 1.5  # a picture of some bird bears out `heron` nearly as well: whoever tagged it may know better
_CONTRADICTED = -4.0
_NO_CHECK = Check(-1, own=False, binding=False)


def weigh_tags(corpus: Corpus, filings: Filings, sightings: Sightings) -> Filings:
    """The same filings, scored by their pictures too. Those that a picture contradicts fall too low to be shown."""
    checks = _checks(filings, sightings)
    columns = np.array([check.column for check in checks], np.int32)[filings.term]
    rows = sightings.rows_of(corpus.ids)[filings.row]
    at = np.flatnonzero((columns >= 0) & (rows >= 0))
    rows, columns, before = rows[at], columns[at], filings.score[at]
    binding = np.array([check.binding for check in checks], np.bool_)[filings.term[at]]
    odds = from_logs(sightings.odds[rows, columns])
    doubt = logit(before.clip(0.05, 0.8)) - logit(0.8)  # that the tag means this, going by its company
    contradicted = binding & (_support(sightings, rows, columns) + doubt < _CONTRADICTED)
    shown = np.where(before >= SHOWN, ~contradicted, odds >= SEEN_ODDS)
    scores = filings.score.copy()
    # On the scale of what is seen, so that a branch is in one order.
    scores[at] = np.where(shown, np.maximum(expit(odds + _TAG + doubt), SHOWN), 0)
    return _in_seen_senses(corpus, replace(filings, score=scores), at[~shown], sightings)


def file_by_sight(corpus: Corpus, filings: Filings, sightings: Sightings) -> Filings:
    """Adds what is seen, at every depth that the evidence supports, unless the photo's own tag has put it there."""
    rows, terms = sightings.rows_of(corpus.ids), sightings.legend.terms
    looked = np.flatnonzero(rows >= 0)
    parts = []
    for some in (looked[part] for part in chunks(len(looked))):
        places, columns = (sightings.odds[rows[some]] >= to_logs(np.array(SEEN_ODDS))).nonzero()
        parts.append((some[places], columns, np.zeros(len(places))))
    # A tag that names a thing makes a faint sign of it enough, in whatever sense the tag was read.
    places, columns = (corpus.uses[looked] @ _named(corpus, sightings)).nonzero()
    parts.append((looked[places], columns, np.full(len(places), _TAG)))
    photos, columns, bonus = map(np.concatenate, zip(*parts, strict=True))
    odds = from_logs(sightings.odds[rows[photos], columns]) + bonus

    own = np.array([check.column if check.own else -1 for check in _checks(filings, sightings)], int)[filings.term]
    tagged = (filings.row.astype(np.int64) * len(terms) + own)[(own >= 0) & (filings.score >= SHOWN)]
    kept = (odds >= SEEN_ODDS) & ~np.isin(photos * len(terms) + columns, tagged)
    used, numbers = np.unique(columns[kept], return_inverse=True)
    seen = Filings.of([terms[column] for column in used], photos[kept], numbers, expit(odds[kept]), Ground.PICTURE)
    return Filings.join([filings, seen])


def _in_seen_senses(corpus: Corpus, filings: Filings, failed: NDArray[np.intp], sightings: Sightings) -> Filings:
    """Each of the `failed` filings moves to the other sense of its tag that its picture shows best, if it shows any."""
    legend, rows = sightings.legend, sightings.rows_of(corpus.ids[filings.row[failed]])
    terms, term, score = list(filings.terms), filings.term.copy(), filings.score.copy()
    for number, places in rows_by_value(filings.term[failed], rows >= 0):
        senses = [sense for sense in legend.senses.get(tag_of(terms[number]) or "", ()) if sense != terms[number]]
        if senses:
            odds = from_logs(sightings.odds[rows[places, None], [legend.checks[sense].column for sense in senses]])
            seen = odds.max(axis=1) >= SEEN_ODDS
            term[failed[places[seen]]] = len(terms) + odds[seen].argmax(axis=1)
            score[failed[places[seen]]] = expit(odds[seen].max(axis=1) + _TAG)
            terms += senses
    return replace(filings, terms=terms, term=term, score=score)


def _checks(filings: Filings, sightings: Sightings) -> list[Check]:
    checks = sightings.legend.checks
    return [checks.get(term, _NO_CHECK) for term in filings.terms]


def _support(sightings: Sightings, rows: NDArray[np.intp], columns: NDArray[np.int32]) -> NDArray[np.float32]:
    """The best log odds of each column and those above it, less something for each step up."""
    parents = np.array([*sightings.legend.parents, -1], np.int32)
    best, steps = np.full(len(rows), -np.inf, np.float32), 0
    while (columns >= 0).any():
        odds = from_logs(sightings.odds[rows, columns]) - steps * _STEP_UP
        best = np.where(columns >= 0, np.maximum(best, odds), best)
        columns, steps = parents[columns], steps + 1
    return best


def _named(corpus: Corpus, sightings: Sightings) -> csr_array:
    """The corpus's tags × the columns that go by them."""
    named = sightings.legend.named
    pairs = np.array([(at, column) for at, tag in enumerate(corpus.tags) for column in named.get(tag, ())], int)
    shape = len(corpus.tags), len(sightings.legend.terms)
    return csr_array((np.ones(len(pairs), np.bool_), tuple(pairs.reshape(-1, 2).T)), shape=shape)
