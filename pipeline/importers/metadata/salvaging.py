"""Reading the XMP of programs that do not write well-formed XML."""

import re

from lxml import etree

from pipeline.core.cleaning import storable
from pipeline.importers.encodings import decoded
from pipeline.importers.metadata.packets import Element, parsed
from pipeline.importers.report import BadRecord

_START, _END = re.compile(r"<(\w+:)?(xmpmeta|xapmeta|RDF)\b"), "</{}{}>"
_CONTROL_REFERENCE = re.compile(r"&#(?:x0*1?[0-9a-fA-F]|0*[12]?\d|3[01]);")
_BARE_AMPERSAND = re.compile(r"&(?!#\d+;|#x[0-9a-fA-F]+;|(?:amp|lt|gt|quot|apos);)")
# The parser gets past these with no loss. After others, as in a file that is cut short, it would be guessing.
_HARMLESS = {"ERR_ATTRIBUTE_REDEFINED", "NS_ERR_ATTRIBUTE_REDEFINED", "NS_ERR_UNDEFINED_NAMESPACE", "WAR_NS_URI"}


def salvaged(data: bytes) -> Element:
    """Raises `BadRecord` if the packet cannot be read beyond doubt."""
    try:
        return parsed(data)
    except BadRecord:
        if b"<!DOCTYPE" in data or (root := _mended(storable(decoded(data)))) is None:
            raise
        return root


def _mended(text: str) -> Element | None:
    if not (start := _START.search(text)):
        return None
    packet, end, _ = text[start.start() :].partition(_END.format(start[1] or "", start[2]))
    parser = etree.XMLParser(resolve_entities=False, recover=True)
    root = etree.fromstring(_BARE_AMPERSAND.sub("&amp;", _CONTROL_REFERENCE.sub(" ", packet)) + end, parser)
    return root if all(error.type_name in _HARMLESS for error in parser.error_log) else None
