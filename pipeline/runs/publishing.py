"""Writing a snapshot of the photos as they are, under a vocabulary."""

from collections.abc import Iterable, Sequence
from pathlib import Path

import pyarrow as pa

from pipeline.corpus import Corpus
from pipeline.doubts import write_doubts
from pipeline.folders import atomic
from pipeline.index.build import build_snapshot
from pipeline.progress import Progress, silent
from pipeline.rulings import Ruling
from pipeline.vocabulary import Placements, Vocabulary


def write_snapshot(
    target: Path,
    corpus: Corpus,
    vocabulary: Vocabulary,
    placements: Placements,
    texts: Iterable[pa.RecordBatch],
    rulings: Sequence[Ruling],
    progress: Progress = silent,
) -> None:
    with atomic(target) as folder:
        vocabulary.save(folder / "vocabulary")
        write_doubts(folder, vocabulary)
        build_snapshot(folder / "index", corpus, vocabulary, placements, texts, progress, rulings=rulings)
