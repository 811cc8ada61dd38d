"""How long `--translate` takes for tags that it has not seen: `python -m benchmarks.translation [TAGS]`."""

import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from pipeline.classify.best import LibraryUsage
from pipeline.classify.library_text import LibraryText
from pipeline.core.corpus import Corpus
from pipeline.core.progress import silent
from pipeline.core.records import PhotoRecord
from pipeline.knowledge.wordnet import wordnet
from pipeline.languages.translator import MODELS, Translator
from pipeline.languages.word_lists import word_list


def main(count: int) -> None:
    """The tags are German words, whose compounds make them the most work."""
    for model in MODELS:
        model.fetch()
    words = [word for word in list(word_list("de").costs)[2000:] if word.isalpha() and word not in wordnet()][:count]
    photos = (PhotoRecord(id=str(start), tags=words[start : start + 5]) for start in range(0, count, 5))
    library = LibraryUsage.measure(Corpus.from_records(photos), silent)
    with TemporaryDirectory() as folder:
        for name in ("new", "seen before"):
            wall, processor = time.perf_counter(), time.process_time()
            LibraryText.of(library.corpus, library.usage, translator=Translator(Path(folder)))
            wall, processor = time.perf_counter() - wall, time.process_time() - processor
            print(f"{count:,} tags, {name}: {wall:.0f} s, {processor:.0f} s of processor time", flush=True)


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 10_000)
