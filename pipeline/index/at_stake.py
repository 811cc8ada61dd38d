"""How surely photos are under a concept, and which of them hang on one of its branches."""

import numpy as np

from pipeline.core.filings import SCORE_LEVELS
from pipeline.index.bitmaps import chunks, every
from pipeline.index.outline import VisibleTree
from pipeline.index.storage import Array

_ROWS_AT_ONCE = 1 << 16
_SAMPLE = 400


def least_sure(outline: VisibleTree, concept: int, below: float, limit: int) -> tuple[Array, Array]:
    """The rows whose best filing at or under the concept scores less than `below`, and those scores; lowest first."""
    under, found = _mask(outline, outline.sets.terms[concept]), [np.empty(0, np.int64)]
    for rows in chunks(outline.sets.rows(concept) & outline.photos, _ROWS_AT_ONCE):
        best = _best_scores(outline, rows, under)
        found.append((best << 32 | rows)[best < below * SCORE_LEVELS])
    lowest = np.sort(np.concatenate(found))[:limit]
    return lowest & 0xFFFFFFFF, (lowest >> 32) / SCORE_LEVELS


def brought_by(outline: VisibleTree, term: int, parent: int) -> float:
    """About how many photos are under the parent only by way of the term's concept, or would be.

    If the term is a spelling of the parent itself, then by way of that spelling.
    """
    child = outline.concepts.concept_of.item(term)
    own, rows = outline.sets.terms[child], outline.sets.rows(child)
    if child == parent:
        own, rows = np.array([term]), outline.term_rows(term)
    rows = rows & outline.photos
    if not rows.issubset(outline.sets.rows(parent)) or not rows:
        return rows.difference_cardinality(outline.sets.rows(parent))
    others = _mask(outline, outline.sets.terms[parent])
    others[own] = False
    return len(rows) * float(np.mean(_best_scores(outline, every(rows, 0, -(-len(rows) // _SAMPLE)), others) < 0))


def _mask(outline: VisibleTree, terms: Array) -> Array:
    mask = np.zeros(len(outline.known), np.bool_)
    mask[terms] = True
    return mask


def _best_scores(outline: VisibleTree, rows: Array, wanted: Array) -> Array:
    """Of each row's filings under the wanted terms; -1 if it has none."""
    terms, lengths = outline.snapshot.filed.gather(rows)
    photos, best = np.arange(len(rows)).repeat(lengths), np.full(len(rows), -1, np.int64)
    chosen = wanted[terms].nonzero()[0]
    chosen = chosen[outline.sets.unfiled.standing(rows[photos[chosen]], terms[chosen])]
    np.maximum.at(best, photos[chosen], outline.snapshot.scores.gather(rows)[0][chosen].astype(np.int64))
    return best
