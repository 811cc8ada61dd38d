"""What one picture, by itself, says of each thing.

Each view of it shares one vote among all the questions, so a wolf does not also count as a dog, and a thing gets the
votes of its kinds, so a bird that may be a heron or an egret is surely a bird.
"""

from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pipeline.core.digests import digest
from pipeline.core.sightings import Logs, to_logs
from pipeline.knowledge.siglip import WIDTH, unit
from pipeline.sight.things import things
from pipeline.sight.weights import Inputs, log_odds, weights

SHARPNESS = 70  # less than the model's own, which leaves no vote for a picture's second subject


class Evidence(NamedTuple):
    """The first three are pictures × things."""

    odds: Logs
    whole: Logs  # the thing's share of the whole picture's vote
    tile: Logs  # and of its best tile's
    rivals: NDArray[np.float32]  # by picture: the cosine that a further question needs for half of the vote


def weigh(views: NDArray[np.int8]) -> Evidence:
    """Takes pictures × views × the model's width."""
    votes, rivals = count_votes(views)
    return Evidence(to_logs(log_odds("evidence", votes)), to_logs(votes["whole"]), to_logs(votes["best_tile"]), rivals)


def count_votes(views: NDArray[np.int8]) -> tuple[Inputs, NDArray[np.float32]]:
    """The logarithms of each thing's shares, and the `rivals`."""
    known = things()
    answers, (pictures, count, _) = known.answers, views.shape
    votes = np.exp(SHARPNESS * (unit(views.reshape(-1, WIDTH)) @ known.vectors.T))
    totals = votes.sum(axis=1)
    shares = (answers @ votes.T / totals).T.reshape(pictures, count, len(known.all))
    whole, tile, tiles = np.log([shares[:, 0], shares[:, 1:].max(axis=1), shares[:, 1:].mean(axis=1)])
    inputs = {"whole": whole, "best_tile": tile, "all_tiles": tiles, "kinds": log_kinds(), "bias": 1}
    return inputs, np.log(totals[::count]) / SHARPNESS


@cache
def version() -> str:
    """Of all that `weigh` depends on."""
    known = things()
    numbers = [SHARPNESS, *weights()["evidence"].values()]
    return digest(known.vectors, known.answers.indptr, known.answers.indices, numbers)


def text_inputs(cosines: NDArray[np.float32], rivals: NDArray[np.float32]) -> Inputs:
    """For the odds that pictures show what a text says, from its cosines with them as wholes."""
    return {"share": -np.logaddexp(0, SHARPNESS * (rivals - cosines)), "cosine": SHARPNESS * cosines, "bias": 1}


def log_kinds() -> NDArray[np.float32]:
    """A thing with many kinds gathers stray votes."""
    return np.log(things().answers.sum(axis=1))
