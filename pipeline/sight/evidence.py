"""What one picture, by itself, says of each thing.

Each view of it shares one vote among all the questions, so a wolf does not also count as a dog, and a thing gets the
votes of its kinds, so a bird that may be a heron or an egret is surely a bird. The weights are those of a logistic
regression that all things share; docs/figures.md says what it was fitted to.
"""

from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pipeline.core.digests import digest
from pipeline.core.sightings import Logs, to_logs
from pipeline.knowledge.siglip import WIDTH, unit
from pipeline.sight.things import things

_SHARPNESS = 60  # about half of the model's own, which leaves no vote for a picture's second subject
_WHOLE, _BEST_TILE, _ALL_TILES, _KINDS, _BIAS = 0.29, 1.03, 0.63, -0.49, 4.08
_TEXT_SHARE, _TEXT_COSINE, _TEXT_BIAS = 0.48, 62, -6.02


class Evidence(NamedTuple):
    """The first three are pictures × things."""

    odds: Logs
    whole: Logs  # the thing's share of the whole picture's vote
    tile: Logs  # and of its best tile's
    rivals: NDArray[np.float32]  # by picture: the cosine that a further question needs for half of the vote


def weigh(views: NDArray[np.int8]) -> Evidence:
    """Takes pictures × views × the model's width."""
    known = things()
    answers, (pictures, count, _) = known.answers, views.shape
    votes = np.exp(_SHARPNESS * (unit(views.reshape(-1, WIDTH)) @ known.vectors.T))
    totals = votes.sum(axis=1)
    shares = (answers @ votes.T / totals).T.reshape(pictures, count, len(known.all))
    whole, tile, tiles = np.log([shares[:, 0], shares[:, 1:].max(axis=1), shares[:, 1:].mean(axis=1)])
    odds = _WHOLE * whole + _BEST_TILE * tile + _ALL_TILES * tiles + _KINDS * log_kinds() + _BIAS
    return Evidence(to_logs(odds), to_logs(whole), to_logs(tile), np.log(totals[::count]) / _SHARPNESS)


@cache
def version() -> str:
    """Of all that `weigh` depends on."""
    known, weights = things(), [_SHARPNESS, _WHOLE, _BEST_TILE, _ALL_TILES, _KINDS, _BIAS]
    return digest(known.vectors, known.answers.indptr, known.answers.indices, weights)


def odds_of_text(cosines: NDArray[np.float32], rivals: NDArray[np.float32]) -> NDArray[np.float32]:
    """The log odds that pictures show what a text says, from its cosines with them as wholes."""
    share = -np.logaddexp(0, _SHARPNESS * (rivals - cosines))
    return np.asarray(_TEXT_SHARE * share + _TEXT_COSINE * cosines + _TEXT_BIAS, np.float32)


def log_kinds() -> NDArray[np.float32]:
    """A thing with many kinds gathers stray votes."""
    return np.log(things().answers.sum(axis=1))
