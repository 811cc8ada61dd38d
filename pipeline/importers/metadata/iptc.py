"""IPTC's Information Interchange Model: the keywords of programs older than XMP."""

from collections import defaultdict

from pipeline.importers.dates import date_or_none
from pipeline.importers.metadata.fields import Metadata, legacy_text

_MARKER, _APPLICATION_RECORD = 0x1C, 2
_OBJECT_NAME, _KEYWORDS, _BY_LINE, _HEADLINE, _CAPTION = 5, 25, 80, 105, 120
_CREATED, _CREATED_AT, _DIGITISED, _DIGITISED_AT = 55, 60, 62, 63
# Writers cut a keyword here, some in the middle of a character.
KEYWORD_BYTES = 64


def read_iptc(data: bytes) -> Metadata:
    datasets = _datasets(data)

    def first(number: int) -> str:
        return next(map(legacy_text, datasets[number]), "")

    def date(day: int, time: int) -> str:
        return date_or_none(first(day) + first(time)[:6]) or date_or_none(first(day))

    return Metadata(
        keywords=[_keyword(keyword) for keyword in datasets[_KEYWORDS]],
        title=first(_OBJECT_NAME) or first(_HEADLINE),
        description=first(_CAPTION),
        owner=first(_BY_LINE),
        taken=date(_CREATED, _CREATED_AT),
        digitised=date(_DIGITISED, _DIGITISED_AT),
    )


def _keyword(data: bytes) -> str:
    whole = data.decode(errors="ignore").encode()
    return legacy_text(whole if len(data) == KEYWORD_BYTES and data.startswith(whole) else data)


def _datasets(data: bytes) -> dict[int, list[bytes]]:
    """Each is a marker, a record number, its own number, a length and a value."""
    datasets = defaultdict(list)
    at = 0
    while at + 5 <= len(data) and data[at] == _MARKER:
        record, number, length = data[at + 1], data[at + 2], int.from_bytes(data[at + 3 : at + 5])
        at += 5
        if length & 0x8000:  # then the rest counts the bytes of the real length
            digits = length & 0x7FFF
            length, at = int.from_bytes(data[at : at + digits]), at + digits
        if record == _APPLICATION_RECORD:
            datasets[number].append(data[at : at + length])
        at += length
    return datasets
