"""The pictures model: embedding beside float32, then filing and searching a large library. Memory is read on Linux."""

import os
import re
import time
from argparse import ArgumentParser
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import numpy as np
from PIL import Image

from pipeline.core.corpus import Corpus
from pipeline.core.filings import Filings
from pipeline.core.processes import CONTEXT
from pipeline.core.records import PhotoRecord
from pipeline.core.vocabulary import Vocabulary
from pipeline.filing.sight import file_by_sight
from pipeline.index.build import build_snapshot
from pipeline.index.filters import Looks
from pipeline.index.results import Order
from pipeline.index.snapshot import Snapshot
from pipeline.index.tree import Tree
from pipeline.knowledge.siglip import SIGLIP, PictureEncoder, TextEncoder, Vectors, cores, to_bytes
from pipeline.knowledge.transformer import Arithmetic, fastest_arithmetic
from pipeline.sight import store
from pipeline.sight.evidence import Evidence, weigh
from pipeline.sight.looking import look
from pipeline.sight.pictures import Pictures

ROUNDS = 3
DESCRIPTIONS = [
    f"{what} {where}" for what in ("a dog", "red flowers", "people") for where in ("at night", "by the sea")
]


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="of JPEG files")
    parser.add_argument("--pictures", type=int, default=48, help="how many of them to embed")
    parser.add_argument("--library", type=int, default=100_000, help="how many photos to repeat them for")
    arguments = parser.parse_args()
    SIGLIP.fetch()
    TextEncoder(shared=True)
    files = sorted(arguments.folder.glob("*.jpg"))[: arguments.pictures]
    views = compare([Image.open(file).convert("RGB") for file in files])
    with TemporaryDirectory() as scratch:
        os.environ["CLASSTAG_DATA"] = scratch
        # Each in a process of its own, so that its memory is its own.
        for step, given in ((publish, (to_bytes(views), arguments.library)), (search, ())):
            (process := CONTEXT.Process(target=step, args=(Path(scratch, "index"), *given))).start()
            process.join()


def compare(pictures: list[Image.Image]) -> Vectors:
    """The ways take turns, and each one's best round counts."""
    ways = {
        "float32, all cores on one picture": _way(Arithmetic.FLOAT32, cores(), 1),
        "float32, a picture on each core": _way(Arithmetic.FLOAT32, 1, cores()),
        f"ours ({fastest_arithmetic()})": _way(fastest_arithmetic(), 1, cores()),
    }
    rates, vectors = dict.fromkeys(ways, 0.0), {}
    for name, way in list(ways.items()) * ROUNDS:
        start = time.perf_counter()
        vectors[name] = way(pictures)
        rates[name] = max(rates[name], len(pictures) / (time.perf_counter() - start))
    exact, *_, ours = vectors.values()
    for name, rate in rates.items():
        print(f"{name}: {rate:.1f} pictures a second, mean cosine {(vectors[name] * exact).sum(-1)[:, 0].mean():.4f}")
    return ours


def _way(arithmetic: Arithmetic, threads: int, at_once: int) -> Callable[[list[Image.Image]], Vectors]:
    encoder, pool = PictureEncoder(arithmetic, threads), ThreadPoolExecutor(at_once)
    return lambda pictures: np.array(list(pool.map(encoder.encode, pictures)))


def publish(folder: Path, views: np.ndarray, size: int) -> None:
    """With the model loaded, as it is when a run shows its results so far."""
    PictureEncoder().encode(Image.new("RGB", (8, 8)))
    corpus, evidence = Corpus.from_records(PhotoRecord(id=str(number)) for number in range(size)), weigh(views)
    parts = (corpus.ids[at : at + len(views)] for at in range(0, size, len(views)))
    batches = (
        store.Batch(ids, views[: len(ids), 0], Evidence._make(one[: len(ids)] for one in evidence)) for ids in parts
    )
    start = time.perf_counter()
    pictures = Pictures.gather(corpus, batches, {photo: photo for photo in corpus.ids.tolist()})
    vocabulary, sightings = look(corpus, Vocabulary(), pictures, {})
    filings = file_by_sight(corpus, Filings.join([]), sightings)
    build_snapshot(folder, corpus, vocabulary, replace(filings, sightings=sightings))
    print(f"filing {size:,} pictures: {time.perf_counter() - start:.1f} s, {_megabytes('VmHWM')} MB at the peak")


def search(folder: Path) -> None:
    catalogue, own, times = Tree(Snapshot(folder)).catalogue(admin=False), _megabytes("RssAnon"), []
    assert catalogue.can_describe
    for text in ["the first, which loads the model", *DESCRIPTIONS]:
        start = time.perf_counter()
        catalogue.select([Looks(text)]).page(Order.RELEVANCE)
        times.append(1000 * (time.perf_counter() - start))
    print(f"a description: {median(times[1:]):.0f} ms, at worst {max(times[1:]):.0f}, and {times[0]:.0f} for the first")
    print(f"memory that this web process shares with no other grew by {_megabytes('RssAnon') - own} MB")


def _megabytes(field: str) -> int:
    (kilobytes,) = re.findall(rf"{field}:\s+(\d+)", Path("/proc/self/status").read_text())
    return int(kilobytes) // 1024


if __name__ == "__main__":
    main()
