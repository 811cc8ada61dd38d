"""Turning bytes that do not name their encoding into text."""

import re
from itertools import islice

# With all the encodings that chardet knows, it would often take a few words of French for something rarer.
_ENCODINGS = (
    *("utf-8-sig", "utf-16", "cp1252", "cp1250", "cp1251", "koi8-r", "cp1253", "cp1254", "cp1255", "cp1256"),
    *("utf-16-le", "utf-16-be", "utf-8", "cp932", "euc-jp", "gb18030", "big5", "cp949"),
    *("mac-roman", "iso8859-2", "cp1257", "cp874", "cp850"),
)
_WORD_BEYOND_ASCII = re.compile(rb"(?<![\x40-\x7f])[\x40-\x7f]*+[\x80-\xff][\x40-\xff]*")
_SAMPLE_WORDS = 5000
_WIDE_WITHIN = 40  # bytes, among which UTF-16 has zeros
# `Genève` and `Genčve` score alike, and most files that are not Unicode are from a Western Windows.
_PRIOR = {
    "Windows-1252": 1.6,
    "Windows-1250": 1.1,
    "Windows-1254": 1.1,
    "ISO-8859-2": 0.9,
    "MacRoman": 0.7,
    "cp850": 0.7,
}


def is_utf8(data: bytes) -> bool:
    try:
        data.decode()
    except UnicodeDecodeError:
        return False
    return True


def encoding_of(data: bytes) -> str:
    """Only the words that are not ASCII are judged: ids, dates and English headers would drown them."""
    wide = data[:_WIDE_WITHIN].count(0) > 1
    if not wide and is_utf8(data):
        return "utf-8-sig"
    words = [word[0] for word in islice(_WORD_BEYOND_ASCII.finditer(data), _SAMPLE_WORDS)]
    if not wide and 2 * sum(map(is_utf8, words)) > len(words):  # with a few damaged characters
        return "utf-8-sig"
    from chardet import detect_all  # slow to load

    guesses = detect_all(data if wide else b" ".join(words), ignore_threshold=True, include_encodings=_ENCODINGS)
    best = max(guesses, key=lambda guess: guess["confidence"] * _PRIOR.get(guess["encoding"] or "", 1))
    return best["encoding"] or "utf-8"


def decoded(data: bytes) -> str:
    return data.decode(encoding_of(data), "replace")
