"""Initials at the end of a name, spelt out as the library itself spells them: `zion np` and `zion national park`."""

from collections import Counter

from pipeline.ontology.anchors import is_common_word
from pipeline.ontology.nodes import TermGroup
from pipeline.ontology.word_senses import SITES

USUAL = 3  # names; initials that so many of them have in both forms are spelt out in every name


def spell_out_initials(nodes: list[TermGroup]) -> None:
    called = {node.name: node for node in nodes}
    found: list[tuple[TermGroup, tuple[str, ...], tuple[str, ...]]] = []
    for full in (node for node in nodes if len(node.words) > 2 and node.guess in SITES):
        for cut in range(max(len(full.words) - 3, 1), len(full.words) - 1):
            start, end = full.words[:cut], full.words[cut:]
            short = called.get("".join(start) + _initials(end))
            if short and not is_common_word(short.name) and len("".join(start)) > 3 and all(map(str.isalpha, end)):
                found.append((short, start, end))
    endings = Counter(end for _, _, end in found)
    usual = {_initials(end): end for end, count in reversed(endings.most_common()) if count >= USUAL}
    for short, start, end in found:
        if usual.get(_initials(end)) == end or short.words == (*start, _initials(end)):
            short.words = start + end
    for node in nodes if usual else ():
        if len(node.words) > 1 and node.words[-1] in usual and node.guess in SITES:
            node.words = node.words[:-1] + usual[node.words[-1]]


def _initials(words: tuple[str, ...]) -> str:
    return "".join(word[0] for word in words)
