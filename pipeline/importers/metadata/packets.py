"""XMP's syntax: from a packet to its properties, however the writer has spelled them."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache

from lxml import etree

from pipeline.core.reasons import because
from pipeline.importers.report import BadRecord

NAMESPACES = {
    "x": "adobe:ns:meta/",
    "rdf": "http://www.w3.org/1999/02/22-rdf-syntax-ns#",
    "dc": "http://purl.org/dc/elements/1.1/",
    "lr": "http://ns.adobe.com/lightroom/1.0/",
    "digiKam": "http://www.digikam.org/ns/1.0/",
    "exif": "http://ns.adobe.com/exif/1.0/",
    "exifEX": "http://cipa.jp/exif/1.0/",
    "aux": "http://ns.adobe.com/exif/1.0/aux/",
    "tiff": "http://ns.adobe.com/tiff/1.0/",
    "pdf": "http://ns.adobe.com/pdf/1.3/",
    "photoshop": "http://ns.adobe.com/photoshop/1.0/",
    "xmp": "http://ns.adobe.com/xap/1.0/",
    "xmpRights": "http://ns.adobe.com/xap/1.0/rights/",
    "xmpDM": "http://ns.adobe.com/xmp/1.0/DynamicMedia/",
    "Iptc4xmpCore": "http://iptc.org/std/Iptc4xmpCore/1.0/xmlns/",
    "Iptc4xmpExt": "http://iptc.org/std/Iptc4xmpExt/2008-02-29/",
    "mwg-rs": "http://www.metadataworkinggroup.com/schemas/regions/",
    "mwg-kw": "http://www.metadataworkinggroup.com/schemas/keywords/",
    "MicrosoftPhoto": "http://ns.microsoft.com/photo/1.0/",
    "MP": "http://ns.microsoft.com/photo/1.2/",
    "MPRI": "http://ns.microsoft.com/photo/1.2/t/RegionInfo#",
    "MPReg": "http://ns.microsoft.com/photo/1.2/t/Region#",
    "mediapro": "http://ns.iview-multimedia.com/mediapro/1.0/",
    "expressionmedia": "http://ns.microsoft.com/expressionmedia/1.0/",
    "acdsee": "http://ns.acdsee.com/iptc/1.0/",
    "acdsee-rs": "http://ns.acdsee.com/regions/",
    "fstop": "http://www.fstopapp.com/xmp/",
    "classtag": "urn:classtag:xmp:1.0/",
}
# Programs disagree on the last slash.
_PREFIXES = {uri.rstrip("/"): prefix for prefix, uri in NAMESPACES.items()}
_END = re.compile(rb"<\?xpacket end=[^>]*>")

type Element = etree._Element


def qualified(name: str) -> str:
    prefix, _, local = name.partition(":")
    return f"{{{NAMESPACES[prefix]}}}{local}"


@lru_cache(5000)
def short_name(tag: str) -> str:
    if not tag.startswith("{"):  # its prefix was never declared
        return tag
    uri, _, local = tag[1:].partition("}")
    return f"{_PREFIXES.get(uri.rstrip('/'))}:{local}"


def parsed(data: bytes) -> Element:
    if b"rdf" in data:  # or else it is UTF-16, whose zeros are no padding
        end = _END.search(data)
        data = data[: end.end() if end else None].strip(b"\0 \t\r\n")
    try:
        root = etree.fromstring(data, etree.XMLParser(resolve_entities=False))
    except etree.XMLSyntaxError as error:
        raise BadRecord(because("its XMP is damaged: {error}", error=error.msg)) from error
    if root.getroottree().docinfo.doctype:
        raise BadRecord(because("its XMP has a document type, which XMP does not allow"))
    return root


def descriptions(root: Element) -> list[Element]:
    return [node for rdf in root.iter(qualified("rdf:RDF")) for node in rdf.iterchildren(etree.Element)]


def members(element: Element) -> list[Element]:
    """The items of a list, the default language first; or the property itself, if it is no list."""
    items = element.findall(f"*/{qualified('rdf:li')}")
    return sorted(items, key=lambda item: "x-default" not in item.values()) or [element]


class Properties:
    """Those of a picture or of a structure. Each may be an attribute, an element or a list, in any of the nodes."""

    def __init__(self, nodes: Iterable[Element]) -> None:
        self._values: dict[str, list[str | Element]] = defaultdict(list)
        for node in nodes:
            for tag, text in node.items():
                self._values[short_name(tag)].append(text)
            for element in node.iterchildren(etree.Element):
                self._values[short_name(element.tag)].append(element)

    def texts(self, *names: str) -> list[str]:
        values = (value for name in names for value in self._values.get(name, ()))
        texts = (text for value in values for text in ([value] if isinstance(value, str) else _texts(value)))
        return [text.strip() for text in texts if text and not text.isspace()]

    def first(self, *names: str) -> str:
        return "" if self._values.keys().isdisjoint(names) else next(iter(self.texts(*names)), "")

    def structures(self, name: str, *inner: str) -> Iterator[Properties]:
        """Those at the end of a chain of names, such as the regions in a list of regions."""
        for value in self._values.get(name, ()):
            for item in () if isinstance(value, str) else members(value):
                structure = Properties([item, *item.iterchildren(qualified("rdf:Description"))])
                yield from structure.structures(*inner) if inner else [structure]


def _texts(element: Element) -> Iterator[str | None]:
    """A text that has qualifiers stands in an `rdf:value`."""
    for item in members(element):
        yield item.findtext(f".//{qualified('rdf:value')}") if len(item) else item.text
