"""XMP, embedded or in a sidecar."""

import re
from collections.abc import Iterable

from pipeline.core.records import REJECTED, PhotoRecord
from pipeline.importers.metadata.clock import camera_date
from pipeline.importers.metadata.exif import caption
from pipeline.importers.metadata.fields import Block, Place, camera_name, lens_name, record_of, stars
from pipeline.importers.metadata.own_additions import remove_ours
from pipeline.importers.metadata.packets import Properties, descriptions
from pipeline.importers.metadata.salvaging import salvaged
from pipeline.importers.metadata.xmp_keywords import read_keywords, read_people
from pipeline.importers.positions import read_angle, read_degrees

_COORDINATE = re.compile(r"[-+]?([\d./]+)(?:[, ] ?([\d./]+))?(?:[, ] ?([\d./]+))? ?([NSEW]?)", re.ASCII)
_PLACE = ("Sublocation", "City", "ProvinceState", "CountryName")
_OLDER_PLACE = ("Iptc4xmpCore:Location", "photoshop:City", "photoshop:State", "photoshop:Country")


def read_xmp(data: bytes, camera_clock: str = "") -> PhotoRecord:
    """A sidecar. It gives no date where that would only be a poorer one than the picture's `camera_clock`."""
    block = xmp_block([data])
    if camera_clock.startswith(block.taken) and len(camera_clock) > len(block.taken):
        block.taken = block.time_zone = block.digitised = ""
    return record_of([block])


def xmp_block(packets: Iterable[bytes]) -> Block:
    roots = [salvaged(packet) for packet in packets]
    if not roots:
        return Block()
    for root in roots:
        remove_ours(root)
    said = Properties(node for root in roots for node in descriptions(root))
    keywords, paths = read_keywords(said)
    # Lightroom's flag, and digiKam's.
    flag = said.first("xmpDM:pick") or {"1": "-1", "3": "1"}.get(said.first("digiKam:PickLabel"))
    rating = stars(said.first("xmp:Rating", "acdsee:rating"), said.first("MicrosoftPhoto:Rating"))
    block = Block(
        tags=keywords,
        hierarchy=paths,
        people=read_people(said),
        title=said.first("dc:title", "photoshop:Headline", "acdsee:caption"),
        description=caption(said.first("dc:description", "tiff:ImageDescription", "acdsee:notes")),
        owner=said.first("dc:creator", "tiff:Artist", "acdsee:author"),
        license=said.first("xmpRights:UsageTerms"),
        digitised=camera_date(said.first("xmp:CreateDate", "exif:DateTimeDigitized", "acdsee:datetime")),
        rating=REJECTED if flag == "-1" else rating,
        favourite=flag == "1" or said.first("fstop:favorite") == "1",
        camera=camera_name(said.first("tiff:Make"), said.first("tiff:Model")),
        lens=lens_name(*said.texts("exifEX:LensModel", "aux:Lens")),
        place=_place(said),
    )
    block.set_taken(*said.texts("exif:DateTimeOriginal", "photoshop:DateCreated"))
    block.set_position(_degrees(said, "exif:GPSLatitude"), _degrees(said, "exif:GPSLongitude"))
    return block


def _place(said: Properties) -> Place:
    """The place that is shown, rather than the one where the camera stood."""

    def names(kind: str) -> list[list[str]]:
        return [[place.first(f"Iptc4xmpExt:{name}") for name in _PLACE] for place in said.structures(kind)]

    older = [said.first(name) for name in _OLDER_PLACE]
    places = [*names("Iptc4xmpExt:LocationShown"), older, *names("Iptc4xmpExt:LocationCreated")]
    spot, city, state, country = next(filter(any, places), older)
    return spot, city, state, country


def _degrees(said: Properties, name: str) -> float | None:
    """`48,51.5N` or `48,51,30N`; Apple writes decimal degrees, with the side in a property of its own."""
    text = said.first(name)[:100]
    if not (match := _COORDINATE.fullmatch(text)):
        return read_angle(text)
    degrees = read_degrees(*match.groups()[:3])
    negative = (match[4] or said.first(f"{name}Ref")[:1]) in ("S", "W") or text.startswith("-")
    return -degrees if degrees and negative else degrees
