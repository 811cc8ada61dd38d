"""Tables of words that take seconds to work out and are the same for every library, kept in the machine's cache."""

from collections.abc import Callable
from functools import cache, wraps
from importlib.metadata import version
from pathlib import Path
from typing import get_type_hints

import msgspec

from pipeline.core.digests import digest
from pipeline.core.folders import cached

_PIPELINE = Path(__file__).parent.parent
# All that such a table may be made from, besides wordfreq.
_SOURCES = (
    "classify/lexicon.py classify/spelling.py classify/splitting.py classify/data/kinds.toml "
    "classify/data/photography.toml core/text.py knowledge/wordnet.py languages/segmenting.py languages/word_lists.py"
)


def precomputed[T](table: Callable[[], T]) -> Callable[[], T]:
    def write(path: Path) -> None:
        path.write_bytes(msgspec.msgpack.encode(table()))

    @wraps(table)
    def read() -> T:
        path = cached(f"{table.__name__.strip('_')}-{_version()}.msgpack", write)
        return msgspec.msgpack.decode(path.read_bytes(), type=get_type_hints(table)["return"])

    return read


@cache
def _version() -> str:
    return digest(version("wordfreq"), *((_PIPELINE / name).read_bytes() for name in _SOURCES.split()))
