"""Fingerprints of a stage's inputs. Its result is stored under that name, so an unchanged stage is skipped."""

import time
from dataclasses import fields
from functools import cache
from pathlib import Path

from pipeline.core.corpus import Corpus
from pipeline.core.digests import digest

PIPELINE = Path(__file__).parent.parent


def of_corpus(corpus: Corpus) -> str:
    columns = [getattr(corpus, field.name) for field in fields(corpus) if field.name != "uses"]
    return digest(corpus.uses.indptr, corpus.uses.indices, *columns)


def of_dumps(dumps: list[str]) -> str:
    """A wiki's name may stand for a newer dump each time."""
    return digest([Path(dump) if Path(dump).is_file() else (dump, time.time_ns()) for dump in dumps])


@cache
def of_code() -> str:
    """Of all the pipeline's code and weights: a list of the parts that matter would sooner or later miss one."""
    files = sorted(PIPELINE.rglob("*"))
    return digest(*(path.read_bytes() for path in files if path.is_file() and path.suffix != ".pyc"))
