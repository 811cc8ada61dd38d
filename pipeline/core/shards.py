"""Work cut into shards, which the same function does on one core, on all, or on several machines."""

import os
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ProcessPoolExecutor, as_completed
from importlib import import_module
from typing import Any, Protocol

from pipeline.core.folders import VersionFolder
from pipeline.core.processes import CONTEXT, follow_parent
from pipeline.core.progress import Progress, silent

SHARDS = VersionFolder("shards")  # for the bulk that a job reads and writes
Job = Callable[..., Any]
Shard = Mapping[str, Any]
_jobs: dict[str, Job] = {}


def shard_job[J: Job](job: J) -> J:
    """Let workers run a module-level function.

    Its keyword arguments and its result must be small JSON values; bulk goes through files in the data folder.
    It may be run twice for one shard, so it writes with `folders.atomic`.
    """
    _jobs[job_name(job)] = job
    return job


def job_name(job: Job) -> str:
    return f"{job.__module__}:{job.__name__}"


def find_job(name: str) -> Job:
    """Only declared jobs are found, so a worker cannot be told to call any other function."""
    if name.startswith("pipeline."):
        import_module(name.partition(":")[0])
    return _jobs[name]


class FanOut(Protocol):
    def __call__(self, job: Job, shards: Sequence[Shard], progress: Progress = silent) -> list[Any]:
        """Run `job(**shard)` for every shard, and return the results in the shards' order."""


def in_turn(job: Job, shards: Sequence[Shard], progress: Progress = silent) -> list[Any]:
    results = []
    for shard in shards:
        results.append(job(**shard))
        progress(len(results) / len(shards))
    return results


def on_every_core(job: Job, shards: Sequence[Shard], progress: Progress = silent) -> list[Any]:
    cores = min(os.cpu_count() or 1, len(shards))
    if cores < 2:
        return in_turn(job, shards, progress)
    pool = ProcessPoolExecutor(cores, mp_context=CONTEXT, initializer=follow_parent)
    try:
        futures = [pool.submit(job, **shard) for shard in shards]
        for done, future in enumerate(as_completed(futures), 1):
            future.result()
            progress(done / len(shards))
        return [future.result() for future in futures]
    finally:
        pool.shutdown(cancel_futures=True)
