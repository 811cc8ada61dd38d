"""How common each word of a language is, from wordfreq. A word's cost is minus log10 of its frequency."""

import gzip
from functools import cache, cached_property
from importlib.metadata import distribution
from statistics import median

import msgspec

from pipeline.core.text import squash
from pipeline.languages.grammar import UNDETERMINED

RAREST = 7.6  # below it the lists are mostly typing errors
EVERYDAY = 5.6  # few names are commoner


def read_costs(code: str, size: str = "best", rarest: float = RAREST) -> dict[str, float]:
    """wordfreq keeps words in bands, one for each hundredth of a unit of cost."""
    from wordfreq import available_languages, read_cBpack

    costs: dict[str, float] = {}
    for band, words in enumerate(read_cBpack(available_languages(size)[code])[: int(rarest * 100)]):
        costs |= dict.fromkeys(words, band / 100)
    return costs


def listed_form(word: str) -> str:
    """As the lists spell it: in lower case, and the Chinese one in simplified characters."""
    return word.casefold().translate(_simplified()) if max(word, default="") >= "\u3400" else word.casefold()


class WordList:
    def __init__(self, code: str) -> None:
        self.costs = {} if code == UNDETERMINED else read_costs(code)
        self._code = code

    def spelling(self, word: str, unaccented: bool = False) -> str:
        """The listed word that was meant: `église` for `eglise`, but `schon` for `schon`. Empty if there is none.

        Of an `unaccented` word it is known that any accents were left out, so the commoner spelling is meant.
        """
        word = listed_form(word) if self._code == "zh" else word.casefold()
        meant = self._fuller.get(word)
        # Capitals often go without their accents, so `Eglise` is common and still no word of its own.
        if meant and self.costs.get(word, 99) - self.costs[meant] >= (
            0 if unaccented or word[1:] == meant[1:] else self._lazy
        ):
            return meant
        return word if word in self.costs else ""

    def cost(self, word: str) -> float:
        return self.costs.get(self.spelling(word), RAREST)

    @cached_property
    def typed_costs(self) -> dict[str, float]:
        """With the ways in which words are typed without their accents."""
        return self.costs | {
            typed: self.costs[word]
            for typed, word in self._fuller.items()
            if self.costs[word] < self.costs.get(typed, 9)
        }

    @cached_property
    def _lazy(self) -> float:
        """How much rarer a plain spelling must be to be a lazy one: half of what is usual in this language."""
        commonest = sorted(self._fuller.items(), key=lambda pair: self.costs[pair[1]])[:300]
        return median(self.costs.get(typed, RAREST) - self.costs[word] for typed, word in commonest) / 2

    @cached_property
    def _fuller(self) -> dict[str, str]:
        """The commonest word that loses something to become each. Flickr makes one `s` of `ß`."""
        rarest_first = [word for word in reversed(self.costs) if word[0] < "\u0500"]
        fuller = {squash(word): word for word in rarest_first if not word.isascii()}
        if self._code == "de":
            fuller |= {word.replace("ss", "s"): word for word in rarest_first if "ss" in word}
        return {typed: word for typed, word in fuller.items() if typed != word}


@cache
def word_list(code: str) -> WordList:
    return WordList(code)


def is_everyday(word: str, code: str) -> bool:
    return word_list(code).cost(word) <= EVERYDAY


@cache
def _simplified() -> dict[int, str]:
    """wordfreq's own module for this needs jieba."""
    packed = distribution("wordfreq").locate_file("wordfreq/data/_chinese_mapping.msgpack.gz")
    return msgspec.msgpack.decode(gzip.decompress(packed.read_bytes()))
