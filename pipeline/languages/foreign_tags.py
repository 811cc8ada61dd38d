"""Which of a library's tags are not English, and the words that they are made of."""

import re
from collections.abc import Mapping, Sequence
from math import log10

import numpy as np
import regex
from msgspec import Struct
from msgspec.structs import replace

from pipeline.core.corpus import Corpus
from pipeline.core.text import squash
from pipeline.knowledge.gazetteer import gazetteer
from pipeline.knowledge.places import Level, Match, distance_km, unit_vectors
from pipeline.knowledge.wordnet import wordnet
from pipeline.languages.compounds import segmenter, squashed_words
from pipeline.languages.detection import COMMONEST, likeliest_language
from pipeline.languages.grammar import ENGLISH, Language, language
from pipeline.languages.word_lists import RAREST, is_everyday, word_list

MAIN_SHARE = 0.15  # of the tags; the few words of a rarer language are left to the English classifier
FALSE_FRIEND = 0.75  # how sure it must be that an English word is meant in another language
BORROWED = 0.8  # the most that a word may be commoner than in English, and still be taken to mean the same
NAMESAKE = 2.0  # the same for a name that WordNet has, as any river is commoner in the language on its banks
FAR_KM = 100  # a town so far from all of a tag's photos is not what the tag means
_NO_WORD = 10.0
_WORD = regex.compile(r"[\p{L}\p{M}]+|\d+")
_QUALIFIER = re.compile(r" \(|[,:] | [-–—/] |--")  # as in `Cour (architecture)`
_OTHER_SCRIPT = regex.compile(r"[\p{L}--\p{Latin}--\p{Common}]", regex.V1)


class ForeignTag(Struct, frozen=True):
    language: str  # `und` if there is no word list for it, as for Thai
    pieces: tuple[str, ...]  # its words as typed
    base: str  # of one listed word: the singular, with its accents
    places: tuple[Match, ...]  # those well enough known to be meant by it
    main: bool  # English word lists say nothing of it


def foreign_tags(corpus: Corpus, shares: Mapping[str, float], with_rare_languages: bool) -> dict[str, ForeignTag]:
    """By spelling. Machine tags belong to no language."""
    codes = [code for code, share in shares.items() if code != ENGLISH and (with_rare_languages or share >= MAIN_SHARE)]
    found = _by_words(corpus, [ENGLISH, *codes], shares) if codes else {}
    for typed in corpus.spellings:
        if not typed.isascii() and typed not in found and "=" not in typed and _OTHER_SCRIPT.search(typed):
            code, cost = likeliest_language(typed)
            found[typed] = ForeignTag(code, tuple(_WORD.findall(typed)), "", _places(typed, cost), main=True)
    return _without_far_towns(corpus, found)


def _by_words(corpus: Corpus, codes: Sequence[str], shares: Mapping[str, float]) -> dict[str, ForeignTag]:
    """A tag is weighed by its words, and by the languages of the tags that it is used with."""
    words: list[list[str]] = [_WORD.findall(typed.casefold()) if "=" not in typed else [] for typed in corpus.spellings]
    costs = np.array([[sum(_cost(word, code) for word in tag) for code in codes] for tag in words])
    likelihood, prior = 10 ** (costs.min(axis=1, keepdims=True) - costs), np.array([shares[code] for code in codes])
    alone = _normalised(likelihood * (prior + 0.01))
    company = (corpus.uses.T @ (corpus.uses @ alone) - alone * corpus.photo_counts[:, None]).clip(0)
    priors = (_normalised(company + prior) + prior) / 2 + 0.01
    chances = _normalised(likelihood * priors)
    found = {}
    for row, typed in enumerate(corpus.spellings):
        best = 1 + int(chances[row, 1:].argmax())
        spoken, main = language(codes[best]), shares[codes[best]] >= MAIN_SHARE
        if main and typed.casefold() in spoken.homographs:
            foreign = priors[row, best] >= 0.6
        elif typed.isascii() and (senses := wordnet().senses(typed)) and all(one.synset.instance for one in senses):
            foreign = main and costs[row, 0] - costs[row, best] > NAMESAKE
        elif typed.isascii() and (typed in wordnet() or wordnet().base_forms(typed) or is_everyday(typed, ENGLISH)):
            foreign = main and chances[row, 0] <= 1 - FALSE_FRIEND and costs[row, 0] - costs[row, best] > BORROWED
        else:
            foreign = chances[row, 0] < 0.5 and any(map(str.isalpha, words[row]))
        if foreign:
            found[typed] = _foreign_tag(typed, spoken, main)
    # `Tier` is German where there are `Tiere`.
    singulars = {tag.base: tag.language for tag in found.values() if tag.main}
    for typed, (english, *others) in zip(corpus.spellings, costs.tolist(), strict=True):
        if typed not in found and (code := singulars.get(typed.casefold())) and min(others) < english:
            found[typed] = _foreign_tag(typed, language(code), main=True)
    return found


def _without_far_towns(corpus: Corpus, found: dict[str, ForeignTag]) -> dict[str, ForeignTag]:
    """`Essen` on photos taken in Dresden is food."""
    columns = [column for column, typed in enumerate(corpus.spellings) if typed in found and found[typed].places]
    if not columns:
        return found
    uses, placed = corpus.uses[:, columns].T, ~np.isnan(corpus.lat)
    centres = (
        uses @ np.nan_to_num(unit_vectors(corpus.lat, corpus.lon)) / (uses @ placed.astype(float)).clip(1)[:, None]
    )
    for column, centre in zip(columns, centres, strict=True):
        if np.linalg.norm(centre) > 0.9999:  # they were all taken in one area
            tag = found[typed := corpus.spellings[column]]
            km = [distance_km(centre, unit_vectors(match.place.lat, match.place.lon)) for match in tag.places]
            near = (match for match, away in zip(tag.places, km, strict=True) if away < FAR_KM + match.place.radius)
            found[typed] = replace(tag, places=tuple(near))
    return found


def _normalised(table: np.ndarray) -> np.ndarray:
    return table / table.sum(axis=1, keepdims=True)


def _cost(word: str, code: str) -> float:
    if word.isdigit():
        return 0
    if spelling := word_list(code).spelling(word):
        return max(word_list(code).costs[spelling], COMMONEST)
    if code == ENGLISH and word in wordnet():
        return RAREST
    parts = squashed_words(word, code)
    return min(sum(map(segmenter(code).cost, parts)) / len(parts) + 3, _NO_WORD) if len(parts) > 1 else _NO_WORD


def _foreign_tag(typed: str, spoken: Language, main: bool) -> ForeignTag:
    words, pieces = word_list(spoken.code), []
    typed = next(filter(_WORD.search, _QUALIFIER.split(typed)))
    for word in _WORD.findall(typed):
        letters = iter(word)
        parts = squashed_words(word.casefold(), spoken.code) if len(word.casefold()) == len(word) else [word]
        pieces += ["".join(next(letters) for _ in part) for part in parts]
    base = words.spelling(pieces[0]) if len(pieces) == 1 else ""
    singular = min(spoken.singulars(base), key=words.cost, default=base)
    # A plural is seldom much commoner than its singular, or else it is another word: `Paris`, `pari`.
    base = singular if base and words.cost(singular) < min(words.cost(base) + 1, RAREST) else base
    cost = words.cost(typed)
    return ForeignTag(spoken.code, tuple(pieces), base, _places(typed, cost), main)


def _places(typed: str, cost: float) -> tuple[Match, ...]:
    """A village has nearly every word's name. A place is meant if it is large enough to make the word so common."""

    def accounts_for_it(match: Match) -> bool:
        people = log10(match.place.population + 1)
        own_name = match.primary or ((people > 4.3 or match.place.level <= Level.REGION) and len(typed.encode()) > 3)
        if people < 5 and match.primary and match.place.name.isascii() and not typed.isascii():
            return False  # a `péniche` is a barge, and not Peniche
        return own_name and cost >= 9.2 - people - (match.place.level <= Level.COUNTRY)

    return tuple(filter(accounts_for_it, gazetteer().find(squash(typed))[:12]))
