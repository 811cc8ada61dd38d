"""Folding text, so that names compare alike however they were typed."""

import unicodedata
from functools import lru_cache

import regex

from pipeline.core.terms import normalise

# Scripts without spaces, in which each character counts as a word.
_UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}ー"
# Marks belong to their word: they are the vowels of Indic scripts.
_WORD = regex.compile(rf"[{_UNSPACED}]|[\p{{L}}\p{{N}}][[\p{{L}}\p{{N}}\p{{M}}]--[{_UNSPACED}]]*", regex.V1)
# What writers often leave out: accents (but й, ї and ў are letters of their own), the vowel points of Hebrew and
# Arabic, joiners, variation selectors and apostrophes.
_OPTIONAL = regex.compile(
    r"(?<![иіу])[\u0300-\u036f]|\u0301|[[\u0591-\u05c7]&&\p{M}]|[\u0640\u064b-\u065f\u200c\u200d\ufe00-\ufe0f'’ʻʼ]",
    regex.V1,
)
_PLAIN_LETTERS = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe"})
_ASCII_SIGNS = bytes(code if chr(code).isalnum() else ord(" ") for code in range(256))


def words(text: str) -> list[str]:
    """Without case, accents or punctuation."""
    if text.isascii():
        return text.lower().encode().translate(_ASCII_SIGNS, b"'").decode().split()
    plain = _OPTIONAL.sub("", unicodedata.normalize("NFKD", unicodedata.normalize("NFKD", text).casefold()))
    return _WORD.findall(unicodedata.normalize("NFC", plain.translate(_PLAIN_LETTERS)))


def squash(text: str) -> str:
    """The same for `São Paulo` and `saopaulo`. Emoji and other bare signs stand for themselves."""
    if text.isascii() and text.isalnum():
        return text.lower()
    return _squash_any(text)


@lru_cache(1024)  # a name is looked up in several places, one after another
def _squash_any(text: str) -> str:
    return "".join(words(text)) or normalise(text)


def capitalised(text: str) -> str:
    """`iPhone` stays as it is, and `ß` has no one capital."""
    return text if text[1:2].isupper() or len(text[:1].upper()) > 1 else text[:1].upper() + text[1:]
