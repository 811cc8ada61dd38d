"""What Wikipedia says of each name, in a sorted file of compressed blocks that is read a block at a time."""

import mmap
import zlib
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from itertools import islice
from pathlib import Path

import msgspec
from msgspec import Struct

from pipeline.core.categories import Category
from pipeline.core.text import squash

CLASSES = tuple(category for category in Category if category != Category.NOISE)
# A name that several languages share is credited to the first of these that has it.
MAIN_LANGUAGES = ("en", "de", "es", "fr", "it", "nl", "pt")
_BLOCK_NAMES = 1024
_CACHED_BLOCKS = 512


class Name(Struct, frozen=True, gc=False, array_like=True, omit_defaults=True):
    """All the anchor texts, titles and redirects that squash alike."""

    text: str  # the commonest spelling
    links: int  # a title or a redirect counts as one link
    percents: bytes  # pairs of an index into CLASSES and a percentage, largest first; read it as `shares`
    known: bool = False  # the main article was in the dump; otherwise only its title was classified
    other_title: str = ""  # read it as `title`
    alias: bool = False  # a redirect to the main article or its initials, so a safe synonym of `title`
    paper: Category | None = None  # the answer of the paper's section 6.1
    language: str = "en"

    @property
    def key(self) -> str:
        return squash(self.text)

    @property
    def title(self) -> str:
        """The article that most of the links lead to."""
        return self.other_title or self.text[:1].upper() + self.text[1:]

    @property
    def capitalised(self) -> bool:
        return self.text != self.text.lower()

    @property
    def shares(self) -> dict[Category, float]:
        """The chance that a link with this text leads to each category, largest first. Small ones are left out."""
        pairs = zip(self.percents[::2], self.percents[1::2], strict=True)
        return {CLASSES[index]: percent / 100 for index, percent in pairs}


class _Index(Struct):
    first_keys: list[str]
    offsets: list[int]


class _Block:
    """Squashing all its names would take longer than unpacking them, so it is searched by halving."""

    def __init__(self, names: list[Name]) -> None:
        self._names, self._key_at = names, cache(lambda at: names[at].key)

    def get(self, key: str) -> Name | None:
        at = bisect_left(range(len(self._names) - 1), key, key=self._key_at)
        return self._names[at] if self._key_at(at) == key else None


class NameTable:
    """Its memory does not grow with the file, but for one key a block."""

    def __init__(self, folder: Path) -> None:
        self._index = msgspec.msgpack.decode((folder / "names-index.msgpack").read_bytes(), type=_Index)
        with (folder / "names.bin").open("rb") as file:
            self._data = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) if self._index.first_keys else b""
        self._cached_block = lru_cache(_CACHED_BLOCKS)(lambda number: _Block(self._block(number)))

    def get(self, text: str) -> Name | None:
        key = squash(text)
        number = bisect_right(self._index.first_keys, key) - 1
        return self._cached_block(number).get(key) if number >= 0 else None

    def clear_cache(self) -> None:
        self._cached_block.cache_clear()

    def __iter__(self) -> Iterator[Name]:
        for number in range(len(self._index.first_keys)):
            yield from self._block(number)

    def _block(self, number: int) -> list[Name]:
        start, end = self._index.offsets[number : number + 2]
        return msgspec.msgpack.decode(zlib.decompress(self._data[start:end]), type=list[Name])


def write_names(names: Iterable[Name], folder: Path) -> int:
    """They come in order of their keys. Returns how many there were."""
    index, remaining, count = _Index([], [0]), iter(names), 0
    with (folder / "names.bin").open("wb") as file:
        while block := list(islice(remaining, _BLOCK_NAMES)):
            file.write(zlib.compress(msgspec.msgpack.encode(block), 9))
            index.first_keys.append(block[0].key)
            index.offsets.append(file.tell())
            count += len(block)
    (folder / "names-index.msgpack").write_bytes(msgspec.msgpack.encode(index))
    return count
