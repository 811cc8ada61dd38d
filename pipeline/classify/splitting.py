"""Finds the words of a squashed tag: `zumwaltmeadow` is `zumwalt meadow`."""

import re
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from itertools import chain, islice, product

from pipeline.classify import lexicon
from pipeline.core.text import words
from pipeline.knowledge.wordnet import wordnet

LONGEST_WORD = 24
SHORTEST_COMPOUND = 6
LONGEST_RUN = 120  # letters; longer ones are left whole

# Costs are on the lexicon's scale: one more is ten times less likely.
PER_WORD = 0.7
FOREIGN = 1.2
COMMON = 6.5  # a word this cheap is never split
FUNCTION_WORD = 4.2  # tags have far fewer of them than prose has
RARE_WORD = 8.0  # known to WordNet or to the library, but too rare to have a frequency
SCRAP = {1: 4.5, 2: 3.5, 3: 1.0}  # by length: nearly any few letters are some abbreviation
UNKNOWN, UNKNOWN_LETTER = 6.0, 1.1

PARTICLES = frozenset(
    {"a", "an", "and", "at", "by", "for", "from", "in", "of", "on", "the", "to", "with"}
    | {"da", "de", "dei", "del", "della", "des", "di", "do", "du", "el", "et", "la", "le", "und", "van", "von", "y"}
)
_SHORT_WORDS = PARTICLES | {"i", "is", "it", "me", "mt", "my", "no", "not", "np", "st", "up", "us", "we"}
_UNKNOWN_COSTS = [UNKNOWN + UNKNOWN_LETTER * length for length in range(LONGEST_WORD + 1)]
_RUNS = re.compile(r"\d*(?:1st|2nd|3rd|[04-9]th|1\dth)(?!a)|\d+|\D+")


class Splitter:
    """Chooses the likeliest sequence of words, by Viterbi's algorithm."""

    def __init__(self, own_words: Iterable[str] = ()) -> None:
        """`own_words` are a library's tags. Those that split badly, such as `haleakala`, become words themselves."""
        self._costs = _word_costs()
        if strange := [word for word in own_words if self._splits_badly(word)]:
            self._costs = self._costs | dict.fromkeys(strange, RARE_WORD + PER_WORD)

    def split(self, text: str) -> list[str]:
        """The pieces of a text without spaces, in its own case."""
        pieces = [word for run in _RUNS.findall(text) for word in ([run] if run[0].isdigit() else self._letters(run))]
        return _join_codes(pieces)

    def cost(self, words: Sequence[str]) -> float:
        return sum(self._costs.get(word.lower()) or UNKNOWN + UNKNOWN_LETTER * len(word) for word in words)

    def knows(self, word: str) -> bool:
        return word in self._costs

    def sound(self, words: Sequence[str]) -> bool:
        """Whether these look like real words, and not like a long word chopped up."""
        return len(words) > 1 and all(self._plausible(word.lower()) for word in words)

    def _splits_badly(self, word: str) -> bool:
        if len(word) <= 3 or not word.isalpha() or word in self._costs:
            return False
        pieces = self._letters(word)
        return not self.sound(pieces) and not any(len(piece) > 4 and self._plausible(piece) for piece in pieces)

    def _plausible(self, word: str) -> bool:
        limit = {1: 0, 2: 0, 3: 6.8, 4: 6.9}.get(len(word), 9.0)
        return word in _SHORT_WORDS or self._costs.get(word, 99) <= limit

    def _letters(self, run: str) -> list[str]:
        text, known = run.lower(), self._costs.get
        if len(text) != len(run) or len(text) > LONGEST_RUN or known(text, 99) < COMMON:
            return [run]
        best, starts = [0.0], [0]
        for end in range(1, len(text) + 1):
            least, chosen = UNKNOWN + UNKNOWN_LETTER * end, 0
            for start in range(max(0, end - LONGEST_WORD), end):
                cost = best[start] + known(text[start:end], _UNKNOWN_COSTS[end - start])
                if cost < least:
                    least, chosen = cost, start
            best.append(least)
            starts.append(chosen)
        words, end = [], len(text)
        while end:
            words.append(run[starts[end] : end])
            end = starts[end]
        return self._mend([part for word in reversed(words) for part in _parts(word)])

    def _mend(self, words: list[str]) -> list[str]:
        """Join possessives and stray last letters to their word, and doubtful scraps to the short piece after them."""
        mended: list[str] = []
        doubted = False
        for number, word in enumerate(words, 1):
            key = word.lower()
            scrap = len(key) <= 4 and not self._plausible(key)
            stray = key == "s" or (number == len(words) and key in ("a", "y", "da", "de", "di", "el", "la", "le"))
            if mended and (stray or (doubted and (scrap or (len(key) == 3 and key not in PARTICLES)))):
                mended[-1] += word
            else:
                mended.append(word)
                doubted = scrap and len(key) > 1
        return mended


def cut_like(text: str, spelling: str) -> list[str]:
    """`text` cut where another spelling of it has its spaces and hyphens."""
    letters = iter(text)
    return [
        "".join(islice(letters, len(key))) for word in re.split(r"[\s-]+", spelling) if (key := "".join(words(word)))
    ]


@lru_cache(1 << 16)
def _parts(word: str) -> list[str]:
    """A compound such as `sanddunes` is likelier than its words are by chance, so it is found whole and cut after."""
    key = word.lower()
    if len(key) < SHORTEST_COMPOUND or lexicon.english_costs().get(key, 99) < COMMON - PER_WORD:
        return [word]
    senses = (
        sense
        for pos in ("n", "a", "v", "r")
        for form in (key, key.removesuffix("s"))
        for sense in wordnet().senses(form, pos)
    )
    if sense := next(senses, None):
        *first, _ = cut_like(word, sense.lemma)
        return [*first, word[len("".join(first)) :]]
    return [word]


@cache
def _word_costs() -> dict[str, float]:
    names = [name for name in wordnet().names() if len(name) >= SHORTEST_COMPOUND]
    rare = RARE_WORD + PER_WORD
    costs = dict.fromkeys([name + "s" for name in names], rare + 0.5)
    costs |= dict.fromkeys(chain(names, lexicon.genera()), rare)
    costs |= {word: cost + PER_WORD for word, cost in lexicon.english_costs().items()}
    foreign = lexicon.foreign_costs().items()
    costs |= {
        word: cost + FOREIGN + PER_WORD for word, cost in foreign if cost + FOREIGN + PER_WORD < costs.get(word, rare)
    }
    costs |= {word: max(cost, FUNCTION_WORD) + SCRAP[len(word)] for word, cost in costs.items() if len(word) in SCRAP}
    for slip in map("".join, product(PARTICLES, ("the", "my"))):
        if slip not in wordnet():
            costs.pop(slip, None)
    jargon = [word for position in ("anywhere", "opener") for word in lexicon.listed()[position]]
    costs |= {word: min(costs.get(word, 99), COMMON + 0.2) for word in jargon}
    return costs | {word: min(costs[word] - SCRAP.get(len(word), 0), 5.0) for word in _SHORT_WORDS}


def _join_codes(pieces: list[str]) -> list[str]:
    """A letter or two belong to the number beside them: `d 300`, `50 mm`, `4 x 5`, `1960 s`."""
    joined: list[str] = []
    for piece in pieces:
        last = joined[-1] if joined else ""
        suffix = last[-1:].isdigit() and len(piece) <= 2 and piece.lower() not in PARTICLES
        prefix = piece.isdigit() and last.lower() not in PARTICLES - {"a"} and re.fullmatch(r"(.*\d)?\D{1,2}", last)
        if suffix or prefix:
            joined[-1] += piece
        else:
            joined.append(piece)
    return joined
