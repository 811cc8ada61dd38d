"""IPTC's Information Interchange Model: the keywords of programs older than XMP."""

import re
from collections import defaultdict

from pipeline.importers.encodings import encoding_of, is_utf8
from pipeline.importers.metadata.clock import camera_date
from pipeline.importers.metadata.fields import Block, split_keywords

_MARKER, _APPLICATION_RECORD = 0x1C, 2
_OBJECT_NAME, _KEYWORDS, _BY_LINE, _HEADLINE, _CAPTION = 5, 25, 80, 105, 120
_SPOT, _CITY, _STATE, _COUNTRY = 92, 90, 95, 101
_CREATED, _CREATED_AT, _DIGITISED, _DIGITISED_AT = 55, 60, 62, 63
_TEXTS = (_OBJECT_NAME, _KEYWORDS, _BY_LINE, _HEADLINE, _CAPTION, _SPOT, _CITY, _STATE, _COUNTRY)
# Writers cut each text at its limit, some in the middle of a character.
KEYWORD_BYTES = 64
# Some programs write all keywords as one. `St. Paul, Minnesota` is not such a list.
_LIST = re.compile(r";|,[^\W\d]|,.*,")
_LIMITS = (32, KEYWORD_BYTES, 256, 2000)


def read_iptc(data: bytes) -> Block:
    if not data:
        return Block()
    """The declared character set is missing or wrong too often to be of use, so the texts decide it together."""
    datasets = _datasets(data)
    # A second program may have added UTF-8 to what the first wrote in another encoding.
    older = [value for number in _TEXTS for value in datasets[number] if not is_utf8(value)]
    encoding = encoding_of(b"\n".join(older))

    def texts(number: int) -> list[str]:
        return [value.decode("utf-8" if is_utf8(value) else encoding, "replace").strip() for value in datasets[number]]

    def first(number: int) -> str:
        return next(iter(texts(number)), "")

    def date(day: int, time: int) -> tuple[str, str]:
        return f"{first(day).replace('-', '').replace(':', '')}T{first(time).replace(':', '')}", first(day)

    keywords = [keyword for text in texts(_KEYWORDS) for keyword in text.split("\0") if keyword]
    block = Block(
        tags=split_keywords(keywords[0]) if len(keywords) == 1 and _LIST.search(keywords[0]) else keywords,
        title=first(_OBJECT_NAME) or first(_HEADLINE),
        description=first(_CAPTION),
        owner=first(_BY_LINE),
        place=(first(_SPOT), first(_CITY), first(_STATE), first(_COUNTRY)),
    )
    block.set_taken(*date(_CREATED, _CREATED_AT))
    block.digitised = next(filter(None, map(camera_date, date(_DIGITISED, _DIGITISED_AT))), "")
    return block


def _datasets(data: bytes) -> dict[int, list[bytes]]:
    """Each is a marker, a record number, its own number, a length and a value."""
    datasets = defaultdict(list)
    at = 0
    while at + 5 <= len(data) and data[at] in (_MARKER, 0):
        if not data[at]:  # padding
            at += 1
            continue
        record, number, length = data[at + 1], data[at + 2], int.from_bytes(data[at + 3 : at + 5])
        at += 5
        if length & 0x8000:  # then the rest counts the bytes of the real length
            digits = length & 0x7FFF
            length, at = int.from_bytes(data[at : at + digits]), at + digits
        if record == _APPLICATION_RECORD:
            datasets[number].append(_without_half_a_character(data[at : at + length]).strip(b"\0"))
        at += length
    return datasets


def _without_half_a_character(value: bytes) -> bytes:
    whole = value.decode(errors="ignore").encode()
    return whole if len(value) in _LIMITS and value.startswith(whole) and len(value) - len(whole) < 4 else value
