"""Reading what is typed in the search box as filters: `birds in hawaii but not on maui` is three of them."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from django.utils.translation import override

from browse.query.addresses import check_size
from browse.query.grammar import Operator, Parse, Role, parse
from browse.query.logic import leaves
from browse.query.phrases import SearchPhrase, named, tokens
from browse.query.search_language import search_languages
from browse.query.typed_values import mentioning_values
from pipeline.core.locales import SITE_LANGUAGES
from pipeline.index.catalogue import Catalogue
from pipeline.index.filters import Filter, Looks, Not, Under, Words
from pipeline.index.local_catalogue import in_language
from pipeline.knowledge.wordnet import wordnet
from pipeline.languages.detection import language_among


@dataclass(frozen=True)
class OtherReading:
    """The whole search's `filters`, if the words `typed` are taken for `meaning`."""

    typed: str
    meaning: Filter
    filters: list[Filter]


@dataclass(frozen=True)
class Interpretation:
    """Every typed word is in a filter or in `skipped`; `corrections` has those that were taken for another."""

    text: str = ""
    filters: list[Filter] = field(default_factory=list)
    skipped: list[str] = field(default_factory=list)
    corrections: dict[str, Filter] = field(default_factory=dict)
    others: list[OtherReading] = field(default_factory=list)


def interpret(catalogue: Catalogue, text: str) -> Interpretation:
    """Raises `ValueError` with a sentence for the user if the search is past a limit."""
    if not text:
        return Interpretation()
    read = _read_in_any_language(catalogue, text)
    likeliest = {token: token.namesakes[0] for token in read if isinstance(token, SearchPhrase)}
    if not likeliest:
        # It has only joining words, and those may be a tag.
        return Interpretation(text, named(catalogue, [text])[:1] or [Words(text)])
    first = _parsed(read, likeliest)
    check_size(first.filters)
    chosen = {phrase: _in_context(catalogue, phrase, first.filters) for phrase in likeliest}
    parsed = _parsed(read, chosen)
    others = [
        OtherReading(phrase.text, other, _parsed(read, chosen | {phrase: other}).filters)
        for phrase, meaning in chosen.items()
        for other in (*phrase.namesakes, *phrase.others)
        if other != meaning
    ]
    if len(read) > 1:
        # A name can hold an operator: `no parking`, `truth or consequences`.
        others += [OtherReading(text, whole, [whole]) for whole in named(catalogue, [text])[:1]]
    others += [OtherReading(text, value, [value]) for value in mentioning_values(catalogue, text)]
    if _could_describe(catalogue, read):
        fruitless = not catalogue.select(parsed.filters).count
        if fruitless and _is_no_name(list(chosen)) and catalogue.select([Looks(text)]).count:
            return Interpretation(text, [Looks(text)], others=others)
        # A single word that has a branch is better served by that.
        if len(read) > 1 or not isinstance(parsed.filters[0], Under):
            others.insert(0, OtherReading(text, Looks(text), [Looks(text)]))
    corrections = {phrase.text: meaning for phrase, meaning in chosen.items() if phrase.corrected}
    return Interpretation(text, parsed.filters, parsed.skipped, corrections, others)


def _read_in_any_language(catalogue: Catalogue, text: str) -> list[Operator | SearchPhrase]:
    """Words that find nothing may be labels in another of the site's languages than the visitor's."""
    read = list(tokens(catalogue, text))
    if not _has_unknown_words(catalogue, read):
        return read
    if (code := language_among(text.split(), list(SITE_LANGUAGES))) in search_languages(catalogue):
        return read
    with override(code):
        other = list(tokens(in_language(catalogue, code), text))
    return read if _has_unknown_words(catalogue, other) else other


def _has_unknown_words(catalogue: Catalogue, read: list[Operator | SearchPhrase]) -> bool:
    return any(
        token.corrected or (isinstance(token.namesakes[0], Words) and not catalogue.select(token.namesakes[:1]).count)
        for token in read
        if isinstance(token, SearchPhrase)
    )


def _could_describe(catalogue: Catalogue, read: list[Operator | SearchPhrase]) -> bool:
    """It is plain words. The model knows no operators, dates or albums."""
    phrases = [token for token in read if isinstance(token, SearchPhrase)]
    plain = all(isinstance(leaf, Under | Words) for phrase in phrases for leaf in leaves(phrase.namesakes[0]))
    joined = all(token.role == Role.FILLER for token in read if isinstance(token, Operator))
    unquoted = all(phrase.text[0].isalnum() for phrase in phrases)
    return plain and joined and unquoted and catalogue.can_describe


def _is_no_name(phrases: list[SearchPhrase]) -> bool:
    """Who or where is not guessed unasked. A lone word that no dictionary has is a name or a slip."""
    senses = [[sense for pos in ("n", "a") for sense in wordnet().lookup(phrase.text, pos)] for phrase in phrases]
    return all(any(sense.lemma.islower() for sense in known) if known else len(phrases) > 1 for known in senses)


def _parsed(read: list[Operator | SearchPhrase], meanings: Mapping[SearchPhrase, Filter]) -> Parse:
    return parse(meanings[token] if isinstance(token, SearchPhrase) else token for token in read)


def _in_context(catalogue: Catalogue, phrase: SearchPhrase, filters: Iterable[Filter]) -> Filter:
    """The other words choose between namesakes: `turkey dinner` is not about the country."""
    if len(phrase.namesakes) == 1:
        return phrase.namesakes[0]
    context = [each for each in filters if not isinstance(each, Not) and phrase.namesakes[0] not in leaves(each)]
    return max(phrase.namesakes, key=catalogue.select(context).count_of) if context else phrase.namesakes[0]
