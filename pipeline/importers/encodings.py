"""Turning bytes that do not name their encoding into text."""

import re
from itertools import islice

# With all the encodings that chardet knows, it would take a few words of French for Baltic or Thai.
_ENCODINGS = (
    *("utf-8", "utf-8-sig", "utf-16", "cp1252", "cp1250", "cp1251", "koi8-r", "cp1253", "cp1254"),
    *("cp932", "euc-jp", "gb18030", "big5", "cp949"),
)
_WORD_BEYOND_ASCII = re.compile(rb"(?<![\x40-\x7f])[\x40-\x7f]*+[\x80-\xff][\x40-\xff]*")
_SAMPLE_WORDS = 5000
# `Genève` and `Genčve` score alike, and most files that are not Unicode are Western.
_PRIOR = {"Windows-1252": 1.25}


def encoding_of(data: bytes) -> str:
    """Only the words that are not ASCII are judged: ids, dates and English headers would drown them."""
    if data.isascii():
        return "utf-8"
    from chardet import detect_all  # slow to load

    sample = b" ".join(word[0] for word in islice(_WORD_BEYOND_ASCII.finditer(data), _SAMPLE_WORDS))
    guesses = detect_all(sample, ignore_threshold=True, include_encodings=_ENCODINGS)
    best = max(guesses, key=lambda guess: guess["confidence"] * _PRIOR.get(guess["encoding"] or "", 1))
    return best["encoding"] or "utf-8"


def decoded(data: bytes) -> str:
    return data.decode(encoding_of(data), "replace")
