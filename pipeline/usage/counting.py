"""Counting co-occurrences: a sparse product, cut into shards that any worker can do."""

import shutil
from itertools import pairwise
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array, load_npz, save_npz, vstack

from pipeline.core.folders import atomic
from pipeline.core.progress import Progress
from pipeline.core.shards import SHARDS, FanOut, in_turn, shard_job

CROWDED = 500  # tags; a photo with more says nothing about any pair of them, and would make millions of pairs
SHARD_SIZE = 4_000_000  # entries of the sample


def cooccurrences(
    sample: csr_array, uses: csr_array, floors: NDArray[Any], fan_out: FanOut, progress: Progress
) -> csr_array:
    """`sample` (tags × photos) times `uses` (photos × tags), without the entries below their row's floor."""
    cuts = np.unique([0, *sample.indptr.searchsorted(range(SHARD_SIZE, sample.nnz, SHARD_SIZE)), sample.shape[0]])
    if len(cuts) <= 2:
        return _product(sample, uses, floors)
    if fan_out is in_turn:  # no other process has to read the tables, so they need not be written
        parts = []
        for start, stop in pairwise(cuts):
            parts.append(_product(sample[start:stop], uses, floors[start:stop]))
            progress(stop / sample.shape[0])
        return vstack(parts, format="csr")
    folder = SHARDS[SHARDS.new_name()]
    folder.mkdir(parents=True)
    try:
        for part, array in {"indices": uses.indices, "indptr": uses.indptr, "floors": floors}.items():
            np.save(folder / f"{part}.npy", array)
        shards = []
        for start, stop in pairwise(cuts.tolist()):
            save_npz(folder / f"sample-{start}.npz", sample[start:stop], compressed=False)
            shards.append({"name": folder.name, "start": start, "tags": uses.shape[1]})
        return vstack([load_npz(folder / result) for result in fan_out(count_shard, shards, progress)], format="csr")
    finally:
        shutil.rmtree(folder, ignore_errors=True)


@shard_job
def count_shard(name: str, start: int, tags: int) -> str:
    folder = SHARDS[Path(name).name]
    indices, indptr, floors = (
        np.load(folder / f"{part}.npy", mmap_mode="r") for part in ("indices", "indptr", "floors")
    )
    sample = load_npz(folder / f"sample-{start}.npz")
    uses = csr_array((np.ones(len(indices), bool), indices, indptr), shape=(len(indptr) - 1, tags))
    with atomic(folder / f"counts-{start}.npz") as path:
        save_npz(path, _product(sample, uses, floors[start : start + sample.shape[0]]), compressed=False)
    return path.name


def _product(sample: csr_array, uses: csr_array, floors: NDArray[Any]) -> csr_array:
    # Copying the sampled photos side by side first costs one random read each, where the product would make two.
    photos = uses[sample.indices]
    in_order = np.arange(sample.nnz, dtype=sample.indices.dtype)
    counts = csr_array((sample.data, in_order, sample.indptr), shape=(sample.shape[0], sample.nnz)) @ photos
    counts.data[counts.data < np.repeat(floors, np.diff(counts.indptr))] = 0
    counts.eliminate_zeros()
    counts.sort_indices()
    return counts
