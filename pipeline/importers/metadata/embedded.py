"""What a picture says of itself, with its EXIF, IPTC and XMP reconciled as the Metadata Working Group advises."""

import re
from collections.abc import Callable

from pipeline.core.reasons import because, cause_of
from pipeline.core.records import PhotoRecord
from pipeline.core.terms import normalise
from pipeline.importers.metadata.containers import iptc_block, xmp_packets
from pipeline.importers.metadata.exif import caption, read_exif
from pipeline.importers.metadata.fields import Block, record_of, split_keywords
from pipeline.importers.metadata.iptc import KEYWORD_BYTES, read_iptc
from pipeline.importers.metadata.png_text import read_png_text
from pipeline.importers.metadata.xmp import xmp_block
from pipeline.importers.report import BadRecord, Warn
from pipeline.pictures.probing import Probe, exif_of

_BEYOND_ASCII = re.compile(r"(?:[^\0-\x7f]|\?)+")
_NOTHING = Block()


def read_embedded(probe: Probe, warn: Warn) -> PhotoRecord:
    """A damaged block is left out with a warning."""
    iptc_is_newer = False

    def iptc_of() -> Block:
        nonlocal iptc_is_newer
        data, iptc_is_newer = iptc_block(probe.image)
        return read_iptc(data)

    def read(name: str, parse: Callable[[], Block]) -> Block:
        try:
            return parse()
        except Exception as error:  # Pillow raises almost anything on damaged blocks
            warn(cause_of(error) if isinstance(error, BadRecord) else because("its {name} is damaged", name=name))
            return Block()

    xmp = read("XMP", lambda: xmp_block(xmp_packets(probe)))
    iptc, exif = read("IPTC", iptc_of), read("EXIF", lambda: read_exif(exif_of(probe.image)))
    iptc.description = caption(iptc.description)
    for older in (iptc, exif) if xmp != _NOTHING else ():
        _restore_copies(older, xmp)
    if iptc.tags and iptc_is_newer:
        removed = set(xmp.tags) - set(iptc.tags)
        xmp.tags, xmp.hierarchy = [], [path for path in xmp.hierarchy if path[-1] not in removed]
    elif xmp.tags:
        known = {normalise(part) for tag in xmp.tags for part in (tag, *split_keywords(tag))}
        if stale := [tag for tag in iptc.tags if normalise(tag) not in known][:3]:
            warn(
                because(
                    "its XMP keywords replace its older IPTC keywords, such as {keywords}", keywords=", ".join(stale)
                )
            )
        iptc.tags = []
    newer = [iptc, xmp] if iptc_is_newer else [xmp, iptc]
    # EXIF leads for what it is the home of. Its other fields are copies that only Windows keeps up.
    windows = Block(tags=exif.tags, title=exif.title, rating=exif.rating)
    exif.tags, exif.title, exif.rating = [], "", 0
    blocks = [exif, *newer, windows]
    if probe.image.format == "PNG":
        blocks.append(png := read_png_text(probe.image.info))
        png.tags = [] if xmp.tags else png.tags
    return record_of(blocks)


def _restore_copies(older: Block, xmp: Block) -> None:
    """Programs copy XMP's texts to the older fields, where they are cut short, lose letters or run together."""
    originals = {separator.join(xmp.tags): xmp.tags for separator in (",", ", ", ";", "; ")}
    for tag in xmp.tags:
        originals[tag.encode()[:KEYWORD_BYTES].decode(errors="ignore").strip()] = originals[_outline(tag)] = [tag]
    originals |= {tag: [tag] for tag in xmp.tags}
    older.tags = [one for tag in older.tags for one in originals.get(_outline(tag) if "?" in tag else tag, [tag])]
    for field in ("title", "description", "owner"):
        if _outline(getattr(xmp, field)).startswith(_outline(getattr(older, field))):
            setattr(older, field, "")


def _outline(text: str) -> str:
    """The same however its letters beyond ASCII were mangled."""
    return _BEYOND_ASCII.sub("?", text)
