"""What a foreign tag means in English: as a whole, or else by the noun that says what kind of thing it is."""

import re
from collections.abc import Collection, Container, Iterator, Mapping

from msgspec import Struct
from msgspec.structs import replace
from rapidfuzz.distance import Indel

from pipeline.core.progress import Progress, silent
from pipeline.core.text import squash
from pipeline.knowledge.gazetteer import gazetteer
from pipeline.knowledge.wordnet import wordnet
from pipeline.languages.compounds import SOLID, compound_parts
from pipeline.languages.foreign_tags import ForeignTag
from pipeline.languages.glossary import entries
from pipeline.languages.grammar import language
from pipeline.languages.translator import SYNONYM, Text, Translation, Translator
from pipeline.languages.word_lists import is_everyday, word_list

DOUBTFUL = 0.15  # the least chance at which a moderator is asked
SURE = 0.35  # and at which the link is made without waiting for one
CERTAIN = 0.7  # no one need be asked
MOST_WORDS = 6  # a longer tag is a sentence
_ALIKE = 0.8
_COMMONER_THAN_NAMES = 4.0  # a word's cost


class EnglishReading(Struct, frozen=True):
    whole: Translation | None = None  # it may be doubtful
    head: Translation | None = None  # if `whole` is not sure
    modifiers: tuple[str, ...] = ()  # the words beside the head, in English where that is sure
    possible: tuple[tuple[str, float], ...] = ()  # what the whole may mean, however doubtful
    named: bool = False  # a word beside the head is a name


def listed_reading(tag: ForeignTag) -> EnglishReading | None:
    """Months and false friends, which need no model."""
    spoken = language(tag.language)
    words = [piece.casefold() for piece in tag.pieces if piece.casefold() not in spoken.joining_words]
    if english := spoken.homographs.get(" ".join(tag.pieces).casefold()) or spoken.homographs.get(tag.base):
        return EnglishReading(Translation(english, 1.0))
    date = [word if word.isdigit() else spoken.month(word) for word in words]
    if all(date) and sum(map(str.isalpha, date)) == 1:
        return EnglishReading(Translation(" ".join(date), 1.0))
    return None


def translate_tags(
    tags: Mapping[str, ForeignTag],
    companions: Mapping[str, Mapping[str, float]],
    listed: Mapping[str, str],
    names: Container[str],
    translator: Translator,
    progress: Progress = silent,
) -> dict[str, EnglishReading]:
    """`tags` are by spelling, the most used first. `companions` has the English tags that each is used with.

    `listed` has the English of some squashed words, though not the language that each is in. `names` are
    people's, squashed.
    """
    tags = {typed: tag for typed, tag in tags.items() if len(tag.pieces) <= MOST_WORDS}
    texts = list(dict.fromkeys(text for typed, tag in tags.items() for text in _texts(tag)))
    hints = {_whole(tag): companions.get(typed, {}) for typed, tag in reversed(tags.items())}
    settled = {text for text in texts if entries(*text)}
    guesses = zip(texts, translator.translate(texts, hints, progress, settled), strict=True)
    known = {
        text: _in_glossary(text, guess) or _listed(text, listed, guess) or _with_spelling(text, guess)
        for text, guess in guesses
    }
    return {typed: _reading(tag, known, names) for typed, tag in tags.items()}


def _in_glossary(text: Text, guess: Translation) -> Translation | None:
    """The models only choose among its senses, and add words that a search may use."""
    if not (listed := entries(*text)):
        return None
    english = max((entry.english for entry in listed), key=lambda word: dict(guess.possible).get(word, 0))
    senses = [sense for entry in listed if entry.english == english for sense in entry.senses]
    sense, *rivals = sorted(senses, key=lambda sense: (english, sense) != (guess.english, guess.sense)) or [""]
    synonyms = [(name, SYNONYM) for name in wordnet().synset(sense).lemmas] if sense else []
    synonyms += [(name, 1.0) for entry in listed for name in entry.synonyms]
    possible = (*synonyms, *((word, chance * SYNONYM) for word, chance in guess.possible))
    found = Translation(english, 1.0, sense, possible, guess.near, listed=True, rivals=tuple(rivals))
    return replace(found, kind=found, possible=guess.possible) if sense and listed[0].narrower else found


def _with_spelling(text: Text, guess: Translation) -> Translation:
    """The models doubt rare words, but their first choice is seldom wrong if it is spelled alike: `sacristie`."""
    alike = len(text.text) > 5 and Indel.normalized_similarity(squash(text.text), squash(guess.english)) >= _ALIKE
    return replace(guess, chance=SURE) if alike and DOUBTFUL <= guess.chance < SURE else guess


def _listed(text: Text, listed: Mapping[str, str], guess: Translation) -> Translation | None:
    forms = map(squash, (text.text, *language(text.language).singulars(text.text)))
    english = next(filter(None, map(listed.get, forms)), "")
    senses = [*wordnet().senses(english, "a")[:1], *wordnet().lookup(english)[:1]]
    if not senses or overrules(guess, english):
        return None
    return Translation(english, 1.0, max(senses, key=lambda sense: sense.count).synset.id, guess.possible, guess.near)


def overrules(guess: Translation, listed: str) -> bool:
    """The list does not say a word's language: `stelle` is there as Italian for stars, and is a place in German."""
    names = {listed, *(lemma for sense in wordnet().lookup(listed)[:2] for lemma in sense.synset.lemmas)}
    return bool(guess.near) and guess.chance >= SURE and listed in wordnet() and not _weighed(guess, names)


def _weighed(whole: Translation, names: Collection[str]) -> bool:
    """Whether the models had one of these words in mind, or a phrase that ends in one."""
    return any(word in names or word.rpartition(" ")[2] in names for word in whole.near)


def _text(tag: ForeignTag, *words: str) -> Text:
    """With the accents that were left out. `ß` helps the models, but the word lists do not have it."""
    spelt = (word_list(tag.language).spelling(word, tag.unaccented) if word.isascii() else "" for word in words)
    return Text(tag.language, " ".join(better or word.lower() for better, word in zip(spelt, words, strict=True)))


def _whole(tag: ForeignTag) -> Text:
    return _text(tag, *tag.pieces)


def _content(tag: ForeignTag) -> tuple[list[str], list[str]]:
    """The words that may be the head, the likeliest first, and the others. `Haus am See` is a house."""
    spoken, runs = language(tag.language), [list[str]()]
    for word in map(str.lower, tag.pieces):
        if word not in spoken.joining_words and word.isalpha() and (len(word) > 1 or not word.isascii()):
            runs[-1].append(word)
        elif runs[-1]:
            runs.append([])
    heads = runs[0][-1:]
    if spoken.head == "first":
        nouns = [word for word in runs[0] if not (spoken.adjective and re.search(spoken.adjective, word))]
        heads = nouns[:2] or heads
    return heads, [word for run in runs for word in run]


def _parts(tag: ForeignTag, word: str) -> tuple[str, str] | None:
    """A word that the glossary has is read whole."""
    return None if entries(*_text(tag, word)) else compound_parts(word, language(tag.language))


def _texts(tag: ForeignTag) -> Iterator[Text]:
    heads, words = _content(tag)
    if len(words) <= 3:
        yield _whole(tag)
    yield from (_text(tag, word) for word in (words if len(words) <= 3 else heads))
    for head in heads:
        yield from (_text(tag, part) for part in _parts(tag, head) or ())


def _reading(tag: ForeignTag, known: Mapping[Text, Translation], names: Container[str]) -> EnglishReading:
    def sure(word: str) -> Translation | None:
        found = known.get(_text(tag, word))
        return found if found and found.sense and found.chance >= SURE else None

    heads, words = _content(tag)
    whole = known.get(_whole(tag))
    # The models often take a phrase for one of its modifiers, but a `cour intérieure` is no interior.
    beside = filter(None, (known.get(_text(tag, word)) for word in words if word not in heads[:1]))
    modifying = {english for found in beside for english in (found.english, *dict(found.possible))}
    possible = tuple(one for one in whole.possible if one[0] not in modifying) if whole else ()
    if whole and whole.listed and whole.kind:
        return EnglishReading(None, whole.kind, tuple(words), possible)
    if whole and whole.listed:
        return EnglishReading(whole, possible=possible)
    # `vieux pont`: the head is the first that is no adjective.
    noun = next((word for word in heads if not ((found := sure(word)) and found.sense[0] == "a")), "")
    head, others = sure(noun), [word for word in words if word != noun]
    if parts := _parts(tag, noun):
        compound, first, last = known[_text(tag, noun)], known[_text(tag, parts[0])], sure(parts[1])
        # A `Bahnsteig` only happens to end in the word for dough.
        weighed = last and last.sense[0] == "n" and _weighed(compound, wordnet().synset(last.sense).lemmas)
        fits = weighed or (last and last.listed and compound.english in first.near)
        if last and fits and not (head and _is_own_word(head, first, last, is_everyday(noun, tag.language))):
            head, others = last, [*others, parts[0]]
        elif last and head and head.chance < CERTAIN and not _differs(head, first):
            return EnglishReading()  # the models saw only its first part
    parts_known = [sure(word) for word in others]
    named = any(_is_name(tag, word, found, names) for word, found in zip(others, parts_known, strict=True))
    if (
        whole
        and head
        and not head.listed
        and len(words) > 1
        and all(parts_known)
        and not named
        and whole.english not in modifying
        and not _weighed(whole, wordnet().synset(head.sense).lemmas)
    ):
        others = []  # a `pied de biche` is no foot
    if not others and whole and whole.chance < SURE and whole.kind:
        return EnglishReading(None, whole.kind, tuple(words), possible)
    if not others:
        return EnglishReading(whole if whole and whole.chance >= DOUBTFUL else None, possible=possible)
    # A name is only ever near the word for its kind, and `Église Saint-Roch` must not become Cathedral.
    if whole and len(words) > 1 and not named and _adds_to(whole, [head, *parts_known]):
        return EnglishReading(whole, possible=possible)
    # The models know single words better than phrases.
    possible = tuple((word, chance / 10) for word, chance in possible if all(parts_known))
    modifiers = tuple(found.english if found else word for found, word in zip(parts_known, others, strict=True))
    return EnglishReading(None, head if head and head.sense[0] == "n" else None, modifiers, possible, named)


def _is_name(tag: ForeignTag, word: str, found: Translation | None, names: Container[str]) -> bool:
    """Whether a word beside the head makes the whole a name."""
    if (found and found.chance >= CERTAIN) or word_list(tag.language).cost(word) < _COMMONER_THAN_NAMES:
        return False
    if language(tag.language).head == "last" and not found:
        return word_list(tag.language).cost("".join(tag.pieces)) > SOLID  # a common compound is a kind of thing
    # After the head, an unknown word is more often a rare adjective.
    capital = tag.language != "de" and word.title() in tag.pieces[1:]
    return capital or squash(word) in names or any(match.primary for match in gazetteer().find(word)[:3])


def _is_own_word(whole: Translation, first: Translation, last: Translation, everyday: bool) -> bool:
    """A `Handschuh` is no shoe. But to the models a `Hofkirche` is just a church, and a `Radweg` just a bicycle."""
    if whole.chance < (SURE if everyday else CERTAIN):
        return False
    only_first = not _differs(whole, first) or (whole.english in first.near - last.near and whole.chance < CERTAIN)
    return _differs(whole, last) and not only_first


def _adds_to(whole: Translation, parts: list[Translation | None]) -> bool:
    return whole.chance >= (SURE + CERTAIN) / 2 and all(_differs(whole, part) for part in parts if part)


def _differs(one: Translation, other: Translation) -> bool:
    return one.english not in (other.english, *(wordnet().synset(other.sense).lemmas if other.sense else ()))
