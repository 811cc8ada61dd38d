"""Finds the words of a squashed tag: `zumwaltmeadow` is `zumwalt meadow`."""

import re
from collections.abc import Mapping, Sequence
from functools import cache, lru_cache
from itertools import accumulate, chain, compress, pairwise, product
from math import log10

from pipeline.classify import lexicon
from pipeline.classify.added_initials import added_initials
from pipeline.classify.precomputed import precomputed
from pipeline.core.forks import in_parts
from pipeline.core.text import words
from pipeline.knowledge.wordnet import wordnet
from pipeline.languages.segmenting import Segmenter
from pipeline.languages.word_lists import read_costs

SHORTEST_COMPOUND = 6
LONGEST_NAME = 14  # a longer tag is seldom one unknown word
LONGEST_RUN = 120  # letters; longer ones are left whole

# Costs are on the lexicon's scale: one more is ten times less likely.
PER_WORD = 0.7
FOREIGN = 1.2
COMMON = 6.5  # a word this cheap is never split
FUNCTION_WORD = 4.2  # tags have far fewer of them than prose has
RARE_WORD = 8.0  # known to WordNet or to the library, but too rare to have a frequency
SCRAP = {1: 4.5, 2: 3.5, 3: 1.0}  # by length: nearly any few letters are some abbreviation
PLAUSIBLE = {1: 0, 2: 0, 3: 6.8, 4: 6.9}  # the greatest cost of a short word, by length
SOLID = 6.3  # a rarer word is as likely a chance piece of a name
MARGIN = 0.3  # by which a split must beat the next, to be shown
SHORT_WORD = 5.0  # the most that one of `_SHORT_WORDS` costs
PRIOR_USES = 50_000  # a library's own frequencies count once it has about this many tag uses

PARTICLES = frozenset(
    {"a", "an", "and", "at", "by", "for", "from", "in", "of", "on", "the", "to", "with"}
    | {"da", "de", "dei", "del", "della", "des", "di", "do", "du", "el", "et", "la", "le", "und", "van", "von", "y"}
)
_SHORT_WORDS = PARTICLES | {"i", "is", "it", "me", "mt", "my", "no", "not", "st", "up", "us", "we"}
_PROSE = frozenset({"a", "i", "is", "it", "me", "us", "we", "he", "her", "him", "his", "she", "them", "was", "are"})
_RUNS = re.compile(r"\d*(?:1st|2nd|3rd|[04-9]th|1\dth)(?!a)|\d+|\D+")


class Splitter:
    """Chooses the likeliest sequence of words, by Viterbi's algorithm."""

    def __init__(self, tags: Mapping[str, int] = {}, written: Mapping[str, int] = {}) -> None:
        """`tags` are a library's, with their photos, and `written` the words that its titles have.

        Words are likelier for being tags: `star trails`, not `start rails`. Names that titles have, and tags that split
        badly, such as `haleakala`, become words.
        """
        self._segmenter, self._short = _english_segmenter(), _SHORT_WORDS
        if initials := added_initials(tags):
            self._segmenter = self._segmenter.with_costs(dict.fromkeys(initials, SHORT_WORD))
            self._short |= initials
        known, uses = self._segmenter.costs, sum(tags.values()) + PRIOR_USES
        costs = {word: RARE_WORD + PER_WORD for word in written if len(word) > 4 and word not in known}
        costs = {word: cost for word, cost in costs.items() if word.isalpha() and not self.sound(self._letters(word))}
        costs |= {
            word: RARE_WORD for word, count in written.items() if len(word) > 4 and known.get(word, 0) > RARE_WORD
        }
        listed = list(tags)
        badly = in_parts(lambda number: self._splits_badly(listed[number]), len(listed))
        costs |= dict.fromkeys(compress(listed, badly), RARE_WORD + PER_WORD)
        for tag, photos in tags.items():
            if len(tag) > 3 and known.get(tag, COMMON) < COMMON:  # a rarer one may be squashed itself
                costs[tag] = -log10(10 ** -known[tag] + photos / uses / 10**PER_WORD)
        self._own = costs.keys() | written.keys()
        self._segmenter = self._segmenter.with_costs(costs) if costs else self._segmenter

    def split(self, text: str) -> list[str]:
        """The pieces of a text without spaces, in its own case."""
        if text.isalpha():
            return self._letters(text)
        pieces = [word for run in _RUNS.findall(text) for word in ([run] if run[0].isdigit() else self._letters(run))]
        return _join_codes(pieces)

    def cost(self, words: Sequence[str]) -> float:
        return sum(map(self._segmenter.cost, map(str.lower, words)))

    def knows(self, word: str) -> bool:
        return word in self._segmenter.costs

    def is_word(self, word: str) -> bool:
        return self._segmenter.cost(word) < COMMON

    def sound(self, words: Sequence[str]) -> bool:
        """Whether these look like real words, and not like a long word chopped up."""
        return len(words) > 1 and all(map(self._plausible, map(str.lower, words)))

    def sure(self, pieces: Sequence[str]) -> bool:
        """Whether the split can be shown: no piece is a scrap of a name, and no other cut is nearly as likely."""
        words = [piece.lower() for piece in pieces]
        doubtful = [word for word in words if not self._solid(word)]
        # One long unknown word is a name, if the rest say what it is the name of.
        if len(doubtful) > 1 or any(len(word) < 5 or not self._names_a_kind(words, word) for word in doubtful):
            return False
        # `Hem is monastery`, `a kiruna`: prose has such words among common ones only.
        if _PROSE.intersection(words) and not all(map(self._is_plain_english, words)):
            return False
        if any(map(self._is_glued, words)):
            return False
        if len(words) == 2 and any(map(_joins_up, words)):
            return False
        return not any(map(self._has_rival, words, words[1:], strict=False))

    def _solid(self, word: str) -> bool:
        if word in self._short or not word.isalpha():
            return True
        cost = self._segmenter.costs.get(word, 99) - SCRAP.get(len(word), 0)
        if len(word) <= 4:
            listed = word in wordnet() or word.removesuffix("s") in wordnet() or word in lexicon.usual_first_names()
            # Nearly any three letters are a common word in some language.
            plain = cost <= SOLID - 1.5 and (len(word) > 3 or lexicon.english_costs().get(word, 9) < SOLID - 2)
            return len(word) > 2 and (cost <= SOLID - 0.3 * (4 - len(word)) if listed else plain)
        return cost <= SOLID or (cost < 99 and (len(word) > 5 or word in self._own or word in wordnet()))

    def _is_plain_english(self, word: str) -> bool:
        return lexicon.english_costs().get(word, 99) < SOLID - (0.6 if len(word) > 3 else 1.5)

    def _is_glued(self, word: str) -> bool:
        """`outof` and `theworld` are common enough slips to be listed, but the split is then not finished."""
        if not (rests := {word.removeprefix("the"), word.removesuffix("of")} - {word}):
            return False
        glued = any(len(rest) > 2 and rest in wordnet() for rest in rests)
        return glued and not self.is_word(word) and not wordnet().lookup(word)

    def _names_a_kind(self, words: Sequence[str], name: str) -> bool:
        kinds = lexicon.listed()
        before, after = words[: words.index(name)], words[words.index(name) + 1 :]
        if after:
            return not before and len(after[0]) > 3 and ("".join(after) in kinds["head"] or after[0] in kinds["head"])
        opener = before[0] if len(before) == 1 else ""
        return len(opener) > 3 and (opener in kinds["opener"] or opener in lexicon.usual_first_names())

    def _has_rival(self, first: str, second: str) -> bool:
        both, known = first + second, self._segmenter.costs
        limit = self.cost([first, second]) + MARGIN
        cuts = range(max(len(first) - 2, 2), min(len(first) + 3, len(both) - 1))
        # No tag is `them other`.
        rivals = [start for cut in cuts if (start := both[:cut]) != first and start in known and start not in _PROSE]
        return any(known[start] + known.get(both[len(start) :], 99) < limit for start in rivals)

    def _splits_badly(self, word: str) -> bool:
        if not 3 < len(word) <= LONGEST_NAME or not word.isalpha() or word in self._segmenter.costs:
            return False
        pieces = self._letters(word)
        return not self.sound(pieces) and not any(len(piece) > 4 and self._plausible(piece) for piece in pieces)

    def _plausible(self, word: str) -> bool:
        return word in self._short or self._segmenter.costs.get(word, 99) <= PLAUSIBLE.get(len(word), 9.0)

    def _letters(self, run: str) -> list[str]:
        text = run.lower()
        if len(text) != len(run) or len(text) > LONGEST_RUN or self._segmenter.costs.get(text, 99) < COMMON:
            return [run]
        words = self._segmenter.cut(text)
        return self._mend(
            [part for word in (words if text == run else cut_like(run, " ".join(words))) for part in _parts(word)]
        )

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
    lengths = (len("".join(words(word))) for word in spelling.replace("-", " ").split())
    return [text[start:end] for start, end in pairwise(accumulate(filter(None, lengths), initial=0))]


def release_tables() -> None:
    """They take much memory, and are quickly read again."""
    _english_segmenter.cache_clear()
    _compounding_costs.cache_clear()


def _joins_up(word: str) -> bool:
    """It is a German or a Dutch word, and those are written together: `Seebrücke`."""
    cost = _compounding_costs().get(word, 99)
    return cost + 1.3 < lexicon.english_costs().get(word, RARE_WORD) and word not in lexicon.first_names()


@cache
@precomputed
def _compounding_costs() -> dict[str, float]:
    return read_costs("nl", "small") | read_costs("de", "small")


@lru_cache(1 << 16)
def _parts(word: str) -> list[str]:
    """A compound such as `sanddunes` is likelier than its words are by chance, so it is found whole and cut after."""
    key = word.lower()
    if len(key) < SHORTEST_COMPOUND or lexicon.english_costs().get(key, 99) < COMMON - PER_WORD:
        return [word]
    forms = [form for form in (key, key.removesuffix("s")) if form in wordnet()]
    senses = (sense for pos in ("n", "a", "v", "r") for form in forms for sense in wordnet().senses(form, pos))
    if sense := next(senses, None):
        *first, _ = cut_like(word, sense.lemma)
        return [*first, word[len("".join(first)) :]]
    return [word]


@cache
@precomputed
def _english_segmenter() -> Segmenter:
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
    costs |= dict.fromkeys(("them", "they", "then", "than", "that", "were"), FUNCTION_WORD + 1)
    for slip in map("".join, product(PARTICLES, ("the", "my"))):
        if slip not in wordnet():
            costs.pop(slip, None)
    jargon = [word for position in ("anywhere", "opener") for word in lexicon.listed()[position]]
    costs |= {word: min(costs.get(word, 99), COMMON + 0.2) for word in jargon}
    return Segmenter.of(costs | {word: min(costs[word] - SCRAP.get(len(word), 0), SHORT_WORD) for word in _SHORT_WORDS})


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
