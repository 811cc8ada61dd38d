"""What a sidecar holds: its owner's XMP, whole, and after it our paths and whatever else it lacks, listed as ours."""

import re
from collections.abc import Iterator, Sequence
from hashlib import blake2b

from lxml import etree

from pipeline.core.cleaning import storable
from pipeline.core.keyword_paths import OUR_ROOT
from pipeline.core.records import PhotoRecord
from pipeline.core.terms import normalise
from pipeline.importers.metadata.own_additions import library_mark, remove_ours, remove_values
from pipeline.importers.metadata.packets import (
    NAMESPACES,
    Element,
    Properties,
    descriptions,
    parsed,
    qualified,
    short_name,
)
from pipeline.importers.metadata.xmp import read_xmp
from pipeline.importers.report import BadRecord

_EMPTY = f'<x:xmpmeta xmlns:x="{NAMESPACES["x"]}"><rdf:RDF xmlns:rdf="{NAMESPACES["rdf"]}"/></x:xmpmeta>'.encode()
_PREFIXES = ("dc", "lr", "digiKam", "exif", "photoshop", "xmp", "xmpRights", "Iptc4xmpExt", "classtag")
# Neither field can escape its separator, so a lookalike stands in for it.
_PATH_LISTS = {"lr:hierarchicalSubject": ("|", "¦"), "digiKam:TagsList": ("/", "⁄")}
_CONTAINERS = {
    **dict.fromkeys(("dc:subject", "lr:hierarchicalSubject", "Iptc4xmpExt:PersonInImage"), "Bag"),
    **dict.fromkeys(("classtag:added", "classtag:copied", "classtag:keywords"), "Bag"),
    **dict.fromkeys(("digiKam:TagsList", "dc:creator"), "Seq"),
    **dict.fromkeys(("dc:title", "dc:description", "xmpRights:UsageTerms"), "Alt"),
}
_TEXTS = {
    "title": "dc:title",
    "description": "dc:description",
    "owner": "dc:creator",
    "license": "xmpRights:UsageTerms",
    "rating": "xmp:Rating",
}
_SEAL = re.compile(rb"(?<=:seal>)[0-9a-f]{16}(?=<)")
_NO_SEAL = b"0" * 16

_Value = tuple[str, str, bool]  # a property, its text, and whether that only repeats the picture or another property


def sidecar(photo: PhotoRecord, paths: Sequence[Sequence[str]], embedded: PhotoRecord, theirs: bytes = b"") -> bytes:
    """`embedded` is what the picture says itself. Raises `BadRecord` if `theirs` is not XMP."""
    root = parsed(theirs or _EMPTY)
    if (rdf := next(root.iter(qualified("rdf:RDF")), None)) is None:
        raise BadRecord("it is not XMP")
    _take_ours_out(root)
    about = next((node.get(qualified("rdf:about"), "") for node in descriptions(root)), "")
    said, own = Properties(descriptions(root)), read_xmp(etree.tostring(root))
    node = etree.SubElement(
        rdf, qualified("rdf:Description"), {qualified("rdf:about"): about}, {p: NAMESPACES[p] for p in _PREFIXES}
    )
    marks = []
    for name, text, copied in (*_keywords(photo, own, embedded, said), *_facts(photo, own, embedded)):
        if name in _PATH_LISTS or name in ("dc:subject", "Iptc4xmpExt:PersonInImage") or not said.texts(name):
            text = storable(text).strip()
            _add(root, node, name, text)
            marks.append(("classtag:copied" if copied else "classtag:added", f"{name}={text}"))
    for name in _PATH_LISTS:
        for path in paths:
            _add(root, node, name, _joined([OUR_ROOT, *path], name))
    marks += [("classtag:keywords", keyword) for keyword in Properties(descriptions(root)).texts("dc:subject")]
    for name, text in (*marks, ("classtag:library", library_mark()), ("classtag:seal", _NO_SEAL.decode())):
        _add(root, node, name, text)
    etree.indent(root, " ")
    data = etree.tostring(root.getroottree(), encoding="UTF-8") + b"\n"
    return _SEAL.sub(_seal(data), data)


def is_as_we_left_it(data: bytes) -> bool:
    """Release 0.1.0 set no seal, but any program that rewrites XMP puts its own name in place of ours."""
    found = _SEAL.search(data)
    return found[0] == _seal(data) if found else b'xmptk="ClassTag"' in data


def is_only_ours(data: bytes) -> bool:
    if not (_SEAL.search(data) and is_as_we_left_it(data)):
        return is_as_we_left_it(data)
    root = parsed(data)
    _take_ours_out(root)
    return not descriptions(root)


def _seal(data: bytes) -> bytes:
    return blake2b(_SEAL.sub(_NO_SEAL, data), digest_size=8).hexdigest().encode()


def _take_ours_out(root: Element) -> None:
    ours = (f"{OUR_ROOT}|", f"{OUR_ROOT}/")
    keywords = set(Properties(descriptions(root)).texts("dc:subject")) - set(read_xmp(etree.tostring(root)).tags)
    remove_ours(root)
    remove_values(root, lambda name, text: name.startswith("classtag:") or text.startswith(ours))
    # Steps of our paths, which another program has copied there.
    remove_values(root, lambda name, text: name == "dc:subject" and text in keywords and OUR_ROOT in keywords)
    for node in descriptions(root):
        if not len(node) and len(node.attrib) < 2 and set(node.attrib) <= {qualified("rdf:about")}:
            node.getparent().remove(node)


def _keywords(photo: PhotoRecord, own: PhotoRecord, embedded: PhotoRecord, said: Properties) -> Iterator[_Value]:
    """Immich takes a list of paths as all of a photo's tags, so each list gets every tag."""
    known, in_picture = set(map(normalise, own.tags)), set(map(normalise, embedded.tags))
    headings = {step for path in photo.hierarchy for step in path[:-1]} - {path[-1] for path in photo.hierarchy}
    for tag in photo.tags:
        if normalise(tag) not in known and tag not in headings:
            yield "dc:subject", tag, normalise(tag) in in_picture
    for name, (separator, _) in _PATH_LISTS.items():
        listed = said.texts(name)
        for path in photo.hierarchy:
            if _joined(path, name) not in listed:
                yield name, _joined(path, name), separator == "/" or path in embedded.hierarchy + own.hierarchy
        steps = {normalise(step) for path in photo.hierarchy for step in path} | set(map(normalise, listed))
        yield from ((name, tag, True) for tag in photo.tags if normalise(tag) not in steps)


def _facts(photo: PhotoRecord, own: PhotoRecord, embedded: PhotoRecord) -> Iterator[_Value]:
    for field, name in _TEXTS.items():
        if (value := getattr(photo, field)) and not getattr(own, field):
            yield name, str(value), value == getattr(embedded, field)
    for person in photo.people:
        if person not in own.people:
            yield "Iptc4xmpExt:PersonInImage", person, person in embedded.people
    if photo.taken and not own.taken:
        date = photo.taken.replace(" ", "T") + (photo.time_zone if " " in photo.taken else "")
        for name in ("exif:DateTimeOriginal", "photoshop:DateCreated"):
            yield name, date, photo.taken == embedded.taken
    if photo.lat is not None and photo.lon is not None and own.lat is None:
        # Takeout repeats the picture's position with fewer digits.
        copied = embedded.lat is not None and abs(embedded.lat - photo.lat) < 1e-4
        for name, angle, sides in (("exif:GPSLatitude", photo.lat, "NS"), ("exif:GPSLongitude", photo.lon, "EW")):
            degrees, minutes = divmod(abs(angle) * 60, 60)
            yield name, f"{degrees:.0f},{minutes:.7f}{sides[angle < 0]}", copied


def _joined(path: Sequence[str], name: str) -> str:
    separator, lookalike = _PATH_LISTS[name]
    return storable(separator.join(step.replace(separator, lookalike) for step in path))


def _add(root: Element, ours: Element, name: str, text: str) -> None:
    """A property may stand only once, so an item joins its owner's list if there is one."""
    present = (one for node in descriptions(root) for one in node.iterchildren("*") if short_name(one.tag) == name)
    element = next(present, None)
    element = etree.SubElement(ours, qualified(name)) if element is None else element
    if not (kind := _CONTAINERS.get(name)):
        element.text = text
        return
    if (container := element.find("*")) is None:
        container = etree.SubElement(element, qualified(f"rdf:{kind}"))
        # Some programs write a list of one as plain text, or as an attribute.
        for lone in (element.text, *(node.attrib.pop(element.tag, None) for node in descriptions(root))):
            if lone and lone.strip():
                etree.SubElement(container, qualified("rdf:li")).text = lone
        element.text = None
    language = {"{http://www.w3.org/XML/1998/namespace}lang": "x-default"} if kind == "Alt" else {}
    etree.SubElement(container, qualified("rdf:li"), language).text = text
