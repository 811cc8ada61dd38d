"""Keeping private photos out of what visitors see of the vocabulary.

The public photos are learned from alone, so no label, reason, merge or relation of a public tag owes anything to a
private one. Tags that only private photos carry are then added on from a second vocabulary, learned from all.
"""

from pathlib import Path

import msgspec

from pipeline.core.corpus import Corpus
from pipeline.core.vocabulary import Vocabulary

PRIVATE_TAGS = "private-tags.msgpack"


def note_private_tags(corpus: Corpus, vocabulary_folder: Path) -> None:
    (vocabulary_folder / PRIVATE_TAGS).write_bytes(msgspec.msgpack.encode(sorted(_private_tags(corpus))))


def privacy_has_changed(corpus: Corpus, vocabulary: Vocabulary, vocabulary_folder: Path) -> bool:
    """A tag has turned private or public since it was learned, so a reason or a label might give a private one away."""
    if not (noted := vocabulary_folder / PRIVATE_TAGS).exists():
        return False
    changed = _private_tags(corpus) ^ set(msgspec.msgpack.decode(noted.read_bytes()))
    return any(reading.tag in changed and reading.tag in corpus.tag_index for reading in vocabulary.readings)


def _private_tags(corpus: Corpus) -> set[str]:
    if not corpus.private.any():
        return set()
    public_uses = ~corpus.private @ corpus.uses
    return {tag for tag, used in zip(corpus.tags, public_uses, strict=True) if not used}
