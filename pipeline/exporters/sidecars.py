"""XMP sidecars that carry each photo's place in the trees to Lightroom, digiKam and Immich."""

import os
import zlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cache, partial
from pathlib import Path
from typing import Any
from urllib.parse import quote

from django.db.models import Exists, OuterRef
from lxml import etree

from pipeline.core.categories import Facet
from pipeline.core.cleaning import storable
from pipeline.core.folders import atomic
from pipeline.importers.kinds import SourceKind
from pipeline.importers.locations import location_of
from pipeline.importers.metadata.packets import NAMESPACES, qualified
from pipeline.index.catalogue import Catalogue
from pipeline.index.results import Node
from pipeline.models import Photo, Source
from pipeline.pictures.originals import original_path
from pipeline.pictures.raw import RAW

_TOOLKIT = "ClassTag"
_PREFIXES = ("rdf", "dc", "lr", "digiKam", "exif", "photoshop")
_MAX_NAME = 200


@dataclass
class Written:
    count: int = 0
    spared: list[Path] = field(default_factory=list)  # other programs' files, which are never replaced


def write_sidecars(photos: Iterable[Any], catalogue: Catalogue, folder: Path) -> Written:
    """They are laid out as the pictures are, below a folder for each source if there are several."""
    sources = list(Source.objects.filter(Exists(Photo.objects.filter(source=OuterRef("pk")))))
    homes = {
        source.pk: folder / f"{source.pk}-{_file_name(source.name)}" if sources[1:] else folder for source in sources
    }
    roots = {source.pk: _root(source) for source in sources}
    paths_of, written = cache(partial(_paths, catalogue)), Written()
    for photo in photos:
        target = homes[photo.source_id] / _sidecar_name(photo, roots[photo.source_id])
        if os.path.lexists(target) and f'xmptk="{_TOOLKIT}"'.encode() not in target.read_bytes():
            written.spared.append(target)
            continue
        # A date needs no keyword.
        filed = (f.concept for f in catalogue.filings(photo.id) if f.tags or Facet.WHEN not in f.concept.facets)
        with atomic(target) as path:
            path.write_bytes(sidecar(photo, sorted({path for node in filed for path in paths_of(node)})))
        written.count += 1
    return written


def sidecar(photo: Any, paths: list[tuple[str, ...]]) -> bytes:
    root = etree.Element(qualified("x:xmpmeta"), {qualified("x:xmptk"): _TOOLKIT}, {"x": NAMESPACES["x"]})
    rdf = etree.SubElement(root, qualified("rdf:RDF"), nsmap={prefix: NAMESPACES[prefix] for prefix in _PREFIXES})
    description = etree.SubElement(rdf, qualified("rdf:Description"), {qualified("rdf:about"): ""})
    # Neither field can escape its separator. Readers that find no digiKam list fall back on Lightroom's.
    slashed = any("/" in step for path in paths for step in path)
    lists = [
        ("dc:subject", "Bag", photo.tags.split("\n")),
        ("lr:hierarchicalSubject", "Bag", ["|".join(step.replace("|", "¦") for step in path) for path in paths]),
        ("digiKam:TagsList", "Seq", [] if slashed else ["/".join(path) for path in paths]),
        ("dc:title", "Alt", [photo.title]),
        ("dc:description", "Alt", [photo.description]),
        ("dc:creator", "Seq", [photo.owner]),
    ]
    for name, kind, items in lists:
        if any(items):
            container = etree.SubElement(etree.SubElement(description, qualified(name)), qualified(f"rdf:{kind}"))
            language = {"{http://www.w3.org/XML/1998/namespace}lang": "x-default"} if kind == "Alt" else {}
            for item in items:
                etree.SubElement(container, qualified("rdf:li"), language).text = storable(item)
    for name, value in _facts(photo):
        description.set(qualified(name), value)
    return etree.tostring(root, encoding="UTF-8", xml_declaration=True, pretty_print=True)


def _facts(photo: Any) -> Iterator[tuple[str, str]]:
    if photo.taken:
        yield from (
            (name, photo.taken.replace(" ", "T")) for name in ("exif:DateTimeOriginal", "photoshop:DateCreated")
        )
    if photo.lat is not None:
        for name, value, sides in (("exif:GPSLatitude", photo.lat, "NS"), ("exif:GPSLongitude", photo.lon, "EW")):
            degrees, minutes = divmod(abs(value) * 60, 60)
            yield name, f"{degrees:.0f},{minutes:.7f}{sides[value < 0]}"


def _paths(catalogue: Catalogue, node: Node) -> list[tuple[str, ...]]:
    facets = node.facets if node.offered else ()
    return [(facet.title(), *(step.label for step in (*catalogue.path(node.id, facet), node))) for facet in facets]


def _root(source: Source) -> Path | None:
    location = location_of(source)
    if location is None:
        return None
    return Path(location) if source.kind == SourceKind.FOLDER else Path(location).parent


def _sidecar_name(photo: Any, root: Path | None) -> Path:
    if not photo.path:
        return Path(f"{_file_name(photo.key)}.xmp")
    picture = original_path(photo.path)
    name = picture.relative_to(root) if root and root in picture.parents else Path(picture.name)
    # Lightroom reads sidecars only for raw files, and only under this name.
    return name.with_suffix(".xmp") if name.suffix[1:].lower() in RAW else name.with_name(f"{name.name}.xmp")


def _file_name(text: str) -> str:
    name = quote(text, safe=" @")
    return name if len(name) <= _MAX_NAME else f"{name[:_MAX_NAME]}~{zlib.crc32(name.encode()):08x}"
