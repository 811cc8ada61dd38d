"""The work that takes the time: running the model on a batch of pictures."""

from concurrent.futures import ThreadPoolExecutor
from functools import cache

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from pipeline.core.folders import data_folder
from pipeline.core.shards import shard_job
from pipeline.knowledge.siglip import SIGLIP, PictureEncoder, to_bytes
from pipeline.pictures.originals import NoPicture, reachable
from pipeline.pictures.probing import probed
from pipeline.pictures.scaling import Size, scale
from pipeline.sight import store


@shard_job
def embed(pictures: list[tuple[int, str, str]], threads: int) -> list[tuple[str, str]]:
    """Takes each picture's key, its stored path and its thumbnail's. Returns the path and the fault of those skipped.

    Threads share one copy of the model, where processes would each have their own.
    """
    encoder = _encoder()
    with ThreadPoolExecutor(threads) as pool:
        outcomes = list(pool.map(lambda picture: _views(encoder, *picture[1:]), pictures))
    pairs = list(zip(pictures, outcomes, strict=True))
    if views := {key: outcome for (key, _, _), outcome in pairs if not isinstance(outcome, str)}:
        store.add_batch(list(views), np.array(list(views.values())))
    if skipped := [key for key, _, _ in pictures if key not in views]:
        store.note_skipped(skipped)
    return [(path, outcome) for (_, path, _), outcome in pairs if isinstance(outcome, str)]


@cache
def _encoder() -> PictureEncoder:
    SIGLIP.fetch()  # this may be another machine's worker
    return PictureEncoder()


def _views(encoder: PictureEncoder, stored: str, thumbnail: str) -> NDArray[np.int8] | str:
    """Of the grid's thumbnail, which is upright, quick to read, and needed anyway."""
    file = data_folder() / thumbnail
    try:
        with probed(reachable(stored)) as probe:
            if not probe.whole:  # the grey in place of the rest would be seen as fog
                return "the file is cut short"
        if not file.exists():
            scale(stored, file, Size.GRID)
    except (NoPicture, OSError) as error:
        return str(error)
    try:
        with Image.open(file) as image:
            return to_bytes(encoder.encode(image.convert("RGB")))
    except OSError:
        file.unlink(missing_ok=True)
        return "its thumbnail was damaged"
