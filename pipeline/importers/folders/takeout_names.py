"""What Google calls a picture's record. All names are folded."""

import re
from collections.abc import Iterator

from pipeline.importers.file_kinds import PICTURES

_CLIPPED_AT = 46
_SUFFIX = ".supplemental-metadata"
_COPY_NUMBER = re.compile(r"(.*)(\(\d+\))")


def plain_name(record: str) -> str:
    """Without `.json`, and without whatever is left of Google's suffix."""
    stem, number = _numbered(record.removesuffix(".json"))[-1]
    base, dot, end = stem.rpartition(".")
    return (base if dot and _SUFFIX.startswith(dot + end) else stem) + number


def own_names(picture: str) -> Iterator[str]:
    """The plain names that a picture's record may have, likeliest first."""
    stem, _, extension = picture.rpartition(".")
    for base, number in _numbered(stem):
        yield from _names_for(base, extension, number)


def originals_names(picture: str) -> Iterator[str]:
    """The same for its original. An edited copy is named after it, a hyphen, and a word in the owner's language."""
    stem, _, extension = picture.rpartition(".")
    for copy, number in _numbered(stem):
        base, _, word = copy.rpartition("-")
        while base and not any(map(str.isdigit, word)):
            for kind in (extension, *PICTURES):
                for original, its_number in _numbered(base):
                    yield from _names_for(original, kind, number or its_number)
                yield from _names_for(base, kind, "")
            base, _, word = base.rpartition("-")


def _numbered(stem: str) -> list[tuple[str, str]]:
    """`x(1).jpg` may have been uploaded so, or be the second `x.jpg`, whose record is `x.jpg(1).json`."""
    match = _COPY_NUMBER.fullmatch(stem)
    return [(stem, ""), (match[1], match[2])] if match else [(stem, "")]


def _names_for(stem: str, extension: str, number: str) -> Iterator[str]:
    for name in (f"{stem}.{extension}", stem):
        yield name + number
        if len(name) > _CLIPPED_AT:
            yield plain_name(name[:_CLIPPED_AT] + number)
