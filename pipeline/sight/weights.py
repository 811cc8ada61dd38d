"""The weights of the logistic regressions that all things share. `python -m training.sight` fits them."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any, Literal

import msgspec
import numpy as np
from numpy.typing import NDArray

WEIGHTS_FILE = Path(__file__).parent / "data" / "weights.json"

Regression = Literal["evidence", "calibration", "text"]
Inputs = Mapping[str, Any]
"""By name, numbers or arrays that broadcast together."""


@cache
def weights() -> dict[Regression, dict[str, float]]:
    return msgspec.json.decode(WEIGHTS_FILE.read_bytes())


def log_odds(regression: Regression, inputs: Inputs) -> NDArray[np.float32]:
    return np.asarray(sum(weight * inputs[name] for name, weight in weights()[regression].items()), np.float32)
