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
from pipeline.knowledge.places import Level, Match, Place, distance_km, unit_vectors
from pipeline.knowledge.wordnet import wordnet
from pipeline.languages.compounds import segmenter, squashed_words
from pipeline.languages.detection import COMMONEST, likeliest_language
from pipeline.languages.glossary import WORD, entries
from pipeline.languages.grammar import ENGLISH, Language, language
from pipeline.languages.word_lists import RAREST, is_everyday, word_list

MAIN_SHARE = 0.15  # of the tags; the few words of a rarer language are left to the English classifier
FALSE_FRIEND = 0.75  # how sure it must be that an English word is meant in another language
BORROWED = 0.8  # the most that a word may be commoner than in English, and still be taken to mean the same
NAMESAKE = 2.0  # the same for a name that WordNet has, as any river is commoner in the language on its banks
SURROUNDED = 0.85  # the chance of a language, before the tag is read, from which a word that English shares is in it
CITY = 300_000  # people; a smaller town that is named like a common noun is meant only on photos taken there
NEAR_KM = 15
FAR_KM = 100  # a town so far from all of a tag's photos is not what the tag means
_NO_WORD = 10.0
_FEW_ACCENTS = 0.01  # of a library's tags
_QUALIFIER = re.compile(r" \(|[,:] | [-–—/] |--")  # as in `Cour (architecture)`
_OTHER_SCRIPT = regex.compile(r"[\p{L}--\p{Latin}--\p{Common}]", regex.V1)


class ForeignTag(Struct, frozen=True):
    language: str  # `und` if there is no word list for it, as for Thai
    pieces: tuple[str, ...]  # its words as typed
    base: str  # of one listed word: the singular, with its accents
    places: tuple[Match, ...]  # those well enough known to be meant by it
    main: bool  # English word lists say nothing of it
    unaccented: bool = False  # it is written without any accents that it has
    shared: bool = False  # English has the word too, and its reading stands unless the meaning differs


def foreign_tags(corpus: Corpus, shares: Mapping[str, float], with_rare_languages: bool) -> dict[str, ForeignTag]:
    """By spelling. Machine tags belong to no language."""
    codes = [code for code, share in shares.items() if code != ENGLISH and (with_rare_languages or share >= MAIN_SHARE)]
    found = _by_words(corpus, [ENGLISH, *codes], shares) if codes else {}
    for typed in corpus.spellings:
        if not typed.isascii() and typed not in found and "=" not in typed and _OTHER_SCRIPT.search(typed):
            code, cost = likeliest_language(typed)
            found[typed] = ForeignTag(code, tuple(WORD.findall(typed)), "", _places(typed, cost), main=True)
    return _without_unlikely_towns(corpus, found)


def _by_words(corpus: Corpus, codes: Sequence[str], shares: Mapping[str, float]) -> dict[str, ForeignTag]:
    """A tag is weighed by its words, and by the languages of the tags that it is used with."""
    words: list[list[str]] = [WORD.findall(typed.casefold()) if "=" not in typed else [] for typed in corpus.spellings]
    costs = np.array([[sum(_cost(word, code) for word in tag) for code in codes] for tag in words])
    likelihood, prior = 10 ** (costs.min(axis=1, keepdims=True) - costs), np.array([shares[code] for code in codes])
    alone = _normalised(likelihood * (prior + 0.01))
    company = (corpus.uses.T @ (corpus.uses @ alone) - alone * corpus.photo_counts[:, None]).clip(0)
    priors = (_normalised(company + prior) + prior) / 2 + 0.01
    chances = _normalised(likelihood * priors)
    found, accents = {}, np.mean([not typed.isascii() for typed in corpus.spellings]) >= _FEW_ACCENTS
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
        unaccented = typed.isascii() and (typed.isupper() or not accents)
        if foreign:
            found[typed] = _foreign_tag(typed, spoken, main, unaccented)
        elif priors[row, best] >= SURROUNDED and typed.isalpha():
            tag, shared = _foreign_tag(typed, spoken, main, unaccented), _is_english_noun(typed)
            rarer = _cost(tag.base, spoken.code) - costs[row, 0]
            # Tags are nouns, so `borne` is no English participle.
            no_noun = wordnet().may_have(typed) and not wordnet().lookup(typed)
            if entries(spoken.code, tag.base) or (shared and rarer <= 0) or (no_noun and rarer < BORROWED):
                found[typed] = replace(tag, shared=shared)
    # `Tier` is German where there are `Tiere`.
    singulars = {tag.base: tag.language for tag in found.values() if tag.main}
    for typed, (english, *others) in zip(corpus.spellings, costs.tolist(), strict=True):
        if typed not in found and (code := singulars.get(typed.casefold())) and min(others) < english:
            found[typed] = _foreign_tag(typed, language(code), main=True, unaccented=False)
    return found


def _is_english_noun(word: str) -> bool:
    return any(sense.lemma.islower() for sense in wordnet().lookup(word))


def _without_unlikely_towns(corpus: Corpus, found: dict[str, ForeignTag]) -> dict[str, ForeignTag]:
    columns = [column for column, typed in enumerate(corpus.spellings) if typed in found and found[typed].places]
    uses = corpus.uses[:, columns].tocsc()
    for column, rows in zip(columns, np.split(uses.indices, uses.indptr[1:-1]), strict=False):
        tag, placed = found[typed := corpus.spellings[column]], rows[~np.isnan(corpus.lat[rows])]
        taken = unit_vectors(corpus.lat[placed], corpus.lon[placed])
        noun = bool(entries(tag.language, tag.base or typed))
        found[typed] = replace(tag, places=tuple(one for one in tag.places if _is_likely(one.place, taken, noun)))
    return found


def _is_likely(place: Place, taken: np.ndarray, noun: bool) -> bool:
    """`Essen` on photos taken in Dresden is food. `taken` has the positions of the tag's photos."""
    large = place.population >= CITY or place.level <= Level.COUNTRY
    if not len(taken):
        return large or not noun
    km = distance_km(taken, unit_vectors(place.lat, place.lon)) - place.radius
    if noun and not large:
        return bool(np.median(km) < NEAR_KM)
    in_one_area = np.linalg.norm(taken.mean(axis=0)) > 0.9999
    return not in_one_area or bool(np.median(km) < FAR_KM)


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


def _foreign_tag(typed: str, spoken: Language, main: bool, unaccented: bool) -> ForeignTag:
    words, pieces = word_list(spoken.code), []
    typed = next(filter(WORD.search, _QUALIFIER.split(typed)))
    for word in WORD.findall(typed):
        letters = iter(word)
        parts = squashed_words(word.casefold(), spoken.code) if len(word.casefold()) == len(word) else [word]
        pieces += ["".join(next(letters) for _ in part) for part in parts]
    base = words.spelling(pieces[0], unaccented) if len(pieces) == 1 else ""
    singular = min(spoken.singulars(base), key=words.cost, default=base)
    # A plural is seldom much commoner than its singular, or else it is another word: `Paris`, `pari`.
    base = singular if base and words.cost(singular) < min(words.cost(base) + 1, RAREST) else base
    cost = words.cost(typed)
    return ForeignTag(spoken.code, tuple(pieces), base, _places(typed, cost), main, unaccented)


def _places(typed: str, cost: float) -> tuple[Match, ...]:
    """A village has nearly every word's name. A place is meant if it is large enough to make the word so common."""

    def accounts_for_it(match: Match) -> bool:
        people = log10(match.place.population + 1)
        own_name = match.primary or ((people > 4.3 or match.place.level <= Level.REGION) and len(typed.encode()) > 3)
        if people < 5 and match.primary and match.place.name.isascii() and not typed.isascii():
            return False  # a `péniche` is a barge, and not Peniche
        return own_name and cost >= 9.2 - people - (match.place.level <= Level.COUNTRY)

    return tuple(filter(accounts_for_it, gazetteer().find(squash(typed))[:12]))
