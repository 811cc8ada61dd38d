"""A folder on shared storage from which processes on any machine take shards.

A shard is taken by locking it and done when its result is there. So a lost message or a killed worker costs only
time: whoever posted the shards does any that are neither.
"""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

import msgspec
from filelock import FileLock, Timeout

from pipeline.core.folders import atomic
from pipeline.core.shards import Job, Shard, find_job, job_name, shard_job
from pipeline.library.stores import SHARDS


class _Posting(msgspec.Struct):
    job: str
    shard: dict[str, Any]


def post(job: Job, shards: Sequence[Shard]) -> str:
    board = SHARDS.new_name()
    SHARDS[board].mkdir(parents=True)
    for number, shard in enumerate(shards):
        (SHARDS[board] / f"{number}.shard").write_bytes(msgspec.json.encode(_Posting(job_name(job), dict(shard))))
    return board


@shard_job
def take(board: str, number: int, wait: bool = False) -> None:
    """Do the shard unless it is done or withdrawn. If another process has it, leave it or wait."""
    posting = SHARDS[board] / f"{number}.shard"
    result = posting.with_suffix(".result")
    if not posting.exists():
        return
    with suppress(Timeout), FileLock(posting.with_suffix(".lock"), timeout=-1 if wait else 0):
        if not result.exists():
            work = msgspec.json.decode(posting.read_bytes(), type=_Posting)
            value = find_job(work.job)(**work.shard)
            with atomic(result) as path:
                path.write_bytes(msgspec.json.encode(value))


def result(board: str, number: int) -> Any:
    take(board, number, wait=True)
    return msgspec.json.decode((SHARDS[board] / f"{number}.result").read_bytes())
