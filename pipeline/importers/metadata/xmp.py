"""XMP, embedded or in a sidecar."""

import re

from lxml import etree

from pipeline.importers.dates import date_or_none
from pipeline.importers.metadata.fields import Metadata, position, read_degrees
from pipeline.importers.report import BadRecord

NAMESPACES = {
    "x": "adobe:ns:meta/",
    "rdf": "http://www.w3.org/1999/02/22-rdf-syntax-ns#",
    "dc": "http://purl.org/dc/elements/1.1/",
    "lr": "http://ns.adobe.com/lightroom/1.0/",
    "digiKam": "http://www.digikam.org/ns/1.0/",
    "exif": "http://ns.adobe.com/exif/1.0/",
    "photoshop": "http://ns.adobe.com/photoshop/1.0/",
    "xmp": "http://ns.adobe.com/xap/1.0/",
    "xmpRights": "http://ns.adobe.com/xap/1.0/rights/",
    "MicrosoftPhoto": "http://ns.microsoft.com/photo/1.0/",
    "mediapro": "http://ns.iview-multimedia.com/mediapro/1.0/",
}
# Each field has its own separator, so `AC/DC` is one step in Lightroom's and two in digiKam's.
_HIERARCHIES = {
    "lr:hierarchicalSubject": "|",
    "mediapro:CatalogSets": "|",
    "digiKam:TagsList": "/",
    "MicrosoftPhoto:LastKeywordXMP": "/",
}
_BOOKKEEPING = ("darktable", "_Digikam_Internal_Tags_")
_COORDINATE = re.compile(r"(-?[\d.]+)(?:, ?([\d.]+))?(?:, ?([\d.]+))? ?([NSEW]?)", re.ASCII)


def qualified(name: str) -> str:
    prefix, _, local = name.partition(":")
    return f"{{{NAMESPACES[prefix]}}}{local}"


class _Packet:
    """A property may be an attribute, an element or a list, in any of several descriptions."""

    def __init__(self, data: bytes) -> None:
        parser = etree.XMLParser(resolve_entities=False, remove_comments=True, remove_pis=True)
        try:
            root = etree.fromstring(data.rstrip(b"\0").lstrip() if b"rdf" in data else data, parser)
        except etree.XMLSyntaxError as error:
            raise BadRecord(f"its XMP is damaged: {error.msg}") from error
        if root.getroottree().docinfo.doctype:
            raise BadRecord("its XMP has a document type, which XMP does not allow")
        self._descriptions = [node for rdf in root.iter(qualified("rdf:RDF")) for node in rdf]

    def items(self, name: str) -> list[str]:
        tag, texts = qualified(name), []
        for description in self._descriptions:
            texts.append(description.get(tag))
            for element in description.iterchildren(tag):
                items = sorted(element.iter(qualified("rdf:li")), key=lambda li: "x-default" not in li.values())
                texts += [item.text for item in items or [element]]
        return [text.strip() for text in texts if text and not text.isspace()]

    def first(self, *names: str) -> str:
        return next((text for name in names for text in self.items(name)), "")


def read_xmp(data: bytes) -> Metadata:
    packet = _Packet(data)
    keywords = packet.items("dc:subject")
    paths = _paths(packet, keywords)
    internal = [path for path in paths if path[0] in _BOOKKEEPING and len(path) > 1]
    paths = [path for path in paths if not (path[0] in _BOOKKEEPING and len(path) > 1)]
    hidden = {text for path in internal for text in (*path, "|".join(path))}
    return Metadata(
        keywords=[keyword for keyword in keywords if keyword not in hidden],
        paths=paths,
        title=packet.first("dc:title", "photoshop:Headline"),
        description=packet.first("dc:description"),
        owner=packet.first("dc:creator"),
        license=packet.first("xmpRights:UsageTerms"),
        taken=date_or_none(packet.first("exif:DateTimeOriginal"))
        or date_or_none(packet.first("photoshop:DateCreated")),
        digitised=date_or_none(packet.first("xmp:CreateDate", "exif:DateTimeDigitized")),
        position=position(_degrees(packet, "exif:GPSLatitude"), _degrees(packet, "exif:GPSLongitude")),
    )


def _paths(packet: _Packet, keywords: list[str]) -> list[list[str]]:
    """Programs write a path to several fields. Its first reading stands, as does a slash in a plain keyword."""
    paths: dict[str, list[str]] = {}
    whole = set(keywords)
    for name, separator in _HIERARCHIES.items():
        for item in packet.items(name):
            steps = [step.strip() for step in item.split(separator) if step.strip()]
            if steps and not (separator == "/" and item in whole and steps[-1] not in whole):
                paths.setdefault("/".join(steps), steps)
    return list(paths.values())


def _degrees(packet: _Packet, name: str) -> float | None:
    """`48,51.5N` or `48,51,30N`; Apple writes decimal degrees, with the side in a property of its own."""
    match = _COORDINATE.fullmatch(packet.first(name)[:100])
    if not match or (degrees := read_degrees(match.groups()[:3])) is None:
        return None
    negative = (match[4] or packet.first(f"{name}Ref")) in ("S", "W") or match[1].startswith("-")
    return -degrees if negative else degrees
