"""Cuts a run of letters into the likeliest sequence of words, by Viterbi's algorithm."""

from collections import defaultdict

from msgspec import Struct

LONGEST_WORD = 24
UNKNOWN, UNKNOWN_LETTER = 6.0, 1.1  # the cost of letters that are no known word
_OPENING = 4
_SHORT = tuple(range(1, _OPENING))


class Segmenter(Struct, frozen=True):
    costs: dict[str, float]  # one more is ten times less likely
    # Of the words with these first letters. Few words share them, so few lengths need trying at each position.
    lengths: dict[str, tuple[int, ...]]

    @staticmethod
    def of(costs: dict[str, float]) -> Segmenter:
        return Segmenter({}, {}).with_costs(costs)

    def with_costs(self, costs: dict[str, float]) -> Segmenter:
        added, lengths = defaultdict[str, set[int]](set), self.lengths.copy()
        for word in costs:
            if _OPENING <= len(word) <= LONGEST_WORD:
                added[word[:_OPENING]].add(len(word))
        for opening, more in added.items():
            lengths[opening] = tuple(sorted(more.union(lengths.get(opening, _SHORT))))
        return Segmenter(self.costs | costs, lengths)

    def cost(self, word: str) -> float:
        return self.costs.get(word) or UNKNOWN + UNKNOWN_LETTER * len(word)

    def cut(self, text: str) -> list[str]:
        known, lengths, size = self.costs.get, self.lengths.get, len(text)
        best, starts = [0.0] + [float("inf")] * size, [0] * (size + 1)
        unknown, unknown_start = UNKNOWN, 0  # the cheapest way here that ends inside an unknown word
        for start in range(size):
            before = best[start]
            # No word that starts here can help once the end has been reached as cheaply.
            for length in lengths(text[start : start + _OPENING], _SHORT) if before < best[size] else ():
                if (end := start + length) > size:
                    break
                if (cost := known(text[start:end])) and before + cost < best[end]:
                    best[end], starts[end] = before + cost, start
            if before + UNKNOWN < unknown:
                unknown, unknown_start = before + UNKNOWN, start
            unknown += UNKNOWN_LETTER
            if unknown <= best[start + 1]:
                best[start + 1], starts[start + 1] = unknown, unknown_start
        words, end = [], size
        while end:
            words.append(text[starts[end] : end])
            end = starts[end]
        return words[::-1]
