"""Writing HEIC files with no encoder: each holds the same red square of 64 pixels, cropped to size."""

import struct

_CONFIGURATION = bytes.fromhex(
    "0103700000009000000000001ef000fcfdf8f800000f03600001001840010c01ffff03700000030090000003000003001eba0240610001002b"
    "42010103700000030090000003000003001ea020810596ea4929ae6e021a0c0800000300c800000300084062000100074401c172b02240"
)
_SQUARE = bytes.fromhex("000000162801af1980f77c8537fff70e67fd4d8bfe170578b470")
_SIDE = 64


def box(kind, *parts, version=None):
    content = (b"" if version is None else bytes([version, 0, 0, 0])) + b"".join(parts)
    return struct.pack(">I", len(content) + 8) + kind + content


def shorts(*numbers):
    return struct.pack(f">{len(numbers)}H", *numbers)


def heic_bytes(size, xmp=None, exif=None, thumbnail=None, trailer=b""):
    """`thumbnail` is the size of an embedded one; a `trailer` makes the file differ from others."""
    items = [(b"hvc1\0", _SQUARE, None, size)]
    items += [(b"hvc1\0", _SQUARE, b"thmb", thumbnail)] if thumbnail else []
    items += [(b"Exif\0", struct.pack(">I", 6) + exif, b"cdsc", None)] if exif else []
    items += [(b"mime\0application/rdf+xml\0", xmp, b"cdsc", None)] if xmp else []
    start = box(b"ftyp", b"heic\0\0\0\0mif1heic")
    offset = len(start) + len(_meta(items, 0)) + 8
    return start + _meta(items, offset) + box(b"mdat", *(data for _, data, _, _ in items), trailer)


def _meta(items, offset):
    places, entries, references, uses = [], [], [], []
    properties = [box(b"hvcC", _CONFIGURATION), box(b"ispe", struct.pack(">II", _SIDE, _SIDE), version=0)]
    for number, (kind, data, reference, size) in enumerate(items, 1):
        places.append(shorts(number, 0, 1) + struct.pack(">II", offset, len(data)))
        offset += len(data)
        entries.append(box(b"infe", shorts(number, 0), kind, version=2))
        references += [box(reference, shorts(number, 1, 1))] if reference else []
        if size:
            properties.append(box(b"clap", struct.pack(">8i", size[0], 1, size[1], 1, 0, 1, 0, 1)))
            uses.append(shorts(number) + bytes([3, 0x81, 2, 0x80 | len(properties)]))
    return box(
        b"meta",
        box(b"hdlr", b"\0\0\0\0pict" + bytes(13), version=0),
        box(b"pitm", shorts(1), version=0),
        box(b"iloc", b"\x44\0", shorts(len(items)), *places, version=0),
        box(b"iinf", shorts(len(items)), *entries, version=0),
        box(b"iref", *references, version=0) if references else b"",
        box(b"iprp", box(b"ipco", *properties), box(b"ipma", struct.pack(">I", len(uses)), *uses, version=0)),
        version=0,
    )
