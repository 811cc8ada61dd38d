"""Writing a snapshot of the photos as they are, under a vocabulary."""

from collections.abc import Iterable, Sequence
from pathlib import Path

import pyarrow as pa

from pipeline.core.corpus import Corpus
from pipeline.core.filings import Filings
from pipeline.core.folders import atomic
from pipeline.core.forks import meanwhile
from pipeline.core.progress import Progress, silent
from pipeline.core.rulings import Ruling
from pipeline.core.vocabulary import Vocabulary
from pipeline.index.build import build_snapshot
from pipeline.index.questions import write_questions


def write_snapshot(
    target: Path,
    corpus: Corpus,
    vocabulary: Vocabulary,
    filings: Filings,
    details: Iterable[pa.RecordBatch],
    rulings: Sequence[Ruling],
    progress: Progress = silent,
) -> None:
    with atomic(target) as folder:

        def write_for_moderators() -> None:
            whole = filings.added_to(vocabulary)
            whole.save(folder / "vocabulary")
            write_questions(folder, whole, filings)

        with meanwhile(write_for_moderators) as written:
            build_snapshot(folder / "index", corpus, vocabulary, filings, details, progress, rulings=rulings)
            written()
